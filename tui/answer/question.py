"""Writing a science question, with its levels and its ideas."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from appliance.classroom.records import Lesson
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.kinds.answer.sample import add_sample_question
from appliance.kinds.answer.settings import AnswerSettings, add_question, edit_question, question_of, usual_pass_level
from appliance.levels import question as rubric
from appliance.levels.question import DEFAULT_LEVELS, MAX_QUESTION, Question
from appliance.readers.documents.reading import DOCUMENT_SUFFIXES, read_document
from tui.dialogs import Form, Pick
from tui.files.picker import FilePicker
from tui.page import Page
from tui.widgets.fields import line, text_box

Result = TypeVar("Result")
_WAYS = ("Type it", "Read it from a file", "Try the sample, which comes with marked answers")


class QuestionForm(Form[Result]):
    DEFAULT_CSS = "QuestionForm .tall { min-height: 5; }"

    def __init__(
        self, heading: str, title: str, old: Question, pass_level: int, save: Callable[[str, Question, int], Result]
    ) -> None:
        name, passing = line("Title", title), line("To pass", pass_level)
        text = text_box("Question", old.text, MAX_QUESTION)
        levels = text_box("Levels", rubric.level_lines(old.levels), MAX_QUESTION)
        ideas = text_box("Ideas", rubric.idea_lines(old.ideas), MAX_QUESTION)
        ideas.control.border_subtitle = "One a line. The hint for students: an example; another"

        def apply() -> Result:
            scale, points = rubric.parse_levels(levels.value.split("\n")), rubric.parse_ideas(ideas.value.split("\n"))
            level = rubric.whole_number(passing.value)
            return save(
                name.value, Question(text.value, scale, points), passing.whole_number if level is None else level
            )

        boxes = [box.add_class("tall") for box in (text, ideas, levels)]
        super().__init__(heading, [name, *boxes, passing], apply, large=True)

    def on_mount(self) -> None:
        for label in self.query(".label"):
            label.styles.width = 10


async def create(page: Page, desk: TeacherDesk) -> list[int]:
    way, title, question = await page.ask(Pick("A science question", _WAYS)), "", Question()
    if way == 2:
        return [await page.wait_for("Adding the sample", desk.use, add_sample_question)]
    if way == 1 and (path := await page.ask(FilePicker("Add a science question", DOCUMENT_SUFFIXES))):
        document = await page.wait_for(f"Reading {path.name}", read_document, path)
        title, question = rubric.title_in(document), rubric.question_in(document)
    elif way != 0:
        return []
    question = replace(question, levels=question.levels or DEFAULT_LEVELS)

    save = partial(add_question, desk.library)
    form = QuestionForm("A new science question", title, question, usual_pass_level(question), save)
    return [lesson_id] if (lesson_id := await page.ask(form)) else []


def settings_form(desk: TeacherDesk, lesson: Lesson) -> Form[None]:
    version, save = desk.library.version(lesson.version_id), partial(edit_question, desk.library, lesson)
    pass_level = AnswerSettings.of(version).pass_level
    return QuestionForm("Edit the question", lesson.title, question_of(version), pass_level, save)
