"""What goes wrong with a store, in plain words. SQLite's own words for damage are left out, as they quote rows."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from appliance.errors import PrecisError
from appliance.store.disk import disk_fault
from appliance.store.home import DAMAGE_NOTE, STORE, private_file
from appliance.store.migrations import has_its_schema

# All that reading a damaged file can raise. Even SQLite's message may not be UTF-8, and a length may be absurd.
FILE_FAULTS = (sqlite3.Error, UnicodeDecodeError, MemoryError)
_PASSING = ("database is locked", "database or disk is full", "disk I/O error", "unable to open")


class StoreError(PrecisError):
    """The store cannot be read or written just now."""


class DamagedStoreError(StoreError):
    """The file is no longer a sound database, or a record in it does not read."""


class ReplacedStoreError(StoreError):
    """A backup has been restored since this process opened the store."""


@contextmanager
def translate_store_errors(home: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, UnicodeDecodeError) as error:
        if _is_damage(error, home):
            raise note_damage(home) from None
        if not isinstance(error, OSError | sqlite3.OperationalError):
            raise  # a fault of the program
        raise StoreError(
            disk_fault(home)
            or f"Cannot use {home / STORE}: {getattr(error, 'strerror', error)}. Saved work is safe. "
            "Check that the disk has room and that this user may write there, then try again."
        ) from error


def note_damage(home: Path, state: str = "is damaged") -> DamagedStoreError:
    """Whichever process finds it, every seat then offers a backup."""
    with suppress(OSError):
        private_file(home / DAMAGE_NOTE)
    return DamagedStoreError(
        f"{home / STORE} {state}. The file has been kept as it is. Restore a backup, which also rescues later work. "
        "The sign-in screen offers the last good one, and so does: precis restore --last"
    )


def _is_damage(error: Exception, home: Path) -> bool:
    if isinstance(error, OSError) or str(error).startswith(_PASSING):
        return False
    if "readonly" in str(error):  # as the file's header can claim to be
        return not disk_fault(home) and os.access(home / STORE, os.W_OK)
    if type(error) in (sqlite3.DatabaseError, UnicodeDecodeError) or "JSON" in str(error) or "UTF-8" in str(error):
        return True
    try:
        with closing(sqlite3.connect(f"{(home / STORE).absolute().as_uri()}?mode=ro", uri=True, timeout=1)) as file:
            return not has_its_schema(file)
    except FILE_FAULTS as again:
        return not str(again).startswith(_PASSING)
