"""The one SQLite file that seats and the worker share."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from appliance.store import lineage
from appliance.store.checksums import COVERED, checksum
from appliance.store.disk import disk_fault
from appliance.store.faults import (
    DamagedStoreError,
    ReplacedStoreError,
    StoreError,
    note_damage,
    translate_store_errors,
)
from appliance.store.home import BACKUPS, STORE, default_home, private_file, stand_in_for
from appliance.store.live_copy import copy_store
from appliance.store.migrations import migrate

BUSY_SECONDS = 20
# The tables whose edits are kept field by field, so that a merge loses none. Other tables count theirs in `revision`.
LOGGED = ("boxes", "students", "classes", "lessons")
_TURN_SECONDS = 0.01
# The rollback journal, as older SQLite can lose commits in WAL mode. EXTRA is FULL plus a sync of the folder, without
# which a power cut can undo the last commit. Deleted rows are overwritten, so that erasing a student erases them.
_PRAGMAS = ("foreign_keys = ON", "synchronous = EXTRA", "secure_delete = ON")


class Store:
    """Plain SQL in, rows out. Users' values are always parameters. Each thread has its own connection."""

    def __init__(self, home: Path | None = None) -> None:
        self.home = home or default_home()
        self.path = self.home / STORE
        self._thread = threading.local()
        self._is_stand_in = False
        try:
            self._open()
        except StoreError as error:
            if isinstance(error, DamagedStoreError) or not (disk_fault(self.home) and self.path.exists()):
                raise
            self.close()
            with translate_store_errors(self.home):
                self.path, self._is_stand_in = Store(stand_in_for(self.path)).path, True
        box = self.row("SELECT uid, era FROM this_box")
        if not box:
            raise note_damage(self.home)
        self.box: str = box["uid"]
        self._era: int = box["era"]

    def _open(self) -> None:
        with translate_store_errors(self.home):
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            private_file(self.path)
            if not self.value("PRAGMA user_version") and any((self.home / BACKUPS).glob("auto-*")):
                raise note_damage(self.home, "is empty, though this box has held work")
            migrate(self.connection, self.path)

    @property
    def is_replaced(self) -> bool:
        """If so, forget all that was read from it, and open a new Store."""
        if self._is_stand_in:
            return not disk_fault(self.home)
        return bool(self.value("SELECT era FROM this_box") != self._era)

    @property
    def connection(self) -> sqlite3.Connection:
        if not hasattr(self._thread, "connection"):
            opened = sqlite3.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None)
            opened.row_factory = sqlite3.Row
            for pragma in (*_PRAGMAS, f"query_only = {self._is_stand_in}"):
                opened.execute(f"PRAGMA {pragma}")
            self._thread.connection = opened
        connection: sqlite3.Connection = self._thread.connection
        return connection

    def rows(self, sql: str, *values: Any) -> list[sqlite3.Row]:
        """Run any statement. All rows are read at once, as an open cursor would hold up every writer."""
        with translate_store_errors(self.home):
            try:
                return self.connection.execute(sql, values).fetchall()
            except sqlite3.OperationalError as error:
                if not (str(error).startswith("Could not decode") and sql.startswith("SELECT")):
                    raise
            note_damage(self.home)  # and carry on, so that one bad letter does not hold up the rest
            self.connection.text_factory = as_text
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
                student_id = row["id"] if table == "students" else None
                history = {"record": f"{table}/{row['uid']}", "field": field, "student_id": student_id}
                self.log_edit(history, row[field], value)

    def log_edit(self, history: dict[str, Any], was: Any, value: Any) -> None:
        follows = self.follows("edits", history)
        self.append("edits", history, time=int(time.time()), follows=follows, was=was, value=value)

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
            with translate_store_errors(self.home):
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

    def copy_to(self, folder: Path) -> None:
        with translate_store_errors(self.home):
            copy_store(self.connection, self.path, private_file(folder / STORE))

    def close(self) -> None:
        """Close this thread's connection."""
        if connection := vars(self._thread).pop("connection", None):
            connection.close()


def as_text(stored: bytes) -> str:
    return stored.decode(errors="replace")


def _matching(columns: dict[str, Any]) -> str:
    return " AND ".join(f"{column} IS ?" for column in columns)
