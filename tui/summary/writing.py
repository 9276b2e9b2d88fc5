"""Reading a lesson, summarising it, and revising. On a narrow terminal the lesson and the feedback take turns."""

import time
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget

from appliance.classroom.student_desk import StudentDesk
from appliance.errors import PrecisError
from appliance.kinds.summary.queries import Query, queries_of, undisputed
from appliance.kinds.summary.settings import SummarySettings, assessment_of
from appliance.text.words import count_words
from tui.look import plain
from tui.page import Keys, flow
from tui.student.work import WorkPage
from tui.summary.feedback import FeedbackPane
from tui.summary.glossary import Glossary
from tui.summary.queries import stand_by
from tui.widgets.lesson_pane import LessonPane

_THREE_PANES = 120  # columns
_DIGIT_SECONDS = 1


class SummaryScreen(WorkPage):
    BINDINGS: ClassVar[Keys] = [
        Binding("ctrl+l,f2", "read", "Lesson"),
        Binding("ctrl+f,f3", "feedback", "Feedback"),
        Binding("ctrl+u", "glossary", "Glossary"),
        Binding("ctrl+o", "checked", "I checked it"),
        Binding("pagedown", "page(1)", show=False, priority=True),
        Binding("pageup", "page(-1)", show=False, priority=True),
    ]

    def __init__(self, desk: StudentDesk, lesson_id: int) -> None:
        super().__init__(desk, lesson_id, "Read the lesson, then sum it up here in your own words.")
        self._version = desk.version(lesson_id)
        self._lesson, self._feedback = LessonPane(), FeedbackPane()
        self._in_front: Widget = self._lesson
        self._typed = "", 0.0
        self._queries: list[Query] = []
        self.editor.border_title = "Your summary"

    def body(self) -> ComposeResult:
        yield Horizontal(self._lesson, self._feedback, self.editor, classes="row")

    def on_mount(self) -> None:
        self._lesson.show(self._version.document)
        self._turn_to(self._feedback if self.assignment.progress.attempts else self._lesson)

    def on_resize(self) -> None:
        self._turn_to(self._in_front)

    def show_work(self) -> None:
        if self.assignment.lesson.version_id != self._version.id:
            self._version = self.desk.version(self.lesson_id)
            self._lesson.show(self._version.document)
            self.seat.tell("Your teacher has just changed this lesson.")
        self._feedback.show(self.attempts, is_finished=self.assignment.progress.state.opens_next)
        if self.attempts and (assessment := assessment_of(latest := self.attempts[-1])):
            copied = [latest.text[start:end] for start, end in assessment.copied]
            self.editor.mark_passages(copied, [query.sentence for query in queries_of(latest)])
        self._queries = undisputed(self.attempts[-1], self.desk.thread(self.lesson_id)) if self.attempts else []
        self.refresh_bindings()

    def status(self) -> Content:
        rules, words = SummarySettings.of(self._version).rules, count_words(self.editor.text)
        if words < rules.least_words:
            return plain(f"{words} words, need {rules.least_words}", "$care")
        if words > rules.most_words:
            return plain(f"{words} words, {words - rules.most_words} too many", "$bad")
        return plain(f"{words} words, up to {rules.most_words}", "$good")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        needs = {"checked": self._queries, "glossary": self._version.document.glossary}
        return bool(needs[action]) if action in needs else super().check_action(action, parameters)

    def takes_key(self, key: str) -> bool:
        """Outside the editor, a number goes to that paragraph. Two digits in quick turn make one number."""
        if not (key.isdecimal() and key.isascii()):
            return False
        digits, then = self._typed
        self._typed = (digits[-2:] if time.monotonic() - then < _DIGIT_SECONDS else "") + key, time.monotonic()
        is_paragraph = int(self._typed[0]) <= len(self._version.document.paragraphs)
        self.action_paragraph(int(self._typed[0] if is_paragraph else key))
        self.set_focus(self._lesson)
        return True

    def handed_in(self) -> None:
        self._turn_to(self._feedback)

    def action_page(self, pages: int) -> None:
        """Turn the pages of what is being read, without leaving the editor."""
        pane = self._feedback if self._feedback.has_focus or not self._lesson.display else self._lesson
        pane.scroll_relative(y=pages * (pane.size.height - 2), animate=False)

    def action_read(self) -> None:
        self._lesson.show(self._version.document)
        self._turn_to(self._lesson)
        self.set_focus(self._lesson)

    def action_glossary(self) -> None:
        self.app.push_screen(Glossary(self._version.document.glossary))

    def action_feedback(self) -> None:
        self._turn_to(self._feedback)
        self.set_focus(self._feedback)

    @flow
    async def action_checked(self) -> None:
        attempt = self.attempts[-1]
        await stand_by(self, self.desk, attempt, self._queries)
        self._queries = undisputed(attempt, self.desk.thread(self.lesson_id))
        self.refresh_bindings()

    def action_paragraph(self, number: int) -> None:
        """Show it in the lesson as it was for the try whose feedback is shown."""
        attempt = self._feedback.attempt
        try:
            version = self.desk.version(self.lesson_id, attempt.version_id if attempt else None)
        except PrecisError as error:
            self.seat.tell(str(error))
            return
        title = "Lesson" if version.text_id == self._version.text_id else "Lesson as it was"
        self._turn_to(self._lesson)
        self._lesson.show(version.document, title, number)
        self.set_focus(self.editor)

    def _turn_to(self, pane: Widget) -> None:
        """Not by a class of the screen's, which would work out every widget's style again as a class hands in."""
        self._in_front = pane
        for each in (self._lesson, self._feedback):
            each.display = each is pane or self.app.size.width >= _THREE_PANES
