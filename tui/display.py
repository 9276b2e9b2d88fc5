"""Choosing the colours and the size of the text. A choice shows at once."""

from typing import ClassVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from appliance.classroom.people.displays import Display
from tui.dialogs import Dialog
from tui.seating import Seating
from tui.themes import CONTRAST, DARK, LIGHT
from tui.widgets.fields import Choice, Field, Push

_THEMES = {LIGHT: "Light", DARK: "Dark", CONTRAST: "High contrast"}
_SIZES = ("Normal", "Big", "Bigger")


class DisplayDialog(Dialog[bool]):
    DEFAULT_CSS = "DisplayDialog .field { margin-bottom: 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "answer(None)", "Close")]

    def __init__(self) -> None:
        super().__init__("Display")
        self._seat = cast(Seating, self.app)
        self._theme = Choice(list(_THEMES.values()), list(_THEMES).index(self._seat.theme))
        self._text_size = Choice(_SIZES, min(self._seat.text_size, len(_SIZES) - 1))

    def body(self) -> ComposeResult:
        yield Field("Colours", self._theme)
        if self._seat.browser:  # any other terminal sets the size itself
            yield Field("Text", self._text_size)
        yield Horizontal(Push("OK", "answer(True)"), id="buttons")

    def on_choice_changed(self) -> None:
        self._seat.keep_display(Display(list(_THEMES)[self._theme.index], self._text_size.index))

    def action_advance(self) -> None:
        self.focus_next()
