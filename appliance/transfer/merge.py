"""Gathering other boxes' backups into this store. The result does not depend on their order, or on repeats."""

import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from appliance.classroom.box import Box
from appliance.classroom.people.known_names import known_digests, remember_digests
from appliance.classroom.people.roster import apply_erasures
from appliance.errors import PrecisError
from appliance.store.database import Store
from appliance.store.disk import require_room
from appliance.transfer import archive
from appliance.transfer.conflicts import reconcile
from appliance.transfer.copies import unpacked
from appliance.transfer.drives import list_folder
from appliance.transfer.local_backups import LocalBackups

# Each table that travels, parents first, with the columns that name a record in every store.
KEYS = {
    "boxes": ("uid",),
    "students": ("uid",),
    "classes": ("uid",),
    "lessons": ("uid",),
    "texts": ("digest",),
    "attachments": ("digest",),
    "versions": ("uid",),
    "examples": ("uid",),
    "enrolments": ("class_id", "student_id"),
    "assignments": ("class_id", "lesson_id"),
    "reflections": ("student_id", "lesson_id"),
    "attempts": ("uid",),
    "analyses": ("uid",),
    "marks": ("uid",),
    "messages": ("uid",),
    "home_comments": ("uid",),
    "edits": ("uid",),
    "flags": ("uid",),
}
_PARENTS = {
    "student_id": "students",
    "class_id": "classes",
    "lesson_id": "lessons",
    "text_id": "texts",
    "version_id": "versions",
    "attempt_id": "attempts",
}
_LOCAL_COLUMNS = ("id", "secret_hash")
_CACHE_KIB = 100_000  # random uids land all over their indexes


@dataclass(frozen=True)
class Merged:
    box: str
    students: int  # new to this store
    attempts: int
    erased: int
    conflicts: int  # that wait for a teacher, from this merge or an earlier one

    @property
    def summary(self) -> str:
        erased = f" Students erased, as on their own box: {self.erased:,}." if self.erased else ""
        conflicts = f" Conflicts between copies, on the teachers' list: {self.conflicts:,}." if self.conflicts else ""
        return f"New students: {self.students:,}. New attempts: {self.attempts:,}.{erased}{conflicts}"


def checked_backups(places: Iterable[Path]) -> list[Path]:
    """Those files, and the backups in those folders. A bad one is refused before any is merged."""
    paths, suffix = [], archive.SUFFIXES[archive.BACKUP]
    for place in places:
        if not place.is_dir():
            paths.append(place)
        elif inside := [item.path for item in list_folder(place, [suffix]) if not item.is_folder]:
            paths += inside
        else:
            raise PrecisError(f"{place} has no backup in it. Choose a folder with {suffix} files.")
    for path in paths:
        archive.verify(path, archive.BACKUP)
    return paths


def merge(store: Store, path: Path, passphrase: str = "") -> Merged:
    """All of the archive, or none of it."""
    backups = LocalBackups(store.home)
    with unpacked(path, store.home, passphrase) as incoming:
        require_room(store.home, 2 * incoming.path.stat().st_size)
        try:
            merged = _merge_store(store, incoming, backups.erased())
        except sqlite3.IntegrityError as error:
            raise PrecisError(f"{path} does not hold a sound Précis store. Use another backup.") from error
    backups.scrub(store)
    return merged


def bring_back(restored: Store, rescued: Store) -> Merged:
    """Add what a damaged store gained after the backup. Where a record differs with no edit, the damage did that."""
    merged = _merge_store(restored, rescued, wins_ties=True)
    with restored.transaction():
        for *uids, text in rescued.rows(
            """SELECT students.uid, lessons.uid, text FROM drafts
               JOIN students ON students.id = student_id JOIN lessons ON lessons.id = lesson_id"""
        ):
            restored.run(
                """INSERT INTO drafts (student_id, lesson_id, text) SELECT students.id, lessons.id, ?3
                   FROM students, lessons WHERE (students.uid, lessons.uid) = (?1, ?2)
                   ON CONFLICT (student_id, lesson_id) DO UPDATE SET text = ?3""",
                *(*uids, text),
            )
    return merged


def _merge_store(store: Store, incoming: Store, erased_here: Iterable[str] = (), *, wins_ties: bool = False) -> Merged:
    """In one commit. With `wins_ties`, `incoming` changes a record only by an edit that it can show."""
    erasures = {*(row[0] for row in incoming.rows("SELECT student_uid FROM erasures")), *erased_here}
    usual_cache = store.value("PRAGMA cache_size")
    store.run(f"PRAGMA cache_size = -{_CACHE_KIB}")
    store.run("ATTACH ? AS incoming", str(incoming.path))
    try:
        with store.transaction():
            erased = apply_erasures(store, erasures)
            remember_digests(store, known_digests(incoming))
            added, conflicts = _gather(store, wins_ties)
    finally:
        store.run("DETACH incoming")
        store.run(f"PRAGMA cache_size = {usual_cache}")
    return Merged(Box(incoming).name, added["students"], added["attempts"], erased, conflicts)


