"""Trying answers against a question while it is being written."""

import asyncio
from collections.abc import Callable, Sequence
from typing import ClassVar, TypeVar, cast

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input, Static

from appliance.classroom.people.unfinished import Place
from appliance.classroom.records import Analysis
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.errors import PrecisError
from appliance.kinds.answer.settings import try_answer
from appliance.levels.question import Question
from tui.answer.feedback import for_teacher
from tui.dialogs import Dialog, Form, Notice
from tui.look import lines, plain
from tui.page import Keys
from tui.widgets.fields import Field, line
from tui.widgets.text_pane import text_pane

Result = TypeVar("Result")
_KEPT = 8  # answers
_INTRO = "Type an answer as a student might, and press Enter. If an idea is missed, go back and add an example of it."


class TryDialog(Dialog[None]):
    BINDINGS: ClassVar[Keys] = [Binding("ctrl+r", "check", "Check"), Binding("escape", "answer(None)", "Back")]
    DEFAULT_CSS = "TryDialog .field > .label { max-width: 8; }"

    def __init__(self, desk: TeacherDesk, question: Question, tried: list[str]) -> None:
        """`tried` has the latest first. They are checked again, as the question may have changed."""
        super().__init__("Try answers", _INTRO, large=True)
        self._desk, self._question, self._tried, self._typed = desk, question, tried, line("Answer")
        self._found: dict[str, Analysis] = {}

    def body(self) -> ComposeResult:
        yield from (self._typed, text_pane("What the box makes of them", id="tried"))

    async def on_mount(self) -> None:
        self.call_after_refresh(self.action_check)

    async def on_input_submitted(self) -> None:
        await self.action_check()

    async def action_check(self) -> None:
        if text := self._typed.value.strip():
            self._tried[:] = list(dict.fromkeys([text, *self._tried]))[:_KEPT]
            cast(Input, self._typed.control).clear()
        if self._tried:
            self.query_one("#tried", Static).update(plain("Checking...", "$quiet"))
            self.run_worker(self._show(list(self._tried)), exclusive=True)

    async def _show(self, texts: list[str]) -> None:
        label = self.query_one("#tried", Static)
        try:
            for text in texts:
                if text not in self._found:
                    self._found[text] = await asyncio.to_thread(self._desk.use, try_answer, self._question, text)
            label.update(
                Content("\n\n").join(lines(plain(text, "bold"), for_teacher(self._found[text])) for text in texts)
            )
        except PrecisError as error:
            label.update(plain(str(error), "$bad"))


class TriedForm(Form[Result]):
    """A form whose `question`, as typed so far, can be tried."""

    BINDINGS: ClassVar[Keys] = [Binding("ctrl+r", "try", "Try answers")]
    DEFAULT_CSS = "TriedForm .tall { min-height: 4; } TriedForm .field > .label { max-width: 13; }"

    def __init__(
        self,
        desk: TeacherDesk,
        title: str,
        fields: Sequence[Field],
        question: Callable[[], Question],
        save: Callable[[Question], Result],
        kept: Place,
    ) -> None:
        super().__init__(title, fields, lambda: save(question()), large=True, kept=kept)
        self._desk, self.question = desk, question
        self._tried: list[str] = []

    def action_try(self) -> None:
        try:
            if not (question := self.question()).ideas:
                raise PrecisError("First type what a right answer says.")
        except PrecisError as error:
            self.app.push_screen(Notice("It cannot be tried yet", str(error)))
        else:
            self.app.push_screen(TryDialog(self._desk, question, self._tried))
