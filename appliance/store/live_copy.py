"""Copying a store that is in use. With the rollback journal, writers wait for as long as any one read lasts."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

_STEP_PAGES = 1_000


class _OvertakenError(Exception):
    """A write has sent the copy back to its start."""


def copy_store(source: sqlite3.Connection, path: Path, target: Path) -> None:
    try:
        _copy_in_steps(source, target)
    except _OvertakenError:
        # A busy class would overtake it for ever, so it takes one step. A rehearsal with no lock first brings both
        # files into memory, and then that step never waits for a slow disk.
        unlocked = sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)
        with closing(unlocked), closing(_emptied(target)) as copy, suppress(sqlite3.DatabaseError):
            unlocked.backup(copy)
        try:
            with closing(_opened(target)) as copy:
                source.backup(copy)
        except sqlite3.DatabaseError:  # a write can tear the rehearsal's header
            with closing(_emptied(target)) as copy:
                source.backup(copy)


def _copy_in_steps(source: sqlite3.Connection, target: Path) -> None:
    copied = 0

    def watch(status: int, left: int, total: int) -> None:
        nonlocal copied
        if status == 0 and total - left <= copied:
            raise _OvertakenError
        copied = total - left

    with closing(_opened(target)) as copy:
        source.backup(copy, pages=_STEP_PAGES, progress=watch, sleep=0.01)


def _emptied(target: Path) -> sqlite3.Connection:
    target.write_bytes(b"")
    return _opened(target)


def _opened(target: Path) -> sqlite3.Connection:
    copy = sqlite3.connect(target)
    copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
    return copy
