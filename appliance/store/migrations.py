"""Brings a store up to this release's schema. A migration is the next numbered file in `schema/`."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from appliance.errors import PrecisError
from appliance.store.home import BACKUPS, private_file, wait_for_lock

if TYPE_CHECKING:
    from sqlite_utils import Database

SCRIPTS = sorted(Path(__file__).with_name("schema").glob("*.sql"))


def migrate(connection: sqlite3.Connection, path: Path) -> None:
    if _checked_version(connection, path) == len(SCRIPTS):
        return
    # sqlite-utils imports numpy, which a seat has no room for, so it loads only when there is work for it.
    from sqlite_utils import Database, Migrations

    with wait_for_lock(path.with_name("migration.lock")):
        migrations = Migrations("classroom")
        found = _checked_version(connection, path)
        for version in range(found, len(SCRIPTS)):

            @migrations(name=SCRIPTS[version].stem)
            def run_script(database: "Database", version: int = version) -> None:
                database.executescript(SCRIPTS[version].read_text(encoding="utf-8"))
                database.execute(f"PRAGMA user_version = {version + 1}")

            if found:  # a new store has nothing to keep
                _back_up(connection, path.parent / BACKUPS / f"before-schema-{version + 1}.db")
            migrations.apply(Database(connection, recursive_triggers=False, execute_plugins=False))


def _checked_version(connection: sqlite3.Connection, path: Path) -> int:
    [(version,)] = connection.execute("PRAGMA user_version").fetchall()
    if version > len(SCRIPTS):
        raise PrecisError(
            f"{path} was written by a newer release of Précis (schema {version}; this one knows {len(SCRIPTS)}). "
            "It has not been changed. Install the newer release to open it."
        )
    return int(version)


def _back_up(connection: sqlite3.Connection, target: Path) -> None:
    target.parent.mkdir(mode=0o700, exist_ok=True)
    unfinished = target.with_suffix(".part")
    unfinished.unlink(missing_ok=True)
    with closing(sqlite3.connect(private_file(unfinished))) as copy:
        connection.backup(copy)
    unfinished.replace(target)
