"""Adding quick checks to a reading."""

from functools import partial

from appliance.classroom.people.unfinished import Place
from appliance.classroom.records import Lesson
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.kinds.answer.checks import LEVELS, add_check, book_questions
from appliance.levels.question import MAX_QUESTION, Question, idea_lines, parse_ideas
from tui.answer.trying import TriedForm
from tui.dialogs import Pick
from tui.page import Page
from tui.widgets.fields import text_box


async def add_checks(page: Page, desk: TeacherDesk, reading: Lesson) -> None:
    """One after another, for as long as the book has questions to offer."""
    while True:
        offered = [Question(), *book_questions(desk.library, reading)]
        names = ["Type a question", *(f"From the book: {one.text.splitlines()[0]}" for one in offered[1:])]
        choice = await page.ask(Pick(f"A quick check on {reading.title}", names)) if offered[1:] else 0
        if choice is None:
            return
        if lesson_id := await page.ask(_form(desk, reading, offered[choice])):
            page.seat.tell(f"Added “{desk.library.lesson(lesson_id).title}”, for every class that has the lesson.")
        if not offered[1:]:
            return


def _form(desk: TeacherDesk, reading: Lesson, old: Question) -> TriedForm[int]:
    text = text_box("Question", old.text, MAX_QUESTION).add_class("tall")
    ideas = text_box("Right answer", idea_lines(old.ideas), MAX_QUESTION).add_class("tall")
    text.control.border_subtitle = "For a choice, add lines that start with A. and B."
    ideas.control.border_subtitle = "A short sentence. If it has several parts, one a line"

    def typed() -> Question:
        return Question(text.value, LEVELS, parse_ideas(ideas.value.split("\n")))

    save, kept = partial(add_check, desk.library, reading), f"check {reading.id} {old.text}"
    title = f"quick check on {reading.title}"
    return TriedForm(desk, f"A {title}", [text, ideas], typed, save, Place(kept, f"a {title}"))
