"""Where the person at a seat may look for a file."""

from dataclasses import dataclass
from pathlib import Path

from appliance.classroom.student_desk import StudentDesk
from appliance.kinds.essay.files import is_on_stick
from appliance.transfer.drives import Drive, find_drives
from appliance.worker.presence import is_served_seat
from tui.terminal import Terminal


@dataclass(frozen=True)
class Place:
    label: str
    path: Path | None
    is_folder: bool = True
    drive: Drive | None = None
    note: str = ""


THIS_COMPUTER = Place("This computer", None)


def is_students(seat: Terminal) -> bool:
    return isinstance(seat.desk, StudentDesk)


def reaches_files(seat: Terminal) -> bool:
    """A student over SSH has neither a browser nor the box's sockets."""
    return bool(seat.browser) or not (is_students(seat) and is_served_seat())


def sticks(seat: Terminal) -> list[Drive]:
    """A student has only those plugged in since they signed in at the box, as any other may be a teacher's."""
    if not is_students(seat):
        return find_drives()
    own = seat.students_sticks.find() if seat.students_sticks else []
    return [drive for drive in own if not drive.folder or is_on_stick(drive.folder, drive.folder)]


def folders_on_the_box(seat: Terminal) -> list[Place]:
    if is_students(seat) or seat.browser:
        return []
    home = Place("Home folder on this box", Path.home())
    return [home] if is_served_seat() else [home, Place("Where Précis was started", Path.cwd())]
