"""A sound store, made of all that can still be read in a damaged one."""

import hashlib
import json
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from appliance.store.checksums import COVERED
from appliance.store.database import Store
from appliance.store.faults import FILE_FAULTS, DamagedStoreError
from appliance.store.home import STORE, private_file, scratch
from appliance.store.migrations import SCRIPTS
from appliance.store.scraping import scrape
from appliance.transfer.soundness import tables, unreadable

_UNCHANGING = (*COVERED, "home_comments", "texts", "attachments")
_DERIVED = ("preparations", "learnt", "trials")
# The backup's rows of these may have been removed since.
_NOT_FILLED = ("teachers", "drafts", "queue", "progress", "displays", "unfinished", *_DERIVED)
_LOST_TEXT = json.dumps([["The text of this lesson was lost when the store was damaged.", 0]])
_KEEP = "UPDATE {} SET checksum = NULL"
# What is tried in turn before a row is given up, where that would lose someone's words or all the work on a lesson.
_REMEDIES = (
    {"lessons": "DELETE FROM {}"},  # first, as the backup's copy tells how to read the rest
    {
        "attempts": _KEEP,
        "messages": _KEEP,
        "versions": _KEEP,
        "texts": "UPDATE OR IGNORE {} SET digest = sha256(blocks)",
    },
    {
        "attempts": "UPDATE {} SET time = 0",
        "boxes": "UPDATE {} SET bands = json_array()",
        "versions": "UPDATE {} SET settings = json_object()",
        "texts": f"UPDATE OR IGNORE {{}} SET blocks = '{_LOST_TEXT}', digest = sha256('{_LOST_TEXT}')",
    },
)


@contextmanager
def salvaged(damaged: Path, home: Path, backup: Store | None = None) -> Iterator[Store]:
    """An earlier `backup` of the same store fills the gaps, so that new work keeps its student and its lesson."""
    with scratch(home, 3 * damaged.stat().st_size) as folder:
        try:
            _copy(damaged, private_file(folder / "damaged.db"))
            scrape(folder / "damaged.db", private_file(folder / STORE))
            _mend(folder, backup)
        except (*FILE_FAULTS, DamagedStoreError):
            raise DamagedStoreError(f"Nothing can be rescued from {damaged}. Restore a backup.") from None
        with closing(Store(folder)) as store:
            yield store


def _mend(folder: Path, backup: Store | None) -> None:
    with closing(sqlite3.connect(folder / STORE, isolation_level=None)) as connection:
        connection.row_factory = sqlite3.Row
        connection.execute("PRAGMA synchronous = OFF")
        if connection.execute("PRAGMA user_version").fetchone()[0] < len(SCRIPTS):
            _make_whole(connection)
            Store(folder).close()  # which migrates it, after which its ids may differ from the backup's
            backup = None
        _mend_rows(connection, has_backup=backup is not None and _attach_if_earlier_copy(connection, backup))
        _make_whole(connection)
        _work_out_the_rest(connection)


def _copy(damaged: Path, target: Path) -> None:
    """Through SQLite if it can, so that the copy is of one moment."""
    try:
        with closing(sqlite3.connect(damaged)) as source, closing(sqlite3.connect(target)) as copy:
            source.backup(copy)
    except FILE_FAULTS:
        shutil.copyfile(damaged, target)


def _attach_if_earlier_copy(connection: sqlite3.Connection, backup: Store) -> bool:
    """The ids of the two must mean the same, which a restore between them would have ended."""
    connection.execute("ATTACH ? AS backup", [str(backup.path)])
    same = "SELECT ours.era = theirs.era FROM main.this_box AS ours, backup.this_box AS theirs"
    unlike = " UNION ALL ".join(
        f"SELECT 1 FROM main.{table} AS ours JOIN backup.{table} AS theirs USING (id) WHERE ours.uid != theirs.uid"
        for table in ("students", "classes", "lessons", "versions", "attempts")
    )
    return bool(connection.execute(f"SELECT coalesce(({same}), FALSE) OR NOT EXISTS ({unlike})").fetchone()[0])


