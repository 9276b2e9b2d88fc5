"""What pages need of their app, even when there is no store to open."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from textual.filter import LineFilter

from appliance.classroom.student_desk import StudentDesk
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.text.terminal import printable
from tui.key_order import KeysInOrder
from tui.look import ConsoleGlyphs, make_theme
from tui.page import Page


class Terminal(KeysInOrder, inherit_bindings=False):
    TITLE = "Précis"
    CSS_PATH = Path(__file__).with_name("precis.tcss")
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False  # or the lesson could be copied into a summary

    def __init__(self, home: Path) -> None:
        self._glyphs = [ConsoleGlyphs()] if os.environ.get("TERM", "").startswith(("linux", "vt")) else []
        super().__init__()
        self.home = home
        self.desk: StudentDesk | TeacherDesk | None = None
        self.is_changing_hands = False
        self.fault: Exception | None = None
        self.is_outdated = False  # it closed because the store was restored, or needs to be
        self.animation_level = "none"
        self.register_theme(make_theme(console=bool(self._glyphs)))
        self.theme = "precis"

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._glyphs]

    def tell(self, message: str) -> None:
        if not any(shown.message == printable(message) for shown in self._notifications):
            self.notify(printable(message), markup=False)

    def start_afresh(self) -> None:
        self.is_outdated = True
        self.exit()

    def panic(self, *renderables: Any) -> None:
        """Textual's report of a crash shows local variables, PINs among them. This one saves, and shows nothing."""
        self.fault = self.fault or self._exception or RuntimeError()
        with suppress(Exception):
            self._save()
        self._close_messages_no_wait()

    def _fatal_error(self) -> None:
        self.panic()

    def _save(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.save()
