"""Choosing a file or a folder, on a stick or on the box. Only teachers' screens lead here."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from appliance.errors import PrecisError
from appliance.transfer.drives import find_drives, list_folder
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
    note: str = ""


class FilePicker(Page):
    """Answers with a file that has one of the suffixes; or, if there are none, with a folder."""

    BINDINGS: ClassVar[Keys] = [
        Binding("enter", "open", "Open"),
        Binding("s", "here", "Save here"),
        Binding("backspace,left", "up", "Up", key_display="←"),
        Binding("slash", "type", "Type a path"),
        Binding("escape", "back", "Cancel"),
    ]

    def __init__(self, title: str, suffixes: Collection[str] = ()) -> None:
        super().__init__()
        self.place, self._suffixes = title, suffixes
        self._trail: list[Path] = []
        self._listing = Listing[Place]([Column("")], _cells, empty="Nothing here fits. Press ← to go up.")

    def body(self) -> ComposeResult:
        yield Static(id="advice", classes="note")
        yield self._listing

    def on_mount(self) -> None:
        self.set_interval(_LOOK_SECONDS, self.show_changes)  # a stick may be plugged in at any time

    def reload(self) -> None:
        wanted = f"Choose a file: {' '.join(self._suffixes)}." if self._suffixes else "Open a folder, and press S."
        self._listing.border_title = plain(str(self._trail[-1])[-60:] if self._trail else "Places")
        try:
            places = self._folder() if self._trail else self._sticks()
        except PrecisError as error:
            places, wanted = [], str(error)
        if not self._trail:
            wanted += "" if places else " No stick is plugged in; one will appear here."
            places += [Place("Home folder on this box", Path.home()), Place("Where Précis was started", Path.cwd())]
        self.write("#advice", wanted)
        self._listing.show(places)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"here": bool(self._trail) and not self._suffixes, "up": bool(self._trail)}.get(action, True)

    @flow
    async def action_open(self) -> None:
        if place := self._listing.current:
            if place.note or place.path is None:
                raise PrecisError(f"{place.label}: {place.note}")
            self._enter(place.path, place.is_folder)

    @flow
    async def action_type(self) -> None:
        typed = line("Path")

        def locate() -> Path:
            try:
                return Path(typed.value.strip()).expanduser().resolve(strict=True)
            except (OSError, RuntimeError, ValueError) as error:
                raise PrecisError(f"Cannot find {typed.value}. Check its spelling.") from error

        if path := await self.ask(Form("Type a path", [typed], locate, verb="Open")):
            self._enter(path, path.is_dir() or not self._suffixes)

    def action_up(self) -> None:
        self._trail.pop()
        self.show_changes()

    def action_here(self) -> None:
        self.dismiss(self._trail[-1])

    def _enter(self, path: Path, is_folder: bool) -> None:
        if is_folder:
            self._trail.append(path)
            self._listing.show([])
        else:
            self.dismiss(path)

    def _sticks(self) -> list[Place]:
        return [Place(drive.label, drive.folder, note=drive.problem) for drive in find_drives()]

    def _folder(self) -> list[Place]:
        items = list_folder(self._trail[-1], self._suffixes)
        return [Place(item.path.name + "/" * item.is_folder, item.path, item.is_folder) for item in items]


def _cells(place: Place) -> Cells:
    return [plain(place.label.replace("\n", " ")) + plain(f"  {place.note}", "$care")]
