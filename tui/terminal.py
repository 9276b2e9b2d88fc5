"""What pages need of their app, even when there is no store to open."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol, runtime_checkable

from textual.filter import LineFilter
from textual.widgets import Input, TextArea

from appliance.classroom.student_desk import StudentDesk
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.errors import PrecisError
from appliance.text.terminal import printable
from appliance.transfer.drives import NewDrives
from tui.browser import find_browser
from tui.key_order import KeysInOrder
from tui.themes import CONSOLE, DARK, LIGHT, THEMES, ConsoleGlyphs, colours_of, make_theme


@runtime_checkable
class _Saves(Protocol):
    def unsaved(self) -> Callable[[], object] | None: ...


class Terminal(KeysInOrder, inherit_bindings=False):
    TITLE = "Précis"
    CSS_PATH = Path(__file__).with_name("precis.tcss")
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False  # or the lesson could be copied into a summary

    def __init__(self, home: Path) -> None:
        self.is_console = os.environ.get("TERM", "").startswith(("linux", "vt"))
        self._glyphs = [ConsoleGlyphs()] * self.is_console
        super().__init__()
        self.home = home
        self.browser = find_browser()
        self.desk: StudentDesk | TeacherDesk | None = None
        self.students_sticks: NewDrives | None = None  # while a student is at the box's own screen
        self.is_changing_hands = False
        self.is_outdated = False  # it closed because the store was restored, or needs to be
        self.VERTICAL_BREAKPOINTS = [(0, "short"), (26, "roomy")]  # classes of the screen, by its rows
        self.animation_level = "none"
        self.text_size = 0
        for name in THEMES:
            self.register_theme(make_theme(name))
        self.set_display()

    def on_mount(self) -> None:
        if self.browser:
            self.browser.listen(lambda: self.screen.refresh())
            self.browser.begin_visit()

    def post_display_hook(self) -> None:
        if self.browser and self.screen_stack:
            writer = self.desk.account if self.desk and isinstance(self.focused, TextArea) else ""
            self.browser.show(is_typing=isinstance(self.focused, Input | TextArea), writer=writer)

    def set_display(self, theme: str = "", text_size: int = 0) -> None:
        """With no theme, it takes the one that suits the way in."""
        usual = LIGHT if self.browser else DARK
        self.theme = CONSOLE if self.is_console else theme if theme in THEMES else usual
        self.text_size = text_size
        if self.browser:
            self.browser.show(colours=colours_of(self.theme), text_size=text_size)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._glyphs]

    def tell(self, message: str) -> None:
        if not self.is_showing(printable(message)):
            self.notify(printable(message), markup=False)

    def start_afresh(self) -> None:
        self.is_outdated = True
        self.exit()

    def before_crash(self) -> None:
        with suppress(Exception):
            self._save()

    def _save(self) -> list[Callable[[], object]]:
        """Returns the savings that failed."""
        savings = (screen.unsaved() for screen in self.screen_stack if isinstance(screen, _Saves))
        return [saving for saving in savings if saving and not succeeds(saving)]


def succeeds(saving: Callable[[], object]) -> bool:
    try:
        saving()
    except PrecisError:
        return False
    return True
