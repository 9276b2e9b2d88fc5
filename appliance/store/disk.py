"""The box's own disk: what is wrong with it, and where to work meanwhile, so that its data can be carried off."""

import errno
import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from appliance.errors import PrecisError

RESERVED_BYTES = 50_000_000  # left for the class to go on working
_FULL_BYTES = 1_000_000
_MEMORY = Path("/dev/shm")
_CARRY_OFF = "Saved work is safe, and a teacher can still back it up to a stick."
_FAULTS = {
    errno.EROFS: f"The box's own disk is read-only, so nothing new can be saved. {_CARRY_OFF} "
    "Do that now, and then switch the box off and on. If it happens again, the disk is failing.",
    errno.ENOSPC: f"The box's own disk is full, so nothing new can be saved. {_CARRY_OFF} "
    "Delete other files from the box, or move Précis to a larger disk.",
}


def disk_fault(home: Path) -> str:
    """Why nothing can be saved there, with the remedy; or nothing."""
    with suppress(OSError):
        if os.statvfs(home).f_flag & os.ST_RDONLY:
            return _FAULTS[errno.EROFS]
        if not os.access(home, os.W_OK):
            return f"The box's own folder, {home}, is read-only for this user. {_CARRY_OFF} Run Précis as its owner."
        if shutil.disk_usage(home).free < _FULL_BYTES:
            return _FAULTS[errno.ENOSPC]
    return ""


@contextmanager
def own_disk() -> Iterator[None]:
    """Around work on the box's own files, so that no stick is blamed for what goes wrong with them."""
    try:
        yield
    except OSError as error:
        other = f"Cannot use {error.filename or 'a file'} on the box's own disk: {error.strerror}. Run: precis doctor"
        raise PrecisError(_FAULTS.get(error.errno or 0, other)) from error


def require_room(home: Path, size: int) -> None:
    if fault := disk_fault(home):
        raise PrecisError(fault)
    if (lacking := size + RESERVED_BYTES - shutil.disk_usage(home).free) > 0:
        raise PrecisError(f"The box's own disk is too full for this. Free {megabytes(lacking)} on it, and try again.")


def working_folder(home: Path, size: int = 0) -> Path:
    """The home folder, if its disk can take that many bytes; or else a spare one."""
    try:
        require_room(home, size)
    except PrecisError:
        for spare in spare_folders(home):
            with suppress(OSError):
                if shutil.disk_usage(spare.parent).free > size + _FULL_BYTES and _is_made_private(spare):
                    return spare
        raise
    return home


def spare_folders(home: Path) -> Iterator[Path]:
    """Off the store's disk, where the system allows, and the same for every process. They may not exist yet."""
    name = f"precis-{os.getuid()}-{hashlib.sha256(os.fsencode(home)).hexdigest()[:12]}"
    yield _MEMORY / name
    with suppress(OSError):
        yield Path(tempfile.gettempdir(), name)


def megabytes(size: int) -> str:
    return f"{-(-size // 1_000_000):,} MB"


def is_private(folder: Path) -> bool:
    """Anyone could have made a folder or a link of a spare one's name."""
    with suppress(OSError):
        status = folder.lstat()
        return status.st_uid == os.getuid() and not status.st_mode & 0o077
    return False


def _is_made_private(folder: Path) -> bool:
    folder.mkdir(mode=0o700, exist_ok=True)
    return is_private(folder)
