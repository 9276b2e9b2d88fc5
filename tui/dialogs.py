"""Screens that ask one thing and go away."""

import asyncio
from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from appliance.classroom.people.unfinished import Place
from appliance.errors import PrecisError
from tui.look import plain
from tui.terminal import Terminal
from tui.unfinished import KeptFields
from tui.widgets.button_bar import ButtonBar
from tui.widgets.editor import Editor
from tui.widgets.fields import Field, Push
from tui.widgets.listing import Column, Listing

Result = TypeVar("Result")
_ROOMY_FIELDS = 4
HELP = Binding("ctrl+g,f1", "app.help", "Help")


class Dialog(ModalScreen[Result | None], Generic[Result]):
    """Answers None if it is cancelled."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "answer(None)", "Cancel"),
        HELP,
        Binding("down", "app.focus_next", show=False),
        Binding("up", "app.focus_previous", show=False),
    ]

    def __init__(self, title: str, intro: Content | str = "", *, large: bool = False) -> None:
        super().__init__()
        self.heading, self._large = title, large
        self._intro = plain(intro) if isinstance(intro, str) else intro

    def compose(self) -> ComposeResult:
        with Card(classes="card large" if self._large else "card") as card:
            card.border_title = plain(self.heading)
            if self._intro:
                yield Static(self._intro, classes="intro")
            yield from self.body()
        yield ButtonBar()

    def body(self) -> ComposeResult:
        yield from ()

    def action_answer(self, answer: Result | None) -> None:
        if self.is_active:
            self.dismiss(answer)


class Card(VerticalScroll, can_focus=False, inherit_bindings=False):
    """Scrolls with the focus, and leaves the arrow keys to the dialog."""


class Busy(Dialog[None], inherit_bindings=False):
    def __init__(self, doing: str) -> None:
        super().__init__("Please wait", f"{doing}...")


class Notice(Dialog[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "answer(None)", "Close")]

    def body(self) -> ComposeResult:
        yield Horizontal(Push("OK", "answer(True)"), id="buttons")


class Confirm(Dialog[bool]):
    def __init__(
        self, title: str, question: Content | str, yes: str, no: str = "Cancel", *, careful: bool = False
    ) -> None:
        """If it is `careful`, the focus starts on `no`, so that one Enter too many does no harm."""
        super().__init__(title, question)
        self._labels, self._careful = (yes, no), careful

    def on_mount(self) -> None:
        if self._careful:
            self.set_focus(self.query(Push).last())

    def body(self) -> ComposeResult:
        yield Horizontal(Push(self._labels[0], "answer(True)"), Push(self._labels[1], "answer(None)"), id="buttons")


class Discard(Confirm):
    """Neither Enter nor another Esc loses the writing."""

    def __init__(self, why: str) -> None:
        super().__init__("Not saved", f"{why} If you leave now, it is lost.", "Leave", "Stay", careful=True)


class Pick(Dialog[int]):
    """Answers with the index of the option."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "pick", "Choose")]

    def __init__(self, title: str, options: Sequence[str], start: int = 0) -> None:
        super().__init__(title)
        self._options, self._start = options, start
        self._listing = Listing[int]([Column("")], lambda index: [options[index]], one_click=True)

    def body(self) -> ComposeResult:
        self._listing.styles.height = min(len(self._options), 14) + 3
        yield self._listing

    def on_mount(self) -> None:
        self._listing.show(range(len(self._options)))
        self._listing.go_to(self._start)

    def action_pick(self) -> None:
        self.action_answer(self._listing.current)


class Form(Dialog[Result]):
    """Runs `apply` off the UI's thread, and answers with its result, or True. If that fails, the typing is kept."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "app.focus_next", "Next field"),
        Binding("ctrl+s", "apply", "Done"),
    ]

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        apply: Callable[[], Result],
        *,
        intro: str = "",
        verb: str = "Save",
        large: bool = False,
        kept: Place | None = None,
    ) -> None:
        """With a place to be `kept`, its typing outlasts a sign-out."""
        super().__init__(title, intro, large=large)
        self._kept = kept and KeptFields(kept, fields)
        self._fields, self._apply, self._verb = fields, apply, verb
        self._problem = Static(id="problem")
        self._problem.display = False
        self._writing = {field: field.value for field in fields if isinstance(field.control, Editor)}

    def body(self) -> ComposeResult:
        for index, field in enumerate(self._fields):
            yield field.set_class(0 < index < len(self._fields) <= _ROOMY_FIELDS, "spaced")
            if field.hint:
                yield Static(plain(field.hint), classes="hint")
        yield self._problem
        yield Horizontal(Push(self._verb, "apply"), Push("Cancel", "answer(None)"), id="buttons")

    def on_mount(self) -> None:
        if self._kept:
            self._kept.restore(cast(Terminal, self.app))

    def unsaved(self) -> Callable[[], object] | None:
        return self._kept.unsaved(cast(Terminal, self.app)) if self._kept else None

    def action_answer(self, answer: Result | None) -> None:
        if answer is None and self.is_active and any(field.value != old for field, old in self._writing.items()):
            self.app.push_screen(Discard("What you wrote here is not saved."), self._leave)
        else:
            super().action_answer(answer)

    def _leave(self, is_sure: bool | None) -> None:
        if is_sure:
            super().action_answer(None)

    async def on_input_submitted(self) -> None:
        await self.action_advance()

    async def action_advance(self) -> None:
        if self.focused is self._fields[-1].control:
            await self.action_apply()
        else:
            self.focus_next()

    async def action_apply(self) -> None:
        if not self.is_active:
            return
        try:
            result = await asyncio.to_thread(self._apply)
        except PrecisError as error:
            self._problem.update(plain(str(error)))
            self._problem.display = True
            self.call_after_refresh(self._problem.scroll_visible, animate=False)
        else:
            self.action_answer(cast(Result, True) if result is None else result)
