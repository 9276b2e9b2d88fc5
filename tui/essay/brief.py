"""A teacher sets an essay: its question, and a lesson to go with it if they like."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from appliance.classroom.kind import kind_named
from appliance.classroom.names import MAX_NOTE
from appliance.classroom.people.unfinished import Place
from appliance.classroom.records import Lesson
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.kinds.essay.drafts import Brief, add_essay, edit_essay
from appliance.kinds.essay.rubric import Rubric
from appliance.readers.documents.reading import DOCUMENT_SUFFIXES, read_document
from appliance.text.document import Document
from tui.dialogs import Form
from tui.look import counted, plain
from tui.page import Keys, Page, flow
from tui.widgets.fields import Choice, Field, line, text_box, yes_or_no
from tui.widgets.listing import Column, Listing

_NONE, _FILE = "No lesson", "A file..."


async def add_question(page: Page, desk: TeacherDesk) -> list[int]:
    lesson_id = await page.ask(brief_form(desk, None))
    return [lesson_id] if lesson_id else []


def brief_form(desk: TeacherDesk, lesson: Lesson | None) -> Form[int]:
    old = Brief.of(desk.library.version(lesson.version_id)) if lesson else Brief("")
    question = text_box("Question", old.question, MAX_NOTE)
    title = line("Title", lesson.title if lesson else "", "Empty uses the question.")
    source = LessonChoice(desk, old.lesson)
    reading = Field("Lesson", source, "Students see which of its ideas they use.")
    pasting = yes_or_no("Paste and open files", old.may_paste)
    criteria = text_box("Your rubric", old.rubric.lines, MAX_NOTE)
    levels = line("Its levels", ", ".join(old.rubric.levels))

    def apply() -> int:
        brief = Brief(question.value, source.document, pasting.is_yes, Rubric.parse(criteria.value, levels.value))
        if lesson is None:
            return add_essay(desk.library, title.value, brief)
        edit_essay(desk.library, lesson, title.value, brief)
        return lesson.id

    question.control.styles.height, criteria.control.styles.height = 5, 6  # so that all fits in 24 rows
    fields = [question, title, reading, pasting, criteria, levels]
    kept = Place.of_settings(lesson) if lesson else Place("new essay", "a new essay question")
    return Form("Edit the essay" if lesson else "New essay", fields, apply, large=True, kept=kept)


class LessonChoice(Choice):
    def __init__(self, desk: TeacherDesk, document: Document | None) -> None:
        super().__init__([""])
        self._desk, self.document = desk, document

    def render(self) -> Content:
        if self.document is None:
            return plain("None. Space chooses one.")
        name = next(iter(self.document.headings), self.document.name)
        return plain(f"{name[:30]}, {counted(len(self.document.paragraphs), 'paragraph')}")

    def action_turn(self, steps: int) -> None:
        self.app.push_screen(LessonPicker(self._desk), self._take)

    def _take(self, chosen: list[Document] | None) -> None:
        if chosen is not None:
            self.document = next(iter(chosen), None)
            self.refresh()


class LessonPicker(Page):
    """Answers with a list of one text, or of none."""

    BINDINGS: ClassVar[Keys] = [Binding("enter", "choose", "Choose"), Binding("escape", "back", "Cancel")]
    place = "A lesson to go with the essay"

    def __init__(self, desk: TeacherDesk) -> None:
        super().__init__()
        self._desk = desk
        self._listing = Listing[Lesson | str](
            [Column("")], lambda each: [each if isinstance(each, str) else f"Lesson: {each.label}"]
        )

    def body(self) -> ComposeResult:
        yield self._listing

    def reload(self) -> None:
        texts = (one for one in self._desk.library.lessons() if kind_named(one.kind).is_reading and not one.archived)
        self._listing.show([_FILE, *texts, _NONE])

    @flow
    async def action_choose(self) -> None:
        from tui.files.picker import FilePicker

        if isinstance(chosen := self._listing.current, Lesson):
            self.dismiss([self._desk.library.version(chosen.version_id).document])
        elif chosen == _NONE:
            self.dismiss([])
        elif path := await self.ask(FilePicker("A lesson for the essay", DOCUMENT_SUFFIXES)):
            self.dismiss([await self.wait_for(f"Reading {path.name}", read_document, path)])
