"""A button for each of a screen's shown bindings, so that whatever a key does, a mouse or a finger can do too."""

from collections.abc import Sequence

from textual.binding import ActiveBinding, Binding
from textual.content import Content
from textual.events import Click
from textual.geometry import Size
from textual.style import Style
from textual.widget import Widget

from tui.browser import find_browser

_KEY_NAMES = {"escape": "Esc", "slash": "/", "left": "←", "right": "→", "delete": "Del", "backspace": "Bksp"}
# These have the same place on every screen.
_ORDER = {
    "ctrl+d": -2,
    "ctrl+e": -1,
    "ctrl+k": 1,
    "ctrl+b": 2,
    "escape": 3,
    "ctrl+g": 4,
}
_ROWS_FOR_WORK = 23  # with more to spare, buttons are three rows high, which a finger can hit


class ButtonBar(Widget):
    def __init__(self) -> None:
        super().__init__()
        self._buttons: list[ActiveBinding] = []
        self._room, self._lines = Size(), Content()
        self._was_clicked = False

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self._arrange(self._shown_bindings()))
        self.screen.screen_layout_refresh_signal.subscribe(self, lambda _: self._arrange(self._buttons))
        self._arrange(self._shown_bindings())

    def render(self) -> Content:
        return self._lines

    def _shown_bindings(self) -> list[ActiveBinding]:
        once_each: dict[str, ActiveBinding] = {}
        for active in self.screen.active_bindings.values():
            if active.binding.show and active.binding.description:
                once_each.setdefault(active.binding.action, active)
        return sorted(once_each.values(), key=lambda active: _ORDER.get(active.binding.key, 0))

    def _arrange(self, buttons: list[ActiveBinding]) -> None:
        if (buttons, self.app.size) == (self._buttons, self._room):
            return
        self._buttons, self._room = buttons, self.app.size
        # In a browser there is surely a pointer, so room comes before reminders of keys.
        ways = (True, False) if find_browser() else (True,)
        choices = ([_label(each.binding, with_ctrl=way) for each in buttons] for way in ways)
        rows = min((_wrap(labels, self._room.width) for labels in choices), key=len)
        parts = (0, 1, 2) if self._room.height - 3 * len(rows) >= _ROWS_FOR_WORK else (1,)
        drawn = [[_draw(index, label) for index, label in row] for row in rows]
        self._lines = Content("\n").join(Content("").join(each[y] for each in row) for row in drawn for y in parts)
        self.styles.height = len(rows) * len(parts)
        self.refresh()

    def on_click(self, event: Click) -> None:
        index = event.style.meta.get("button", len(self._buttons))
        is_left_over = event.chain > 1 and not self._was_clicked  # from a double click on the screen before
        self._was_clicked = not is_left_over
        if index < len(self._buttons) and not is_left_over:
            # By way of the focused widget, so that it comes after the letters that were typed before it.
            (self.screen.focused or self).call_later(self.app.call_later, self._run, self._buttons[index])

    async def _run(self, button: ActiveBinding) -> None:
        if self.is_attached and self.screen.is_active:
            await self.app.run_action(button.binding.action, button.node)


def _label(binding: Binding, *, with_ctrl: bool) -> Content:
    key = binding.key_display or _KEY_NAMES.get(binding.key) or binding.key.title()
    label = Content.styled(binding.description, "bold $button-ink")
    return label + Content.styled(f" {key}", "$button-key") if with_ctrl or not key.startswith("Ctrl") else label


def _wrap(labels: Sequence[Content], width: int) -> list[list[tuple[int, Content]]]:
    rows: list[list[tuple[int, Content]]] = [[]]
    for index, label in enumerate(labels):
        if sum(len(each) + 2 for _, each in rows[-1]) + len(label) + 2 > width:
            rows.append([])
        rows[-1].append((index, label))
    return rows


def _draw(index: int, label: Content) -> list[Content]:
    """Its top, middle and bottom. Half blocks give it padding and a gap, in two cells."""
    middle = Content.assemble(("▐", "$button"), label.stylize_before("on $button"), ("▌", "$button"))
    top, bottom = (Content.styled(a + b * len(label) + c, "$button") for a, b, c in ("▗▄▖", "▝▀▘"))
    return [line.stylize(Style.from_meta({"button": index})) for line in (top, middle, bottom)]