def _gather(store: Store, wins_ties: bool) -> tuple[dict[str, int], int]:
    """Returns how many rows each table with ids gained, and how many conflicts there are."""
    counted = ("students", "attempts", "analyses", "marks")
    last = {table: store.value(f"SELECT coalesce(max(id), 0) FROM main.{table}") for table in counted}
    for table, key in KEYS.items():
        _copy(store, table, key, wins_ties)
        if table in _PARENTS.values():
            store.run(f"CREATE TEMP TABLE {table}_ids (theirs INTEGER PRIMARY KEY, ours INTEGER)")
            store.run(
                f"""INSERT INTO {table}_ids SELECT theirs.id, ours.id
                    FROM incoming.{table} AS theirs CROSS JOIN main.{table} AS ours USING ({key[0]})"""
            )
    store.run(  # this box's own students, from another copy of it, keep their PINs
        """UPDATE main.students AS ours SET secret_hash = theirs.secret_hash FROM incoming.students AS theirs
           WHERE theirs.uid = ours.uid AND ours.box = ? AND ours.secret_hash IS NULL AND theirs.secret_hash NOT NULL""",
        store.box,
    )
    store.run(  # or a report made straight after the merge would lack spelling
        """UPDATE main.proofreadings AS here SET notes = there.notes
           FROM attempts_ids AS ids CROSS JOIN incoming.proofreadings AS there ON there.attempt_id = ids.theirs
           WHERE here.attempt_id = ids.ours AND here.notes IS NULL AND there.notes != 'null'"""
    )
    conflicts = reconcile(store)
    _update_queue(store, last["analyses"])
    _update_progress(store, last)
    for table in _PARENTS.values():
        store.run(f"DROP TABLE temp.{table}_ids")
    added = {table: store.value(f"SELECT count(*) FROM main.{table} WHERE id > ?", last[table]) for table in counted}
    return added, conflicts


def _copy(store: Store, table: str, key: Sequence[str], wins_ties: bool) -> None:
    """Add the records that are new, with our ids for theirs. An erased student has no id, so their rows drop out."""
    columns = [row["name"] for row in store.rows(f"PRAGMA main.table_info({table})")]
    order = "ORDER BY theirs.id" if "id" in columns else ""
    columns = [column for column in columns if column not in _LOCAL_COLUMNS]
    values = {column: _ours(column) if column in _PARENTS else f"theirs.{column}" for column in columns}
    wanted = [f"(theirs.{column} IS NULL OR {values[column]} IS NOT NULL)" for column in columns if column in _PARENTS]
    if table == "students":
        wanted.append("theirs.uid NOT IN (SELECT student_uid FROM main.erasures)")
    update = _keep_later(columns, key, wins_ties) if "revision" in columns else "NOTHING"
    store.run(
        f"""INSERT INTO main.{table} AS ours ({", ".join(columns)})
            SELECT {", ".join(values.values())} FROM incoming.{table} AS theirs
            WHERE {" AND ".join(wanted) or "TRUE"} {order}
            ON CONFLICT ({", ".join(key)}) DO {update}"""
    )


def _ours(column: str) -> str:
    return f"(SELECT ids.ours FROM {_PARENTS[column]}_ids AS ids WHERE ids.theirs = theirs.{column})"


def _keep_later(columns: Sequence[str], key: Sequence[str], wins_ties: bool) -> str:
    """The higher revision wins. A restore can make two tie, and then their values decide, the same way everywhere."""
    edited = sorted((column for column in columns if column not in key), key=lambda column: column != "revision")

    def rank(copy: str) -> str:
        return ", ".join(
            f"coalesce((SELECT uid FROM main.{_PARENTS[column]} WHERE id = {copy}.{column}), '')"
            if column in _PARENTS
            else f"{copy}.{column}"
            for column in (["revision"] if wins_ties else edited)
        )

    changes = ", ".join(f"{column} = excluded.{column}" for column in edited)
    return f"UPDATE SET {changes} WHERE ({rank('excluded')}) > ({rank('ours')})"


def _update_queue(store: Store, last_analysis: int) -> None:
    """What waits there, to be scored or scored again, waits here too, unless some copy has scored it since."""
    sql = "DELETE FROM main.queue WHERE attempt_id IN (SELECT attempt_id FROM main.analyses WHERE id > ?)"
    store.run(sql, last_analysis)
    store.run(
        """INSERT OR IGNORE INTO main.queue (attempt_id)
           SELECT ours FROM incoming.queue JOIN attempts_ids ON theirs = attempt_id
           WHERE (SELECT count(*) FROM main.analyses WHERE attempt_id = ours)
               = (SELECT count(*) FROM incoming.analyses WHERE attempt_id = theirs)"""
    )


def _update_progress(store: Store, last: dict[str, int]) -> None:
    """Work brings its result with it, so that no flag is raised twice. That is stale if we know more than it did."""
    store.run(
        """INSERT OR REPLACE INTO main.progress
           SELECT student.ours, lesson.ours, theirs.state, theirs.attempts, theirs.counted, theirs.best, theirs.percent,
               theirs.stale OR ours.state NOT NULL OR lesson.ours NOT IN (
                   SELECT here.id FROM main.current_lessons AS here
                   JOIN incoming.current_lessons AS there USING (uid, tries)
                   JOIN main.versions AS a ON a.id = here.version_id
                   JOIN incoming.versions AS b ON b.id = there.version_id AND b.uid = a.uid)
           FROM incoming.progress AS theirs
           JOIN students_ids AS student ON student.theirs = theirs.student_id
           JOIN lessons_ids AS lesson ON lesson.theirs = theirs.lesson_id
           LEFT JOIN main.progress AS ours ON (ours.student_id, ours.lesson_id) = (student.ours, lesson.ours)
           WHERE ours.state IS NULL OR (student.ours, lesson.ours) IN (
               SELECT student_id, lesson_id FROM main.attempts WHERE id IN (
                   SELECT id FROM main.attempts WHERE id > ?1
                   UNION ALL SELECT attempt_id FROM main.analyses WHERE id > ?2
                   UNION ALL SELECT attempt_id FROM main.marks WHERE id > ?3))""",
        *(last[table] for table in ("attempts", "analyses", "marks")),
    )
