"""New PINs, shown once."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from appliance.classroom.people.roster import Slip
from appliance.classroom.people.slips import save_slips
from tui.dialogs import Confirm
from tui.files.picker import FilePicker
from tui.files.saved import tell_saved
from tui.look import plain
from tui.page import Keys, Page, flow
from tui.widgets.listing import Column, Listing


class Slips(Page):
    BINDINGS: ClassVar[Keys] = [Binding("s", "save_page", "Print or save"), Binding("escape", "close", "Close")]
    place = "PIN slips"

    def __init__(self, slips: Sequence[Slip]) -> None:
        super().__init__()
        self._slips, self._kept = slips, len(slips) == 1
        self._listing = Listing[Slip](
            [Column("Student"), Column("Classes"), Column("Name to type", 18), Column("PIN", 7)],
            lambda slip: (slip.student.name, ", ".join(slip.student.classes), slip.student.username, slip.pin),
            empty="An archived student cannot have a PIN. Restore them first.",
        )

    def body(self) -> ComposeResult:
        advice = "These PINs are shown only now. Write them down, or print a page of slips."
        yield Static(plain(advice), classes="warning")
        yield self._listing

    def reload(self) -> None:
        self._listing.show(self._slips)

    @flow
    async def action_save_page(self) -> None:
        if folder := await self.ask(FilePicker("Save the slips")):
            path = await self.wait_for("Saving", save_slips, self._slips, folder)
            self._kept |= await tell_saved(self, "Print the slips. Then delete any file of them, as it has PINs.", path)

    @flow
    async def action_close(self) -> None:
        question = "These PINs cannot be shown again, though you can make new ones under Students."
        if (
            self._kept
            or not self._slips
            or await self.ask(Confirm("Close the slips?", question, "Close", "Go back", careful=True))
        ):
            self.action_back()
