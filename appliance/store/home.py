"""Where the classroom keeps its files, and the locks by which its processes see each other."""

import fcntl
import logging
import os
import shutil
import tempfile
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import TextIO

import platformdirs

from appliance.store.disk import disk_fault, is_private, own_disk, spare_folders, working_folder

STORE = "classroom.db"
BACKUPS = "backups"
PACKS = "packs"
IN_USE = "packs/in-use"  # a link to an installed pack, so that one rename changes it
LOG = "precis.log"
DAMAGE_NOTE = "damaged.txt"  # there from when a check finds the store damaged until it is restored
BACKUP_FAULT = "backup-fault.txt"  # why the last automatic backup failed
_STAND_INS = "stand-ins"


def default_home() -> Path:
    return Path(os.environ.get("PRECIS_HOME") or platformdirs.user_data_dir("precis")).expanduser().absolute()


def installed_pack(home: Path) -> Path | None:
    """Its folder, which is named by its id. None for the pack that ships."""
    try:
        return home / PACKS / (home / IN_USE).readlink()
    except FileNotFoundError:
        return None


def private_file(path: Path) -> Path:
    """Make sure that the file exists, and that only its owner can read it."""
    if not path.exists():  # opening and closing a live store would drop this process's SQLite locks on it
        path.touch(mode=0o600)
    if path.stat().st_mode & 0o077:
        path.chmod(0o600)
    return path


def lock_file(path: Path) -> TextIO:
    """Opened for reading and writing; in a spare folder, if the disk will not allow that."""
    try:
        return private_file(path).open("r+", encoding="utf-8")
    except OSError:
        return private_file(working_folder(path.parent) / path.name).open("r+", encoding="utf-8")


def take_lock(path: Path, mode: int = fcntl.LOCK_EX | fcntl.LOCK_NB) -> TextIO | None:
    """The lock's open file, or None if it is taken. It is freed when the file closes or the process dies."""
    file = lock_file(path)
    try:
        fcntl.flock(file, mode)
    except BlockingIOError:
        file.close()
        return None
    return file


def wait_for_lock(path: Path, mode: int = fcntl.LOCK_EX) -> TextIO:
    file = take_lock(path, mode)
    assert file is not None
    return file


def is_locked(path: Path) -> bool:
    if file := take_lock(path):
        file.close()
    return file is None


@contextmanager
def scratch(home: Path, size: int = 0) -> Iterator[Path]:
    """A private folder with room for `size` bytes. It is on the store's disk if it can be, as /tmp may be memory."""
    with own_disk():
        sweep_scratch(home)
        place = working_folder(home, size)
        with wait_for_lock(place / "scratch.lock", fcntl.LOCK_SH):
            (place / "scratch").mkdir(mode=0o700, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=place / "scratch") as folder:
                yield Path(folder)


def sweep_scratch(home: Path) -> None:
    """Remove the copies that killed processes left, unless a live one is at work there."""
    for place in (home, *filter(is_private, spare_folders(home))):
        if (place / "scratch").exists() and (lock := take_lock(place / "scratch.lock")):
            with lock:
                shutil.rmtree(place / "scratch", ignore_errors=True)
        if not disk_fault(home):
            shutil.rmtree(place / _STAND_INS, ignore_errors=True)


def stand_in_for(store: Path) -> Path:
    """A folder with a copy of a store that must be rolled back or migrated, on a disk that will not allow it."""
    status = store.stat()
    place = working_folder(store.parent, 3 * status.st_size)
    folder = place / _STAND_INS / f"{status.st_mtime_ns}-{status.st_size}"
    with wait_for_lock(place / "stand-in.lock"):
        if not (folder / STORE).exists():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{store}-journal", folder / f"{STORE}-journal")
            shutil.copyfile(store, private_file(folder / "unfinished")).replace(folder / STORE)
    return folder


def read_note(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except FileNotFoundError:
        return ""


def log_fault(home: Path, where: str, error: BaseException) -> None:
    """Log the kind of error and its frames. Its message is left out, as it may quote a student."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    with suppress(OSError):  # the fault may be the disk's
        handler = RotatingFileHandler(private_file(home / LOG), maxBytes=1_000_000, backupCount=1, encoding="utf-8")
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        handler.handleError = lambda record: None  # type: ignore[method-assign]  # it would print over the screen
        handler.emit(logging.makeLogRecord({"msg": f"{where}: {type(error).__name__}\n{frames}"}))
        handler.close()
        private_file(home / LOG)
