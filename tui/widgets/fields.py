"""The parts of a form. Their state shows in their text, so they work without colour."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.events import Click
from textual.message import Message
from textual.reactive import reactive
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Input, Static

from appliance.errors import PrecisError
from appliance.text.terminal import printable
from tui.look import plain
from tui.widgets.editor import Editor, usual_keys

_LONGEST_LINE = 1_000


class Push(Widget, can_focus=True):
    """A button that runs one of its screen's actions."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "press", show=False),
        Binding("left", "app.focus_previous", show=False),
        Binding("right", "app.focus_next", show=False),
    ]

    def __init__(self, label: str, action: str) -> None:
        super().__init__()
        self._label, self._action = label, action

    def render(self) -> Content:
        return plain(f"> {self._label} <" if self.has_focus else f"[ {self._label} ]")

    async def action_press(self) -> None:
        await self.screen.run_action(self._action)

    async def on_click(self, event: Click) -> None:
        if event.chain == 1:  # a second click may be left over from the screen before
            await self.action_press()


class Choice(Widget, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "turn(1)", "Change"),
        Binding("right", "turn(1)", show=False),
        Binding("left", "turn(-1)", show=False),
        Binding("enter", "screen.advance", show=False),
    ]
    index = reactive(0, init=False)

    class Changed(Message):
        pass

    def __init__(self, options: Sequence[str], index: int = 0) -> None:
        super().__init__()
        self._options = options
        self.set_reactive(Choice.index, index)

    @property
    def value(self) -> str:
        return self._options[self.index]

    @value.setter
    def value(self, option: str) -> None:
        if option in self._options:
            self.index = self._options.index(option)

    def render(self) -> Content:
        labels = (plain(f"({'*' if option == self.value else ' '}) {option}") for option in self._options)
        return Content("  ").join(label.stylize(Style.from_meta({"option": n})) for n, label in enumerate(labels))

    def action_turn(self, steps: int) -> None:
        self.index = (self.index + steps) % len(self._options)

    def on_click(self, event: Click) -> None:
        self.index = event.style.meta.get("option", self.index)

    def watch_index(self) -> None:
        self.post_message(self.Changed())


class Line(Input, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        *usual_keys(Input.BINDINGS, "delete_left_word"),
        Binding("ctrl+u", "delete_left_all", show=False),
    ]


class Field(Horizontal):
    """A label and its control."""

    def __init__(self, label: str, control: Input | Choice | Editor, hint: str = "") -> None:
        super().__init__(classes="field")
        self.label, self.control, self.hint = label, control, hint

    def compose(self) -> ComposeResult:
        if self.label:
            yield Static(plain(self.label), classes="label")
        yield self.control

    def on_click(self) -> None:
        self.control.focus()

    @property
    def value(self) -> str:
        return self.control.text if isinstance(self.control, Editor) else self.control.value

    def fill(self, value: str) -> None:
        if isinstance(self.control, Editor):
            self.control.load_text(value)
            self.control.move_cursor(self.control.document.end)
        else:
            self.control.value = value

    @property
    def is_yes(self) -> bool:
        return self.value == "Yes"

    @property
    def number(self) -> float:
        try:
            return float(self.value.replace(",", ".").replace("−", "-"))
        except ValueError:
            raise PrecisError(f"{self.label}: “{self.value}” is not a number.") from None

    @property
    def whole_number(self) -> int:
        if not self.value.strip().isdecimal():
            raise PrecisError(f"{self.label}: “{self.value}” is not a whole number.")
        return int(self.value)


def line(label: str, value: object = "", hint: str = "", *, secret: bool = False) -> Field:
    control = Line(printable(str(value)), password=secret, max_length=_LONGEST_LINE)
    control.cursor_blink = False
    return Field(label, control, hint)


def text_box(label: str, value: str, limit: int, hint: str = "") -> Field:
    return Field(label, Editor(value, limit=limit), hint)


def yes_or_no(label: str, value: bool, hint: str = "") -> Field:
    return Field(label, Choice(("No", "Yes"), int(value)), hint)
