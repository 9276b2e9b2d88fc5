"""What a seat shows in place of signing in when the store is damaged."""

from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.widgets import Static

from appliance.classroom.box import describe_time
from appliance.errors import PrecisError
from appliance.store.database import Store
from appliance.store.disk import disk_fault
from appliance.store.faults import DamagedStoreError
from appliance.store.home import DAMAGE_NOTE
from appliance.transfer.local_backups import LocalBackups
from appliance.worker.presence import is_served_seat
from tui.look import lines, plain
from tui.page import Keys, Page, flow
from tui.terminal import Terminal
from tui.transfer.restoring import mend, restore, restore_from_stick

_LOOK_SECONDS = 2


class Rescue(Terminal):
    def on_mount(self) -> None:
        self.push_screen(Damage(self.home))

    def action_help(self) -> None:
        from tui.guide import Guide

        self.push_screen(Guide("teacher"))


class Damage(Page):
    """Nobody can be asked to sign in, so a stick is offered only if the box has no good backup of its own."""

    DEFAULT_CSS = "Damage { align: center middle; }"
    BINDINGS: ClassVar[Keys] = [
        Binding("enter", "restore", "Restore"),
        Binding("m", "mend", "Mend"),
        Binding("escape", "carry_on", "Carry on without"),
    ]
    place = "The store is damaged"

    def __init__(self, home: Path) -> None:
        super().__init__()
        self._home, self._good, self._opens = home, LocalBackups(home).last_good(), _opens(home)

    def body(self) -> ComposeResult:
        if self._good:
            offer = f"The last good backup is from {describe_time(self._good.label.time)}."
        else:
            offer = "The box has no good backup of its own. Plug in a stick that has one, or else press Mend."
        text = lines(
            "The file that holds the class's work is damaged. Students: fetch your teacher.",
            "",
            plain(offer, "bold"),
            "",
            "Restoring also brings back all later work that can still be read. The damaged file will be kept.",
        )
        with Vertical(classes="card") as card:
            card.border_title = self.place
            yield Static(text)

    def on_mount(self) -> None:
        self.set_interval(_LOOK_SECONDS, self._leave_if_mended)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"carry_on": self._opens, "mend": not self._good}.get(action, True)

    @flow
    async def action_restore(self) -> None:
        if self._good:
            await restore(self, self._home, self._good.path)
        elif is_served_seat():
            raise PrecisError("A stick can be chosen only at the box itself. Ask your teacher to go there.")
        else:
            await restore_from_stick(self, self._home)

    @flow
    async def action_mend(self) -> None:
        await mend(self, self._home)

    def action_carry_on(self) -> None:
        self.app.exit()

    def _leave_if_mended(self) -> None:
        """Another seat may have restored it."""
        is_noted = (self._home / DAMAGE_NOTE).exists() or disk_fault(self._home)  # which would leave no note
        if not self.seat.is_changing_hands and not is_noted and _opens(self._home):
            self.seat.start_afresh()


def _opens(home: Path) -> bool:
    try:
        Store(home).close()
    except DamagedStoreError:
        return False
    return True
