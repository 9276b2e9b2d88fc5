"""Opening an essay from a stick, and saving its report to one. Nothing here leads to the box's own files."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from appliance.classroom.records import Attempt
from appliance.classroom.student_desk import StudentDesk
from appliance.errors import PrecisError
from appliance.essay.notes import Notes
from appliance.kinds.essay.drafts import latest_draft
from appliance.kinds.essay.files import ESSAY_SUFFIXES, graphml_of, is_on_stick, read_essay
from appliance.store.saving import SAFE_TO_PULL, deliver, legal_name
from appliance.transfer.drives import Drive, Item, find_drives, list_folder
from appliance.worker.presence import is_served_seat
from tui.dialogs import Notice
from tui.look import plain
from tui.page import Keys, Page
from tui.widgets.listing import Cells, Column, Listing

_LOOK_SECONDS = 2


async def open_from_stick(page: Page) -> str:
    """The file's text; empty if none is chosen."""
    if chosen := await page.ask(StickPicker("Open an essay from a stick", for_file=True)):
        return await page.wait_for(f"Reading {chosen[-1].name}", read_essay, chosen[-1], chosen[0])
    return ""


async def save_report(page: Page, writer: str, title: str, attempts: Sequence[Attempt], notes: Notes) -> None:
    def save(stick: Path) -> Path:
        from appliance.essay.report import to_page
        from appliance.kinds.essay.report import draft_html  # only now, as the templates take memory

        draft = f"draft {attempts[-1].number}"
        files = {"report.html": to_page(title, f"{writer}, {draft}", draft_html(attempts, notes))}
        if latest := latest_draft(attempts):
            files["keywords.graphml"] = graphml_of(latest.essay)
        if stick not in [drive.folder for drive in find_drives()]:
            raise PrecisError("The stick has been pulled out. Plug it in again.")
        with deliver(stick) as delivery:
            for name, text in files.items():
                delivery.write([text.encode()], name)
            return delivery.finish(legal_name(f"{writer[:20]} {draft} {title}"))

    if chosen := await page.ask(StickPicker("Save the report to a stick", for_file=False)):
        folder = await page.wait_for("Saving", save, chosen[0])
        advice = "Open report.html on any computer to print it. keywords.graphml is the graph, for other programs."
        await page.ask(Notice("Saved", f"It is in the folder {folder.name}. {advice}\n\n{SAFE_TO_PULL}"))


class StickPicker(Page):
    """Answers with the way that was taken: the stick's folder first, and the file last if one is wanted."""

    BINDINGS: ClassVar[Keys] = [
        Binding("enter", "choose", "Choose"),
        Binding("left,backspace", "leave_folder", "Up", key_display="←"),
        Binding("escape", "back", "Cancel"),
    ]

    def __init__(self, title: str, *, for_file: bool) -> None:
        super().__init__()
        self.place, self._for_file = title, for_file
        self._way: list[Path] = []
        self._listing = Listing[Drive | Item]([Column("")], _cells)

    def body(self) -> ComposeResult:
        kinds = f"Choose a stick, then a file: {' '.join(ESSAY_SUFFIXES)}"
        yield Static(plain(kinds if self._for_file else "Choose your stick."), classes="note")
        yield self._listing

    def on_mount(self) -> None:
        self.set_interval(_LOOK_SECONDS, self.show_changes)

    def reload(self) -> None:
        if is_served_seat() and isinstance(self.seat.desk, StudentDesk):  # a stick in the box is someone else's
            self._listing.empty = "Sticks work only at the box's own screen. Sign in there, or ask your teacher."
            self._listing.show([])
            return
        drives = [drive for drive in find_drives() if not drive.folder or is_on_stick(drive.folder, drive.folder)]
        if self._way and self._way[0] not in [drive.folder for drive in drives]:
            self._way = []
        self._listing.border_title = plain("/".join(path.name for path in self._way)[-60:] or "Sticks")
        if self._way:
            self._listing.empty = "There is no essay in this folder. Press ← to go up."
            items = list_folder(self._way[-1], ESSAY_SUFFIXES)
            self._listing.show([item for item in items if is_on_stick(item.path, self._way[0])])
        else:
            self._listing.empty = "No stick is plugged in. Plug yours into the box, and it will appear here."
            self._listing.show(drives)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"leave_folder": bool(self._way), "choose": bool(self._listing.items)}.get(action, True)

    def action_choose(self) -> None:
        chosen = self._listing.current
        if isinstance(chosen, Item):
            self._go([*self._way, chosen.path], done=not chosen.is_folder)
        elif chosen and chosen.folder and not chosen.problem:
            self._go([chosen.folder], done=not self._for_file)
        else:
            self.seat.tell("That stick cannot be opened. Plug it in again, or ask your teacher.")

    def action_leave_folder(self) -> None:
        self._go(self._way[:-1], done=False)

    def _go(self, way: list[Path], *, done: bool) -> None:
        if done and self.is_active:
            self.dismiss(way)
        elif not done:
            self._way = way
            self._listing.show([])
            self.show_changes()


def _cells(entry: Drive | Item) -> Cells:
    if isinstance(entry, Item):
        return [entry.path.name + "/" * entry.is_folder]
    return [plain(entry.label) + plain("  cannot be opened" if entry.problem else "", "$care")]
