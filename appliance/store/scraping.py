"""Copying the rows that SQLite can still reach in a damaged file into a new one."""

import os
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from appliance.store import migrations
from appliance.store.database import as_text
from appliance.store.faults import FILE_FAULTS

_PAGE = 4096
# As in sqlite.org/fileformat.html: the journal's mode, UTF-8, no free pages, and a length that is taken from the file.
_HEADER = struct.pack(">16sH6B9I40x", b"SQLite format 3", _PAGE, 1, 1, 0, 64, 32, 32, 0, 0, 0, 0, 1, 4, 0, 0, 1)
_MOST_MISSES = 20_000  # ids that are tried past the last one found


def scrape(damaged: Path, target: Path) -> None:
    """`damaged` must be a copy, as it is patched. The target has the schema that it seems to have had."""
    with damaged.open("r+b") as file:
        file.write(_HEADER)
        file.truncate(-(-file.seek(0, os.SEEK_END) // _PAGE) * _PAGE)
    with closing(_opened(damaged)) as source:
        names = {name for row in _scan(source, "SELECT name, tbl_name FROM sqlite_master") for name in row}
    version = max(range(len(migrations.SCRIPTS), 0, -1), key=lambda one: -len(names ^ migrations.schema_of(one).keys()))
    version = version if names else len(migrations.SCRIPTS)
    with closing(sqlite3.connect(target)) as copy:
        migrations.create_schema(copy, version)
        sql = "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '*sqlite_*'"
        tables = dict(copy.execute(sql))
        _redefine(damaged, tables)
        with closing(_opened(damaged)) as source, copy:
            for table in tables:
                columns = copy.execute(f"PRAGMA table_info({table})").fetchall()
                keys = [column[1] for column in sorted(columns, key=lambda column: column[5]) if column[5]]
                copy.execute(f"DELETE FROM {table}")
                insert = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(columns))})"
                copy.executemany(insert, (row for row in _rows(source, table, keys) if len(row) == len(columns)))


def _opened(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None)
    connection.text_factory = as_text
    connection.execute("PRAGMA writable_schema = ON")  # which also passes over definitions that do not parse
    return connection


def _redefine(damaged: Path, tables: dict[str, str]) -> None:
    with closing(_opened(damaged)) as source, suppress(*FILE_FAULTS):
        for table, sql in tables.items():
            source.execute(
                """UPDATE sqlite_master SET type = 'table', name = ?1, tbl_name = ?1, sql = ?2
                   WHERE name = ?1 OR (type = 'table' AND tbl_name = ?1)""",
                (table, sql),
            )


def _rows(source: sqlite3.Connection, table: str, keys: list[str]) -> Iterator[Any]:
    """A scan stops at the first bad page. Rows beyond it are asked for one by one, or from the other end."""
    last = 0
    try:
        for row in source.execute(f"SELECT * FROM {table} NOT INDEXED"):
            last += 1
            yield row
    except FILE_FAULTS:
        if keys != ["id"]:
            yield from _scan(source, f"SELECT * FROM {table} ORDER BY {' DESC, '.join(keys or ['1'])} DESC")
            return
        wanted = 0
        while (wanted := wanted + 1) < last + _MOST_MISSES:
            for row in _scan(source, f"SELECT * FROM {table} WHERE id = {wanted}"):
                last = wanted
                yield row


def _scan(source: sqlite3.Connection, sql: str) -> Iterator[Any]:
    with suppress(*FILE_FAULTS):
        yield from source.execute(sql)
