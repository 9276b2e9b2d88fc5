"""Writing an essay, beside its question or its lesson."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content

from appliance.classroom.student_desk import StudentDesk
from appliance.errors import PrecisError
from appliance.kinds.essay.drafts import Brief
from appliance.text.words import count_words
from tui.dialogs import Pick
from tui.essay.files import open_essay, save_essay
from tui.essay.own import OwnExplorer
from tui.essay.rubric import latest_rubric
from tui.essay.view import heading
from tui.files.places import reaches_files
from tui.look import counted, lines, plain
from tui.page import Keys, flow
from tui.student.work import WorkPage
from tui.widgets.lesson_pane import LessonPane
from tui.widgets.text_pane import text_pane

_HOW = "Press Hand in to see what stands out in your draft. Précis never grades it, and you can hand in more."


class EssayScreen(WorkPage):
    DEFAULT_CSS = """
    EssayScreen #brief { max-width: 36%; }
    EssayScreen LessonPane, EssayScreen.reading #brief { display: none; }
    EssayScreen.reading LessonPane { display: block; }
    """
    BINDINGS: ClassVar[Keys] = [
        Binding("ctrl+l,f2", "read", "Lesson"),
        Binding("ctrl+f,f3", "explore", "Feedback"),
        Binding("ctrl+o", "open_file", "Open a file"),
        Binding("ctrl+u", "save_file", "Save a copy"),
    ]

    def __init__(self, desk: StudentDesk, lesson_id: int) -> None:
        super().__init__(desk, lesson_id, "Write your essay here. Press Enter between paragraphs.")
        self._version_id = self.assignment.lesson.version_id
        self._brief = Brief.of(desk.version(lesson_id))
        self._may_open = desk.may_bring_text(lesson_id)
        self._lesson, self._question = LessonPane(), text_pane("Question", id="question")
        self._question.id = "brief"
        self.editor.border_title = "Your essay"

    def body(self) -> ComposeResult:
        yield Horizontal(self._question, self._lesson, self.editor, classes="row")

    def show_work(self) -> None:
        if self.assignment.lesson.version_id != self._version_id:
            self._version_id = self.assignment.lesson.version_id
            self._brief = Brief.of(self.desk.version(self.lesson_id))
            self._may_open = self.desk.may_bring_text(self.lesson_id)
            self.remove_class("reading")
            self.seat.tell("Your teacher has just changed this essay's question or lesson.")
        self.write("#question", lines(*self._beside()))
        self.refresh_bindings()

    def status(self) -> Content:
        return plain(counted(count_words(self.editor.text), "word"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        wanted = {
            "read": bool(self._brief.lesson),
            "explore": bool(self.attempts),
        }
        wanted |= dict.fromkeys(("open_file", "save_file"), self._may_open and reaches_files(self.seat))
        return wanted.get(action, super().check_action(action, parameters))

    def handed_in(self) -> None:
        self.action_explore()

    def action_read(self) -> None:
        if self._brief.lesson:
            self._lesson.show(self._brief.lesson)
            self.toggle_class("reading")
            self.set_focus(self._lesson if self.has_class("reading") else self.editor)

    @flow
    async def action_explore(self) -> None:
        self.save()
        await self.ask(OwnExplorer(self.desk, self.assignment.lesson))
        self.show_work()  # with the answers just given
        self.remove_class("reading")
        self.set_focus(self.editor)

    @flow
    async def action_open_file(self) -> None:
        self.save()
        if not self.desk.may_bring_text(self.lesson_id) or not (text := await open_essay(self)):
            return
        if draft := self.editor.text.strip():
            ways = {
                "Put the file in its place (Ctrl+Z undoes it)": text,
                "Add the file at its end": f"{draft}\n\n{text}",
            }
            if (index := await self.ask(Pick("You already have a draft", list(ways)))) is None:
                return
            text = list(ways.values())[index]
        if len(text) > (most := self.desk.most_characters(self.lesson_id)):
            raise PrecisError(f"That would make {len(text):,} characters, and an essay can have {most:,}. Shorten it.")
        self.editor.replace(text, (0, 0), self.editor.document.end)
        self.editor.move_cursor((0, 0))
        self.set_focus(self.editor)
        self.save()

    @flow
    async def action_save_file(self) -> None:
        if self.desk.may_bring_text(self.lesson_id):
            await save_essay(self, f"{self.desk.name[:20]} {self.place}", self.editor.text)

    def _beside(self) -> Iterator[Content | str]:
        yield from (plain(self._brief.question, "bold"), "")
        yield from latest_rubric(self.attempts)
        if self.attempts:
            yield heading(f"{counted(len(self.attempts), 'draft')} handed in")
            yield plain("Press Feedback to see your questions to think about.", "$quiet")
            for question, answer in reversed(self.desk.notes(self.lesson_id).answers.items()):
                yield from ("", plain(question, "$quiet"), plain(f"» {answer}", "$good"))
        else:
            yield plain(_HOW, "$quiet")
        yield from ("", heading("Your teacher looks for"))
        yield from (f"- {criterion.meaning or criterion.name}" for criterion in self._brief.rubric.criteria)