def _fill_gaps(connection: sqlite3.Connection) -> None:
    connection.execute("DELETE FROM main.this_box")
    for table in (table for table in tables(connection) if table not in _NOT_FILLED):
        way = "REPLACE" if table in _UNCHANGING else "IGNORE"
        connection.execute(f"INSERT OR {way} INTO main.{table} SELECT * FROM backup.{table}")
    for table in ("students", "classes", "lessons"):
        connection.execute(
            f"""UPDATE OR IGNORE main.{table} AS ours SET uid = theirs.uid, box = theirs.box
                FROM backup.{table} AS theirs WHERE theirs.id = ours.id"""
        )


def _mend_rows(connection: sqlite3.Connection, has_backup: bool) -> None:
    connection.create_function("sha256", 1, lambda text: hashlib.sha256(str(text).encode()).hexdigest())
    triggers = connection.execute("SELECT name, sql FROM main.sqlite_master WHERE type = 'trigger'").fetchall()
    connection.executescript("".join(f"DROP TRIGGER main.{name};" for name, _ in triggers))
    if has_backup:
        _fill_gaps(connection)
    bad = list(unreadable(connection, trusts_checksums=False))
    for remedies in (*_REMEDIES, dict.fromkeys(tables(connection), "DELETE FROM {}")):
        if treated := [(table, row) for table, row in bad if table in remedies]:
            for table, row in treated:
                keys = [column[1] for column in connection.execute(f"PRAGMA table_info({table})") if column[5]]
                where = " AND ".join(f"{key} IS ?" for key in keys) or "TRUE"
                connection.execute(f"{remedies[table].format(table)} WHERE {where}", [row[key] for key in keys])
            if has_backup:
                _fill_gaps(connection)
            bad = list(unreadable(connection, trusts_checksums=False))
    connection.executescript("".join(f"{sql};" for _, sql in triggers))


def _make_whole(connection: sqlite3.Connection) -> None:
    """Give it a box, and drop each row that refers to one that is lost."""
    connection.executescript(
        """INSERT OR IGNORE INTO boxes (uid, name) SELECT box, 'Classroom' FROM students;
           INSERT INTO boxes (name) SELECT 'Classroom' WHERE NOT EXISTS (SELECT 1 FROM boxes);
           DELETE FROM this_box WHERE uid NOT IN (SELECT uid FROM boxes) OR rowid > (SELECT min(rowid) FROM this_box);
           INSERT INTO this_box (uid) SELECT uid FROM boxes WHERE NOT EXISTS (SELECT 1 FROM this_box) LIMIT 1"""
    )
    while broken := {(row[0], row[3]) for row in connection.execute("PRAGMA main.foreign_key_check")}:
        for table, number in broken:
            key = next(key for key in connection.execute(f"PRAGMA foreign_key_list({table})") if key["id"] == number)
            parents = f"SELECT {'uid' if key['table'] == 'boxes' else 'id'} FROM {key['table']}"
            connection.execute(f"DELETE FROM {table} WHERE {key['from']} NOT NULL AND {key['from']} NOT IN ({parents})")


def _work_out_the_rest(connection: sqlite3.Connection) -> None:
    connection.executescript(
        "".join(f"DELETE FROM {table};" for table in _DERIVED)
        + """INSERT OR IGNORE INTO queue (attempt_id)
             SELECT id FROM attempts WHERE id NOT IN (SELECT attempt_id FROM analyses);
             INSERT OR IGNORE INTO progress (student_id, lesson_id, state, attempts, counted)
             SELECT DISTINCT student_id, lesson_id, 'writing', 0, 0 FROM attempts;
             INSERT OR IGNORE INTO proofreadings (attempt_id) SELECT id FROM attempts;
             UPDATE progress SET stale = 1"""
    )
