"""The one SQLite file that seats and the worker share."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from appliance.errors import PrecisError
from appliance.store import lineage
from appliance.store.checksums import COVERED, checksum
from appliance.store.home import BACKUPS, DAMAGE_NOTE, STORE, default_home, private_file
from appliance.store.live_copy import copy_store
from appliance.store.migrations import migrate

BUSY_SECONDS = 20
# The tables whose edits are kept field by field, so that a merge loses none. Other tables count theirs in `revision`.
LOGGED = ("boxes", "students", "classes", "lessons")
_TURN_SECONDS = 0.01
# The rollback journal, as older SQLite can lose commits in WAL mode. EXTRA is FULL plus a sync of the folder, without
# which a power cut can undo the last commit. Deleted rows are overwritten, so that erasing a student erases them.
_PRAGMAS = ("foreign_keys = ON", "synchronous = EXTRA", "secure_delete = ON")


class StoreError(PrecisError):
    """The store cannot be read or written just now."""


class DamagedStoreError(StoreError):
    """The file is no longer a sound database."""


class ReplacedStoreError(StoreError):
    """A backup has been restored since this process opened the store."""


class Store:
    """Plain SQL in, rows out. Users' values are always parameters. Each thread has its own connection."""

    def __init__(self, home: Path | None = None) -> None:
        self.home = home or default_home()
        self.path = self.home / STORE
        self._thread = threading.local()
        with translate_store_errors(self.path):
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            private_file(self.path)
            if not self.value("PRAGMA user_version") and any((self.home / BACKUPS).glob("auto-*")):
                raise _note_damage(self.path, "it is empty, though this box has held work")
            migrate(self.connection, self.path)
        self.box: str = self.value("SELECT uid FROM this_box")
        self._era: int = self.value("SELECT era FROM this_box")

    @property
    def is_replaced(self) -> bool:
        """If so, forget all that was read from it, and open a new Store."""
        return bool(self.value("SELECT era FROM this_box") != self._era)

    @property
    def connection(self) -> sqlite3.Connection:
        if not hasattr(self._thread, "connection"):
            opened = sqlite3.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None)
            opened.row_factory = sqlite3.Row
            for pragma in _PRAGMAS:
                opened.execute(f"PRAGMA {pragma}")
            self._thread.connection = opened
        connection: sqlite3.Connection = self._thread.connection
        return connection

    def rows(self, sql: str, *values: Any) -> list[sqlite3.Row]:
        """Run any statement. All rows are read at once, as an open cursor would hold up every writer."""
        with translate_store_errors(self.path):
            return self.connection.execute(sql, values).fetchall()

    def row(self, sql: str, *values: Any) -> sqlite3.Row | None:
        return next(iter(self.rows(sql, *values)), None)

    def value(self, sql: str, *values: Any) -> Any:
        row = self.row(sql, *values)
        return row[0] if row else None

    def run(self, sql: str, *values: Any) -> None:
        self.rows(sql, *values)

    def insert(self, table: str, **fields: Any) -> int:
        if table in COVERED:
            fields["checksum"] = checksum(fields.get(column) for column in COVERED[table])
        sql = f"INSERT INTO {table} ({', '.join(fields)}) VALUES ({', '.join('?' * len(fields))})"
        with self.transaction():
            self.run(sql, *fields.values())
            return int(self.value("SELECT last_insert_rowid()"))

    def append(self, table: str, history: dict[str, Any], **fields: Any) -> int:
        """Add the next numbered row to the history that those columns name. Call it in a transaction."""
        number = self.value(f"SELECT max(number) FROM {table} WHERE {_matching(history)}", *history.values())
        return self.insert(table, **history, number=(number or 0) + 1, **fields)

    def follows(self, table: str, history: dict[str, Any]) -> str:
        """The `follows` of the next row of that history."""
        sql = f"SELECT uid, follows FROM {table} WHERE {_matching(history)}"
        return lineage.follows(self.rows(sql, *history.values()))

    def revise(self, table: str, where: dict[str, Any], **fields: Any) -> None:
        """Edit the rows that would change, and record the edit, so that a merge can tell which copy is later."""
        changes = [f"{column} = ?" for column in fields] + ["revision = revision + 1"] * (table not in LOGGED)
        changing = f"WHERE {_matching(where)} AND NOT ({_matching(fields)})"
        values = (*where.values(), *fields.values())
        with self.transaction():
            if table in LOGGED:
                for row in self.rows(f"SELECT * FROM {table} {changing}", *values):
                    self._log_edits(table, row, fields)
            self.run(f"UPDATE {table} SET {', '.join(changes)} {changing}", *fields.values(), *values)

    def _log_edits(self, table: str, row: sqlite3.Row, fields: dict[str, Any]) -> None:
        for field, value in fields.items():
            if value != row[field] and not field.endswith("_key"):  # a key is worked out from its name
                history = {"record": f"{table}/{row['uid']}", "field": field}
                self.append(
                    "edits",
                    history,
                    student_id=row["id"] if table == "students" else None,
                    time=int(time.time()),
                    follows=self.follows("edits", history),
                    was=row[field],
                    value=value,
                )

    def rebuild_if_needed(self) -> None:
        """`secure_delete` misses the copies of a row that moving it between pages has left behind."""
        if self.value("SELECT needs_rebuilding FROM this_box"):
            erasures = self.value("SELECT count(*) FROM erasures")
            self.run("VACUUM")
            self.run("UPDATE this_box SET needs_rebuilding = (SELECT count(*) FROM erasures) != ?", erasures)

    def link(self, table: str, active: bool, **pair: int) -> None:
        """Make or end an enrolment or an assignment. An ended one stays, or a merge would bring it back."""
        if active:
            self.run(f"INSERT OR IGNORE INTO {table} ({', '.join(pair)}) VALUES (?, ?)", *pair.values())
        self.revise(table, pair, active=active)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. It takes the write lock first, so what it reads stays true. Inner ones join the outer."""
        if self.connection.in_transaction:
            yield
            return
        self._begin()
        try:
            if self.is_replaced:
                raise ReplacedStoreError("A backup has just been restored. Sign in again.")
            yield
            self.run("COMMIT")
        finally:
            self.connection.rollback()

    def _begin(self) -> None:
        """SQLite's own waits grow to 0.1 s. When a class hands in, the last would sleep for seconds by a free lock."""
        deadline = time.monotonic() + BUSY_SECONDS
        self.run("PRAGMA busy_timeout = 0")
        try:
            with translate_store_errors(self.path):
                while True:
                    try:
                        self.connection.execute("BEGIN IMMEDIATE")
                        return
                    except sqlite3.OperationalError as error:
                        if "locked" not in str(error) or time.monotonic() > deadline:
                            raise
                    time.sleep(_TURN_SECONDS)
        finally:
            self.run(f"PRAGMA busy_timeout = {1000 * BUSY_SECONDS}")

    def stamp(self) -> tuple[int, int]:
        """Differs from this thread's last one if anything has been written since."""
        return self.value("PRAGMA data_version"), self.connection.total_changes

    def snapshot(self, folder: Path) -> "Store":
        """A checked copy as of one moment, for long reads, which on the store itself would hold up every writer."""
        with translate_store_errors(self.path):
            if fault := copy_store(self.connection, self.path, private_file(folder / STORE)):
                raise _note_damage(self.path, fault)
        return Store(folder)

    def close(self) -> None:
        """Close this thread's connection."""
        if connection := vars(self._thread).pop("connection", None):
            connection.close()


@contextmanager
def translate_store_errors(path: Path) -> Iterator[None]:
    """Put what goes wrong with that store into plain words."""
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        raise StoreError(
            f"Cannot use {path}: {getattr(error, 'strerror', error)}. Saved work is safe. "
            "Check that the disk has room and that this user may write there, then try again."
        ) from error
    except sqlite3.DatabaseError as error:
        if type(error) is not sqlite3.DatabaseError:  # its subclasses are faults of the program
            raise
        raise _note_damage(path, error) from error


def _note_damage(path: Path, cause: object) -> DamagedStoreError:
    """Whichever process finds it, every seat then offers a backup."""
    with suppress(OSError):
        private_file(path.with_name(DAMAGE_NOTE))
    return DamagedStoreError(
        f"{path} is damaged ({cause}). The file has been kept as it is. "
        "Restore a backup: the sign-in screen offers the last good one, and so does: precis restore --last"
    )


def _matching(columns: dict[str, Any]) -> str:
    return " AND ".join(f"{column} IS ?" for column in columns)
