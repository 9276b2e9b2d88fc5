"""Whether every record of a store reads. It is asked of copies, as it takes too long to hold up a class for."""

import hashlib
import re
import sqlite3
from collections.abc import Callable, Iterator
from typing import Any

from appliance.classroom.kind import kind_named, read_settings
from appliance.classroom.records import Act, Outcome, Reason
from appliance.classroom.work.proofreading import Notes
from appliance.classroom.work.results import State
from appliance.errors import PrecisError
from appliance.store.checksums import COVERED, checksum
from appliance.store.codec import decode
from appliance.store.database import Store
from appliance.store.faults import FILE_FAULTS
from appliance.store.migrations import has_its_schema
from appliance.text.document import Document

_STORED_AS = {"INTEGER": "'integer'", "REAL": "'real'", "TEXT": "'text'", "BLOB": "'blob'"}
_LAST_TIME = 2**34  # in the 26th century
_KEY = re.compile(r"\$argon2id\$v=19\$m=\d+,t=\d,p=\d\$[\w+/]{22}\$[\w+/]{43}", re.ASCII)
_OF_LESSON = "(SELECT kind FROM lessons WHERE id = lesson_id)"
_OF_ATTEMPT = "(SELECT kind FROM attempts JOIN lessons ON lessons.id = lesson_id WHERE attempts.id = attempt_id)"
_KIND = {"versions": _OF_LESSON, "reflections": _OF_LESSON, "analyses": _OF_ATTEMPT, "marks": _OF_ATTEMPT}
_MISPLACED = """SELECT attempts.id FROM attempts JOIN versions ON versions.id = version_id
                WHERE versions.lesson_id != attempts.lesson_id"""


def is_sound(store: Store) -> bool:
    connection = store.connection
    try:
        connection.executescript("BEGIN; UPDATE this_box SET era = era; ROLLBACK")  # a header can say read-only
        return (
            has_its_schema(connection)
            and connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
            and not connection.execute("PRAGMA foreign_key_check").fetchone()
            and connection.execute("SELECT count(*) FROM this_box").fetchone()[0] == 1
            and not any(unreadable(connection))
        )
    except FILE_FAULTS:
        return False


def unreadable(connection: sqlite3.Connection, *, trusts_checksums: bool = True) -> Iterator[tuple[str, sqlite3.Row]]:
    """The table and the row of each record that Précis could not use."""
    for table in tables(connection):
        columns = connection.execute(f"PRAGMA table_info({table})").fetchall()
        types = (f"typeof({c[1]}) IN ('null', {_STORED_AS[c[2]]})" for c in columns if c[2] in _STORED_AS)
        times = (f"{c[1]} BETWEEN 0 AND {_LAST_TIME}" for c in columns if c[1].endswith("time"))
        well_formed, kind = " AND ".join([*types, *times]), _KIND.get(table, "NULL")
        if trusts_checksums and table in COVERED:
            kind = f"iif(checksum IS NULL, {kind}, NULL)"
        covered, read = COVERED.get(table, ()), _READERS.get(table)
        chosen = ", ".join((well_formed, "checksum" if covered else "NULL", *covered, f"{kind} AS its_kind", "*"))
        values = slice(2, 2 + len(covered))
        for row in connection.execute(f"SELECT {chosen} FROM {table}"):
            is_checked = row[1] is not None
            if (
                not row[0]
                or (is_checked and row[1] != checksum(row[values]))
                or (read and not (is_checked and trusts_checksums) and not _reads(read, row))
            ):
                yield table, row
    yield from (("attempts", row) for row in connection.execute(_MISPLACED))


def tables(connection: sqlite3.Connection) -> list[str]:
    sql = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '*sqlite_*'"
    return [row[0] for row in connection.execute(sql)]


def _reads(read: Callable[[sqlite3.Row], object], row: sqlite3.Row) -> bool:
    try:
        return read(row) is not False
    except (ValueError, TypeError, LookupError, RecursionError, PrecisError):
        return False


def _analysis(row: sqlite3.Row) -> object:
    return Outcome(row["outcome"]) is Outcome.FAILED or decode(row["detail"], kind_named(row["its_kind"]).detail)


def _mark(row: sqlite3.Row) -> object:
    detail = row["detail"] == "null" or decode(row["detail"], kind_named(row["its_kind"]).mark_detail)
    return (Act(row["act"]) is Act.GRADE) == (row["grade"] is not None) and detail


def _text(row: sqlite3.Row) -> object:
    is_unchanged = hashlib.sha256(row["blocks"].encode()).hexdigest() == row["digest"]
    return is_unchanged and Document.from_rows("", decode(row["blocks"], list))


def _teacher(row: sqlite3.Row) -> object:
    keys = (row[column] for column in ("secret_hash", "recovery_hash", "password_key", "code_key"))
    return all(key is None or _KEY.fullmatch(key) for key in keys)


# Each raises, or returns False, for a row that does not read.
_READERS: dict[str, Callable[[sqlite3.Row], object]] = {
    "boxes": lambda row: decode(row["bands"], tuple[tuple[str, int], ...]),
    "teachers": _teacher,
    "students": lambda row: len(bytes.fromhex(row["uid"])) == 16,
    "lessons": lambda row: kind_named(row["kind"]),
    "texts": _text,
    "attachments": lambda row: hashlib.sha256(row["content"]).hexdigest() == row["digest"],
    "versions": lambda row: read_settings(row["its_kind"], row["settings"]),
    "reflections": lambda row: decode(row["detail"], kind_named(row["its_kind"]).notes),
    "analyses": _analysis,
    "marks": _mark,
    "proofreadings": lambda row: row["notes"] in (None, "null") or decode(row["notes"], Notes),
    "flags": lambda row: Reason(row["reason"]),
    "progress": lambda row: State(row["state"]),
    "preparations": lambda row: decode(row["detail"], Any),
    "learnt": lambda row: decode(row["detail"], Any),
}
