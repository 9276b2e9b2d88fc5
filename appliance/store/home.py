"""Where the classroom keeps its files, and the locks by which its processes see each other."""

import fcntl
import logging
import os
import shutil
import tempfile
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import TextIO

import platformdirs

STORE = "classroom.db"
BACKUPS = "backups"
LOG = "precis.log"
DAMAGE_NOTE = "damaged.txt"  # there from when a check finds the store damaged until it is restored
BACKUP_FAULT = "backup-fault.txt"  # why the last automatic backup failed


def default_home() -> Path:
    return Path(os.environ.get("PRECIS_HOME") or platformdirs.user_data_dir("precis")).expanduser().absolute()


def private_file(path: Path) -> Path:
    """Make sure that the file exists, and that only its owner can read it."""
    if not path.exists():  # opening and closing a live store would drop this process's SQLite locks on it
        path.touch(mode=0o600)
    if path.stat().st_mode & 0o077:
        path.chmod(0o600)
    return path


def take_lock(path: Path, mode: int = fcntl.LOCK_EX | fcntl.LOCK_NB) -> TextIO | None:
    """The lock's open file, or None if it is taken. It is freed when the file closes or the process dies."""
    file = private_file(path).open("r+", encoding="utf-8")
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
def scratch(home: Path) -> Iterator[Path]:
    """A private folder for copies of the store. It is on the store's disk, as /tmp may be memory."""
    sweep_scratch(home)
    with wait_for_lock(home / "scratch.lock", fcntl.LOCK_SH):
        (home / "scratch").mkdir(mode=0o700, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=home / "scratch") as folder:
            yield Path(folder)


def sweep_scratch(home: Path) -> None:
    """Remove the copies that killed processes left, unless a live one is at work there."""
    if lock := take_lock(home / "scratch.lock"):
        with lock:
            shutil.rmtree(home / "scratch", ignore_errors=True)


def read_note(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except FileNotFoundError:
        return ""


def log_fault(home: Path, where: str, error: BaseException) -> None:
    """Log the kind of error and its frames. Its message is left out, as it may quote a student."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    handler = RotatingFileHandler(home / LOG, maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    handler.emit(logging.makeLogRecord({"msg": f"{where}: {type(error).__name__}\n{frames}"}))
    handler.close()
    if (home / LOG).exists():
        private_file(home / LOG)
