"""Answering a quick check, with its reading beside it."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from appliance.classroom.records import Lesson
from appliance.classroom.student_desk import StudentDesk
from appliance.classroom.work.results import State
from appliance.kinds.answer.detail import detail_of, level_of
from appliance.kinds.answer.feedback import hint_lines
from appliance.kinds.answer.settings import AnswerSettings
from tui.answer.writing import AnswerScreen
from tui.page import Keys
from tui.widgets.lesson_pane import LessonPane


class QuickCheckScreen(AnswerScreen):
    BINDINGS: ClassVar[Keys] = [
        Binding("ctrl+r", "next_check", "Next check"),
        Binding("ctrl+l,f2", "read", "Back to lesson"),
        Binding("pagedown", "page(1)", show=False, priority=True),
        Binding("pageup", "page(-1)", show=False, priority=True),
    ]

    def __init__(self, desk: StudentDesk, lesson_id: int, reading: Lesson) -> None:
        super().__init__(desk, lesson_id)
        self.editor.placeholder = "A few words are enough."
        self._reading, self._lesson = reading, LessonPane()
        self._document = desk.version(reading.id).document
        checks = [each.lesson.id for each in desk.assignments() if each.lesson.part_of == reading.uid]
        self._later = checks[checks.index(lesson_id) + 1 :]

    def body(self) -> ComposeResult:
        yield Horizontal(self._lesson, Vertical(*super().body()), classes="row")

    def show_work(self) -> None:
        super().show_work()
        pointed = (
            line.paragraph
            for attempt in self.attempts[-1:]
            if (detail := detail_of(attempt))
            for line in hint_lines(AnswerSettings.now(attempt), detail, level_of(attempt))
        )
        self.action_paragraph(next(filter(None, pointed), 0))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "next_check":
            return bool(self._later)
        return super().check_action(action, parameters)

    def action_next_check(self) -> None:
        self.action_leave(self._later[0])

    def action_read(self) -> None:
        self.action_leave(self._reading.id)

    def action_page(self, pages: int) -> None:
        self._lesson.scroll_relative(y=pages * (self._lesson.size.height - 2), animate=False)

    def action_paragraph(self, number: int) -> None:
        self._lesson.show(self._document, self._reading.title, number)


def answer_screen(desk: StudentDesk, lesson_id: int) -> AnswerScreen:
    """A check whose reading the student does not have is a question like any other."""
    part_of = desk.assignment(lesson_id).lesson.part_of
    readings = (each for each in desk.assignments() if each.lesson.uid == part_of)
    if (reading := next(readings, None)) and reading.progress.state is not State.LOCKED:
        return QuickCheckScreen(desk, lesson_id, reading.lesson)
    return AnswerScreen(desk, lesson_id)
