"""Brings a store up to this release's schema. A migration is the next numbered file in `schema/`."""

import re
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from appliance.errors import PrecisError
from appliance.store.home import BACKUPS, private_file, wait_for_lock

if TYPE_CHECKING:
    from sqlite_utils import Database

SCRIPTS = sorted(Path(__file__).with_name("schema").glob("*.sql"))
_MOST_VERSIONS = 255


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


def create_schema(connection: sqlite3.Connection, version: int) -> None:
    scripts = "".join(script.read_text(encoding="utf-8") for script in SCRIPTS[:version])
    connection.executescript(f"BEGIN; {scripts}\nPRAGMA user_version = {version}; COMMIT")


def definitions(connection: sqlite3.Connection) -> dict[str, str]:
    """Of tables, views and triggers, by name; without the layout, in which releases of SQLite may differ."""
    rows = connection.execute("SELECT name, sql FROM sqlite_master WHERE type != 'index' AND name NOT GLOB '*sqlite_*'")
    return {name: re.sub(r'--.*|["\s]', "", str(sql)) for name, sql in rows}


def schema_of(version: int) -> dict[str, str]:
    return _schema_from(tuple(SCRIPTS[:version]))


def has_its_schema(connection: sqlite3.Connection) -> bool:
    [(version,)] = connection.execute("PRAGMA user_version")
    return schema_of(version).items() <= definitions(connection).items()


@cache
def _schema_from(scripts: tuple[Path, ...]) -> dict[str, str]:
    with closing(sqlite3.connect(":memory:")) as model:
        create_schema(model, len(scripts))
        return definitions(model)


def _checked_version(connection: sqlite3.Connection, path: Path) -> int:
    [(version,)] = connection.execute("PRAGMA user_version").fetchall()
    if not 0 <= version <= _MOST_VERSIONS:
        raise sqlite3.DatabaseError("No release has that schema.")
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
