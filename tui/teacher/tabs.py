"""The teacher's main screens, which the number keys switch between."""

import importlib
from typing import ClassVar, cast

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.events import Click
from textual.style import Style
from textual.widgets import Static

from appliance.classroom.teacher_desk import TeacherDesk
from tui.look import plain
from tui.page import Keys, Page
from tui.widgets.listing import Listing

# A title, and a module of `tui` with its subclass of Tab. Each loads when it is first opened.
TABS = [
    ("Progress", "teacher.grid", "GridTab"),
    ("Needs you", "teacher.inbox", "InboxTab"),
    ("Lessons", "teacher.lessons", "LessonsTab"),
    ("Students", "teacher.students", "StudentsTab"),
    ("Settings", "teacher.settings", "SettingsTab"),
    ("Files", "transfer.tab", "FilesTab"),
]
_MARGINS = 3
_ROOM_FOR_KEYS = 80  # columns


def open_tab(desk: TeacherDesk, index: int) -> "Tab":
    _, module, name = TABS[index]
    return cast(Tab, getattr(importlib.import_module(f"tui.{module}"), name)(desk, index))


class Tab(Page):
    """Subclasses lay out `content` and fill it in `fill`."""

    BINDINGS: ClassVar[Keys] = [
        *(Binding(str(index + 1), f"tab({index})", show=False) for index in range(len(TABS))),
        Binding("escape", "app.sign_out", "Sign out"),
    ]
    NEEDS_AN_ITEM: ClassVar[set[str]] = set()  # actions that are hidden while the listing is empty

    def __init__(self, desk: TeacherDesk, index: int) -> None:
        super().__init__()
        self.desk, self._index, self._waiting = desk, index, 0

    def heading(self) -> Content:
        labels = []
        for index, (title, _, name) in enumerate(TABS):
            key = f"{index + 1} " * (self.app.size.width >= _ROOM_FOR_KEYS)
            label = key + title + (f" ({self._waiting})" if name == "InboxTab" and self._waiting else "")
            styled = plain(f"[{label}]", "$paper on $chosen") if index == self._index else plain(f" {label} ")
            labels.append(styled.stylize(Style.from_meta({"tab": index})))
        return Content("").join(labels).rstrip()

    def body(self) -> ComposeResult:
        yield Static(id="warnings", classes="warning")
        yield from self.content()

    def content(self) -> ComposeResult:
        yield from ()

    def reload(self) -> None:
        self._waiting = self.desk.review.flag_count()
        needed = _MARGINS + len(self.heading()) + cell_len(self.desk.name)
        self.query_one("#top").set_class(needed > self.app.size.width, "two-rows")
        self.write("#warnings", "\n".join(f"! {warning}" for warning in self.desk.box.warnings()))
        self.fill()

    def fill(self) -> None:
        """Read the store, and show it."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in self.NEEDS_AN_ITEM or any(listing.items for listing in self.query(Listing))

    def on_resize(self) -> None:
        self.show_changes()

    def on_click(self, event: Click) -> None:
        if (index := event.style.meta.get("tab")) is not None:
            self.action_tab(index)

    def action_tab(self, index: int) -> None:
        if index != self._index and self.is_active:
            self.app.switch_screen(open_tab(self.desk, index))
