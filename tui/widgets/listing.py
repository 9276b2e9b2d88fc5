"""A table that draws only the rows in sight, so that a thousand open as fast as ten."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from rich.segment import Segment
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.events import Click
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style

from tui.look import plain
from tui.textual_private import style_parser

Item = TypeVar("Item")
Cells = Sequence[Content | str]


@dataclass(frozen=True)
class Column:
    title: str
    width: int = 0  # 0 for a share of what the others leave


class Listing(ScrollView, Generic[Item], can_focus=True):
    COMPONENT_CLASSES: ClassVar[set[str]] = {"listing--header", "listing--cursor", "listing--row"}
    DEFAULT_CSS = "Listing { overflow-x: hidden; overflow-y: auto; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "turn(-1)", show=False),
        Binding("pagedown", "turn(1)", show=False),
        Binding("home", "move(-1000000)", show=False),
        Binding("end", "move(1000000)", show=False),
    ]

    class Moved(Message):
        """The cursor is on another item."""

    def __init__(
        self,
        columns: Sequence[Column],
        cells: Callable[[Item], Cells],
        *,
        empty: str = "",
        key: Callable[[Item], Any] = lambda item: item,
        one_click: bool = False,
        id: str | None = None,
    ) -> None:
        """`empty` says what to do when there are no items. `key` lets the cursor follow an item that changes.

        A double click is Enter. So is `one_click`, for lists in which an item can only be opened.
        """
        super().__init__(id=id, classes="pane")
        self.columns, self.empty = columns, empty
        self._cells, self._key = cells, key
        self._clicks_to_open = 1 if one_click else 2
        self._was_clicked = False
        self.items: Sequence[Item] = ()
        self.cursor = 0
        self.row_height = 1  # more leaves gaps, which a finger can hit too

    @property
    def current(self) -> Item | None:
        return self.items[self.cursor] if self.items else None

    def show(self, items: Sequence[Item]) -> None:
        if self.current is not None:
            key = self._key(self.current)
            self.cursor = next((index for index, item in enumerate(items) if self._key(item) == key), self.cursor)
        self.items = items
        self.cursor = max(0, min(self.cursor, len(items) - 1))
        self.virtual_size = Size(0, len(items) * self.row_height + 1)
        self.refresh()
        self.screen.refresh_bindings()

    def go_to(self, index: int) -> None:
        self.cursor = max(0, min(index, len(self.items) - 1))
        self.on_resize()
        self.refresh()
        self.screen.refresh_bindings()
        self.post_message(self.Moved())

    def on_resize(self) -> None:
        line = self.cursor * self.row_height
        top = min(max(self.scroll_offset.y, line - max(self.size.height - 2, 0)), line)
        self.scroll_to(y=top, animate=False, force=True)

    def action_move(self, rows: int) -> None:
        self.go_to(self.cursor + rows)

    def action_turn(self, pages: int) -> None:
        self.action_move(pages * ((self.size.height - 1) // self.row_height))

    def on_click(self, event: Click) -> None:
        if event.chain > 1 and not self._was_clicked:  # left over from a double click on the screen before
            return
        self._was_clicked = True
        offset = event.get_content_offset(self)
        if (
            offset
            and offset.y
            and (index := (offset.y - 1 + self.scroll_offset.y) // self.row_height) < len(self.items)
        ):
            self.go_to(index)
            if event.chain == self._clicks_to_open:
                self.app.simulate_key("enter")

    def render_line(self, y: int) -> Strip:
        width = self.scrollable_content_region.width
        index, is_gap = divmod(y - 1 + self.scroll_offset.y, self.row_height)
        if not self.items:
            advice = [Content(), *plain(self.empty).wrap(max(width, 1))]
            line = advice[y] if y < len(advice) else Content()
        elif y == 0:
            line = self.header(width).stylize(self.look("listing--header"))
        else:
            line = self.row(index, width) if index < len(self.items) and not is_gap else Content()
        style = self.visual_style
        segments = line.render(style, end="", parse_style=style_parser(self))
        return Strip([Segment(text, look.rich_style) for text, look in segments]).adjust_cell_length(
            width, style.rich_style
        )

    def look(self, component: str) -> Style:
        return self.get_visual_style(component)

    def header(self, width: int) -> Content:
        return self._lay_out([column.title for column in self.columns], width)

    def row(self, index: int, width: int) -> Content:
        line = self._lay_out(self._cells(self.items[index]), width)
        if index == self.cursor:
            return Content(f">{line.plain[1:]}").stylize(self.look("listing--cursor"))
        return line

    def _lay_out(self, cells: Cells, width: int) -> Content:
        spare = width - 2 - sum(column.width + 1 for column in self.columns)
        share = max(spare // max(sum(not column.width for column in self.columns), 1), 4)
        fitted = (fit(cell, column.width or share) for cell, column in zip(cells, self.columns, strict=True))
        return fit(Content("  ") + Content(" ").join(fitted), width)


def fit(cell: Content | str, width: int) -> Content:
    content = plain(cell.replace("\n", " ")) if isinstance(cell, str) else cell
    return content.truncate(width, ellipsis=True, pad=True)
