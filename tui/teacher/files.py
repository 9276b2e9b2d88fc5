"""Choosing a file or a folder, on a stick or on the box. Only teachers' screens lead here."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from appliance.errors import PrecisError
from appliance.transfer.drives import Drive, find_drives, list_folder
from appliance.worker.presence import is_served_seat
from tui.dialogs import Form
from tui.look import plain
from tui.page import Keys, Page, flow
from tui.widgets.fields import line
from tui.widgets.listing import Cells, Column, Listing

_LOOK_SECONDS = 2


@dataclass(frozen=True)
class Place:
    label: str
    path: Path | None
    is_folder: bool = True
    drive: Drive | None = None
    note: str = ""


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

    def __init__(self, title: str, suffixes: Collection[str] = (), *, or_folder: bool = False) -> None:
        """With `or_folder`, the answer may be a folder of such files."""
        super().__init__()
        self.place, self._suffixes = title, suffixes
        self._or_folder = or_folder
        self._trail: list[Path] = []
        self._drive: Drive | None = None  # where the trail began
        self._listing = Listing[Place]([Column("")], _cells, empty="Nothing here fits. Press ← to go up.")

    def body(self) -> ComposeResult:
        yield Static(id="advice", classes="note")
        yield self._listing

    def on_mount(self) -> None:
        self.set_interval(_LOOK_SECONDS, self.show_changes)  # a stick may be plugged in at any time

    def reload(self) -> None:
        wanted = (
            f"Choose a file: {' '.join(self._suffixes)}." if self._suffixes else "Choose where to save, and press S."
        )
        self._listing.border_title = plain(str(self._trail[-1])[-60:] if self._trail else "Places")
        try:
            places = self._folder() if self._trail else self._sticks()
        except PrecisError as error:
            places, wanted = [], str(error)
        if not self._trail:
            wanted += "" if places else " No stick is plugged in; one will appear here."
            places += [Place("Home folder on this box", Path.home())]
            places += [] if is_served_seat() else [Place("Where Précis was started", Path.cwd())]
        self.write("#advice", wanted)
        self._listing.show(places)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        inside = bool(self._trail)
        allowed = {"here": not self._suffixes, "all": inside and self._or_folder, "up": inside}
        return allowed.get(action, action != "type" or not is_served_seat())  # the lab does not roam the box

    @flow
    async def action_open(self) -> None:
        if place := self._listing.current:
            self._enter(await self._reach(place), place.is_folder)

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
        if not self._trail:
            if place := self._listing.current:
                self.dismiss(await self._reach(place))
        elif self._drive and self._drive not in find_drives():  # its folder may still be there, on the box's own disk
            self._trail.clear()
            raise PrecisError(f"{self._drive.label} has been pulled out. Plug it in again.")
        else:
            self.dismiss(self._trail[-1])

    def action_all(self) -> None:
        self.dismiss(self._trail[-1])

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
        return [Place(drive.label, drive.folder, drive=drive, note=self._problem(drive)) for drive in find_drives()]

    def _folder(self) -> list[Place]:
        items = list_folder(self._trail[-1], self._suffixes)
        return [Place(item.path.name + "/" * item.is_folder, item.path, item.is_folder) for item in items]


def _cells(place: Place) -> Cells:
    return [plain(place.label.replace("\n", " ")) + plain(f"  {place.note}", "$care")]
