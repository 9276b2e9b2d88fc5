"""A whole store into an archive, and out of one."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from appliance.classroom.box import Box
from appliance.errors import PrecisError
from appliance.store.database import Store
from appliance.store.home import STORE, scratch
from appliance.store.migrations import SCRIPTS
from appliance.store.saving import dated_name, deliver
from appliance.transfer import archive
from appliance.transfer.archive import BACKUP, SUFFIXES
from appliance.transfer.locks import box_secret, teachers_keys

_CONTENTS = "SELECT type, name FROM sqlite_master WHERE type != 'index' AND name NOT GLOB 'sqlite_*'"


def back_up(store: Store, folder: Path, passphrase: str = "", *, readable: bool = False) -> Path:
    """Encrypted with the passphrase; or else, unless it is to be `readable`, for the box's teachers."""
    archive.check_passphrase(passphrase)
    with deliver(folder) as delivery, snapshot(store) as copy:
        name = Box(copy).name
        copy.rebuild_if_needed()
        keys = {} if readable or passphrase else teachers_keys(copy, store.home)
        delivery.write(archive.pack(copy.path, archive.new_label(BACKUP, name), passphrase, keys))
        return delivery.finish(dated_name("backup", name), SUFFIXES[BACKUP])


def describe_encryption(path: Path) -> str:
    label = archive.read_label(path, BACKUP)
    if label.salt:
        return "The backup is encrypted. Without its passphrase, nobody can restore it."
    if label.locks:
        return "The backup is encrypted. On another box, any teacher's present password or recovery code opens it."
    return "The backup is not encrypted: whoever has it can read all of the students' work."


def has_data(store: Store) -> bool:
    return any(store.row(f"SELECT 1 FROM {table}") for table in ("teachers", "students", "lessons"))


@contextmanager
def snapshot(store: Store) -> Iterator[Store]:
    with scratch(store.home, store.path.stat().st_size) as folder, closing(store.snapshot(folder)) as copy:
        yield copy


@contextmanager
def unpacked(path: Path, home: Path, passphrase: str = "") -> Iterator[Store]:
    """The archive's store as a checked copy, with this release's schema."""
    with scratch(home, archive.read_label(path, BACKUP).size) as folder:
        archive.unpack(path, BACKUP, folder / STORE, passphrase, box_secret(home))
        _check(folder / STORE, path)
        with closing(Store(folder)) as store:
            yield store


def _check(database: Path, source: Path) -> None:
    with closing(sqlite3.connect(database)) as found, closing(sqlite3.connect(":memory:")) as model:
        try:
            [(version,)] = found.execute("PRAGMA user_version")
            if version > len(SCRIPTS):
                raise PrecisError(f"{source} was made by a newer release of Précis. Install that release to open it.")
            for script in SCRIPTS[:version]:
                model.executescript(script.read_text(encoding="utf-8"))
            is_sound = (
                set(found.execute(_CONTENTS)) - {("table", "_sqlite_migrations")} == set(model.execute(_CONTENTS))
                and found.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
                and found.execute("SELECT count(*) FROM this_box").fetchall() == [(1,)]
            )
        except sqlite3.DatabaseError:
            is_sound = False
    if not is_sound:
        raise PrecisError(f"{source} does not hold a sound Précis store. Use another backup.")
