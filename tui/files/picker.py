"""Choosing a file or a folder, on a stick, on the box, or on the computer whose browser shows the seat."""

import asyncio
from collections.abc import Collection
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from appliance.errors import PrecisError
from appliance.kinds.essay.files import is_on_stick
from appliance.transfer.drives import Drive, find_drives, list_folder
from appliance.worker.presence import is_served_seat
from tui.browser import Upload
from tui.dialogs import Form
from tui.files.places import THIS_COMPUTER, Place, folders_on_the_box, is_students, sticks
from tui.look import plain
from tui.page import Keys, Page, flow
from tui.widgets.fields import line
from tui.widgets.listing import Cells, Column, Listing

_LOOK_SECONDS = 1
_EARLIER_STICK = (
    "\nA stick was in before you signed in. If it is yours, pull it out until this note goes, and plug it in again. "
    "If it is not, tell your teacher."
)
_LARGEST_UPLOAD = 100_000_000  # bytes


class FilePicker(Page):
    """Answers with a file that has one of the suffixes; or, if there are none, with a folder to save in."""

    BINDINGS: ClassVar[Keys] = [
        Binding("enter", "open", "Open"),
        Binding("s", "here", "Save here"),
        Binding("a", "all", "All in this folder"),
        Binding("backspace,left", "up", "Up", key_display="←"),
        Binding("slash", "type", "Type a path"),
        Binding("escape", "back", "Cancel"),
    ]

    def __init__(
        self, title: str, suffixes: Collection[str] = (), *, or_folder: bool = False, most_bytes: int = _LARGEST_UPLOAD
    ) -> None:
        """With `or_folder`, the answer may be a folder of such files. `most_bytes` limits an upload; 0 offers none.

        What is uploaded, or saved for downloading, is deleted when the flow that made this picker ends.
        """
        super().__init__()
        self.place, self._suffixes = title, suffixes
        self._or_folder, self._most_bytes = or_folder, most_bytes
        self._asker = asyncio.current_task()
        self._trail: list[Path] = []
        self._drive: Drive | None = None  # where the trail began
        self._listing = Listing[Place]([Column("")], _cells, one_click=True)

    def body(self) -> ComposeResult:
        yield Static(id="advice", classes="note")
        yield self._listing

    def on_mount(self) -> None:
        self.set_interval(_LOOK_SECONDS, self.show_changes)  # a stick may be plugged in at any time
        if self.seat.browser and is_students(self.seat):  # there is nowhere else to choose
            self.call_after_refresh(self.action_open)

    def reload(self) -> None:
        kinds = " ".join(self._suffixes)
        wanted = f"Choose a file: {kinds}." if kinds else "Choose where to save, and press Save here."
        self._listing.border_title = plain(str(self._trail[-1])[-60:] if self._trail else "Places")
        nothing = "Nothing here fits. Press Up." if kinds else "There are no folders here. Press Save here."
        self._listing.empty = nothing if self._trail else ""
        try:
            places = self._folder() if self._trail else self._sticks()
        except PrecisError as error:
            places, wanted = [], str(error)
        if not self._trail:
            if not places and self.seat.students_sticks and self.seat.students_sticks.hides_some:
                wanted += _EARLIER_STICK
            elif not places and not (self.seat.browser and is_students(self.seat)):
                wanted += " No stick is plugged in; one will appear here."
            is_linked = bool(self.seat.browser and self.seat.desk and self._most_bytes)
            places = [*[THIS_COMPUTER] * is_linked, *places, *folders_on_the_box(self.seat)]
        self.write("#advice", wanted)
        self._listing.show(places)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        inside = bool(self._trail)
        may_roam = not (is_served_seat() or is_students(self.seat))
        allowed = {"here": not self._suffixes, "all": inside and self._or_folder, "up": inside, "type": may_roam}
        return allowed.get(action, True)

    @flow
    async def action_open(self) -> None:
        if self._listing.current is THIS_COMPUTER:
            await self._use_browser()
        elif place := self._listing.current:
            saves_at_once = is_students(self.seat) and not self._suffixes  # a child need not choose a folder
            self._enter(await self._reach(place), place.is_folder and not saves_at_once)

    @flow
    async def action_type(self) -> None:
        typed = line("Path")

        def locate() -> Path:
            try:
                return Path(typed.value.strip()).expanduser().resolve(strict=True)
            except (OSError, RuntimeError, ValueError) as error:
                raise PrecisError(f"Cannot find {typed.value}. Check its spelling.") from error

        if path := await self.ask(Form("Type a path", [typed], locate, verb="Open")):
            self._drive = None
            self._enter(path, path.is_dir() or not self._suffixes)

    def action_up(self) -> None:
        self._trail.pop()
        self.show_changes()

    @flow
    async def action_here(self) -> None:
        if self._listing.current is THIS_COMPUTER:
            await self._use_browser()
        elif not self._trail:
            if place := self._listing.current:
                self.dismiss(await self._reach(place))
        elif self._drive and self._drive not in find_drives():  # its folder may still be there, on the box's own disk
            self._trail.clear()
            raise PrecisError(f"{self._drive.label} has been pulled out. Plug it in again.")
        else:
            self.dismiss(self._trail[-1])

    def action_all(self) -> None:
        self.dismiss(self._trail[-1])

    async def _use_browser(self) -> None:
        if not ((browser := self.seat.browser) and self._asker):
            return
        folder = browser.new_folder(self._asker)
        if not self._suffixes:
            self.dismiss(folder)
            return
        upload = Upload(self.place, str(folder), list(self._suffixes), self._most_bytes)
        name = await self.busy_with("Choose your file", lambda: browser.transfer(upload))
        self.dismiss(folder / name if name else None)

    async def _reach(self, place: Place) -> Path:
        """Its path, once its stick is mounted and fit for use."""
        drive = place.drive
        if drive and drive.folder is None:
            drive = await self.wait_for("Mounting the stick", drive.mounted)
        if not self._trail:
            self._drive = drive
        path, problem = (drive.folder, self._problem(drive)) if drive else (place.path, "")
        if problem or path is None:
            raise PrecisError(f"{place.label}: {problem}")
        return path

    def _problem(self, drive: Drive) -> str:
        return drive.problem if self._suffixes else drive.saving_problem

    def _enter(self, path: Path, is_folder: bool) -> None:
        if is_folder:
            self._trail.append(path)
            self._listing.show([])
        else:
            self.dismiss(path)

    def _sticks(self) -> list[Place]:
        where = ", in the box" if is_served_seat() else ""
        return [
            Place(each.label + where, each.folder, drive=each, note=self._problem(each)) for each in sticks(self.seat)
        ]

    def _folder(self) -> list[Place]:
        items = list_folder(self._trail[-1], self._suffixes)
        if is_students(self.seat):  # a link could lead to the box's own files
            items = [item for item in items if is_on_stick(item.path, self._trail[0])]
        return [Place(item.path.name + "/" * item.is_folder, item.path, item.is_folder) for item in items]


def _cells(place: Place) -> Cells:
    return [plain(place.label.replace("\n", " ")) + plain(f"  {place.note}", "$care")]
