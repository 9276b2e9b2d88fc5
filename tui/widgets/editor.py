"""Where text is written."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, cast

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.events import Paste
from textual.widgets import TextArea
from textual.widgets.text_area import Document, Edit, EditResult

from appliance.text.terminal import printable
from tui.textual_private import UndoSafeTextArea

# Textual takes these from Emacs, where some delete whole lines. A child who presses Ctrl+U wants to underline.
_UNWANTED_KEYS = ("ctrl+a", "ctrl+d", "ctrl+e", "ctrl+k", "ctrl+shift+k", "ctrl+u", "ctrl+backspace", "alt+backspace")


def usual_keys(inherited: Iterable[BindingType], delete_word: str) -> list[BindingType]:
    """A text control's bindings, as word processors have them."""
    return [
        *(binding for binding in Binding.make_bindings(inherited) if binding.key not in _UNWANTED_KEYS),
        Binding("ctrl+a", "select_all", show=False),
        Binding("ctrl+backspace,alt+backspace", delete_word, show=False),
    ]


class Editor(UndoSafeTextArea, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        *usual_keys(TextArea.BINDINGS, "delete_word_left"),
        Binding("ctrl+delete", "delete_word_right", show=False),
    ]
    COMPONENT_CLASSES: ClassVar[set[str]] = {"editor--copied", "editor--queried", "editor--slip"}

    def __init__(
        self, text: str = "", *, limit: int, may_paste: Callable[[], bool] = lambda: True, placeholder: str = ""
    ) -> None:
        super().__init__(printable(text), classes="pane", placeholder=placeholder, highlight_cursor_line=False)
        self.cursor_blink = False  # thirty idle seats should cost the box nothing
        self._limit, self._may_paste = limit, may_paste
        self._passages: dict[str, list[str]] = {}  # by their style
        self._slips: list[tuple[int, int, int]] = []  # a line, and two columns
        self._own_words = ""

    def mark_passages(self, copied: Sequence[str], queried: Sequence[str] = ()) -> None:
        """Colour these passages wherever they stand, until they are reworded."""
        self._passages = {
            style: found
            for style, passages in (("editor--copied", copied), ("editor--queried", queried))
            if (found := [line for passage in passages for line in passage.split("\n") if line.strip()])
        }
        self.notify_style_update()
        self.refresh()

    def become(self, text: str) -> None:
        """Take in a change that was made elsewhere. The cursor keeps its place, and undo cannot take the change out."""
        old = self.text
        start = _shared_start(old, text)
        tail = _shared_start(old[start:][::-1], text[start:][::-1])
        super().edit(Edit(text[start : len(text) - tail], self._place(start), self._place(len(old) - tail), True))
        self.history.clear()

    def mark_slips(self, spans: Sequence[tuple[int, int]]) -> None:
        """Highlight these spans of the text, each as far as the end of its line."""
        starts = ((self._place(start), end - start) for start, end in spans)
        if (slips := [(line, column, column + length) for (line, column), length in starts]) != self._slips:
            self._slips = slips
            self.notify_style_update()
            self.refresh()

    def go_to(self, index: int) -> None:
        self.move_cursor(self._place(index), center=True)

    def _place(self, index: int) -> tuple[int, int]:
        return cast(Document, self.document).get_location_from_index(index)

    def get_line(self, line_index: int) -> Text:
        line = super().get_line(line_index)
        for style, passages in self._passages.items():
            line.highlight_words(passages, self.get_component_rich_style(style, partial=True))
        for _, start, end in (slip for slip in self._slips if slip[0] == line_index):
            line.stylize(self.get_component_rich_style("editor--slip"), start, end)
        return line

    def on_paste(self, event: Paste) -> None:
        event.stop()
        if not self._allows(event.text):
            event.prevent_default()

    def action_copy(self) -> None:
        super().action_copy()
        self._own_words = self.app.clipboard

    def action_cut(self) -> None:
        if self.selected_text:
            super().action_cut()
            self._own_words = self.app.clipboard

    def action_paste(self) -> None:
        if self._allows(self.app.clipboard):
            super().action_paste()

    def _allows(self, pasted: str) -> bool:
        """Moving one's own words about is always allowed."""
        if pasted == self._own_words or self._may_paste():
            return True
        self.app.clear_notifications()
        self.notify("Pasting is off here. Type it in your own words.", severity="warning")
        return False

    def edit(self, edit: Edit) -> EditResult:
        edit.text = printable(edit.text.replace("\r\n", "\n").replace("\r", "\n"))
        growth = len(edit.text) - len(self.get_text_range(edit.top, edit.bottom))
        if growth > 0 and len(self.text) + growth > self._limit:  # a merged text may start over the limit
            self.app.clear_notifications()
            self.notify(f"There is room for {self._limit:,} characters, and no more.", severity="warning")
            edit = Edit("", edit.bottom, edit.bottom, maintain_selection_offset=False)
        return super().edit(edit)


def _shared_start(one: str, other: str) -> int:
    return next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
