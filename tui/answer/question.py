"""Writing a question, with its ideas, its levels and the rule between them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar, cast

from textual.widgets import Input

from appliance.classroom.people.unfinished import Place
from appliance.classroom.records import Lesson
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.errors import PrecisError
from appliance.kinds.answer.settings import AnswerSettings, add_question, edit_question, question_of, usual_pass_level
from appliance.levels import question as rubric
from appliance.levels.question import DEFAULT_LEVELS, MAX_QUESTION, Question
from appliance.levels.rule import Rule, check_needs, parse_needs
from tui.answer.trying import TriedForm
from tui.dialogs import Card, Form, Pick
from tui.files.picker import FilePicker
from tui.look import plain
from tui.page import Page
from tui.widgets.fields import line, text_box

Result = TypeVar("Result")
_WAYS = ("Type it", "Read it from a file", "Try the sample, which comes with marked answers")


class QuestionForm(TriedForm[Result]):
    def __init__(
        self,
        desk: TeacherDesk,
        heading: str,
        title: str,
        old: Question,
        pass_level: int,
        save: Callable[[str, Question, int], Result],
        kept: Place,
    ) -> None:
        name, passing = line("Title", title), line("To pass", pass_level)
        text = text_box("Question", old.text, MAX_QUESTION)
        levels = text_box("Levels", rubric.level_lines(old.levels), MAX_QUESTION)
        self._needs = needs = line("Ideas needed", ", ".join(map(str, old.needs)))
        ideas = text_box("Ideas", rubric.idea_lines(old.ideas), MAX_QUESTION)
        ideas.control.border_subtitle = "One a line: a statement, or hint: example; example"

        def usual() -> Question:
            scale, points = rubric.parse_levels(levels.value.split("\n")), rubric.parse_ideas(ideas.value.split("\n"))
            return Question(text.value, scale, points)

        def typed() -> Question:
            check_needs(question := replace(usual(), needs=parse_needs(needs.value)))
            return question

        def apply(question: Question) -> Result:
            level = rubric.whole_number(passing.value)
            return save(name.value, question, passing.whole_number if level is None else level)

        boxes = [box.add_class("tall") for box in (text, ideas, levels)]
        super().__init__(desk, heading, [name, *boxes, needs, passing], typed, apply, kept)
        self._usual = usual

    def on_mount(self) -> None:
        self._show_rule()

    def on_text_area_changed(self) -> None:
        self._show_rule()

    def on_input_changed(self) -> None:
        self._show_rule()

    def _show_rule(self) -> None:
        placeholder, words = "A number for each level, once there are ideas", ""
        with suppress(PrecisError):  # half typed
            if (usual := self._usual()).ideas:
                placeholder = f"{', '.join(map(str, Rule.of(usual).needs))} (type others to change the rule)"
                words = Rule.of(self.question()).in_words
        cast(Input, self._needs.control).placeholder = placeholder
        self.query_one(Card).border_subtitle = plain(words)


async def create(page: Page, desk: TeacherDesk) -> list[int]:
    from appliance.kinds.answer.sample import add_sample_question  # a student's seat does without these
    from appliance.readers.documents.reading import DOCUMENT_SUFFIXES

    way, title, question = await page.ask(Pick("A science question", _WAYS)), "", Question()
    if way == 2:
        return [await page.wait_for("Adding the sample", desk.use, add_sample_question)]
    if way == 1 and (path := await page.ask(FilePicker("Add a science question", DOCUMENT_SUFFIXES))):
        document = await page.wait_for(f"Reading {path.name}", rubric.read_question_file, path)
        title, question = rubric.title_in(document), rubric.question_in(document)
    elif way != 0:
        return []
    question = replace(question, levels=question.levels or DEFAULT_LEVELS)

    save = partial(add_question, desk.library)
    kept = Place(f"new question {title}", f"a new science question{f' from the file {title}' * bool(title)}")
    form = QuestionForm(desk, "A new science question", title, question, usual_pass_level(question), save, kept)
    return [lesson_id] if (lesson_id := await page.ask(form)) else []


def settings_form(desk: TeacherDesk, lesson: Lesson) -> Form[None]:
    version, save = desk.library.version(lesson.version_id), partial(edit_question, desk.library, lesson)
    heading, pass_level = "Edit the question. Its answers will be judged again", AnswerSettings.of(version).pass_level
    return QuestionForm(desk, heading, lesson.title, question_of(version), pass_level, save, Place.of_settings(lesson))
