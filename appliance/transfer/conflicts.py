"""What was done differently on two copies of one box. It is worked out from the merged records alone, so the order of
merging plays no part. The later act stands meanwhile, and the teachers' list has an entry until someone settles it."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from sqlite3 import Row
from typing import Any, NamedTuple

from appliance.classroom.names import name_key
from appliance.classroom.people.roster import CLASH_SUFFIX
from appliance.classroom.records import Act, Reason
from appliance.classroom.work.notes import join_diverged_notes
from appliance.store import lineage
from appliance.store.database import LOGGED, Store

_ACTS = {Act.PASS: "passed it", Act.SEND_BACK: "sent it back", Act.GRADE: "gave it {:g}", Act.CLEAR: "took a mark back"}
_FIELDS = {  # the rest are worked out, or can only be switched on and off
    "name": "the name “{}”",
    "username": "the username {}",
    "email": "the address {}",
    "pupil_number": "the number {}",
    "bands": "the grades {}",
    "title": "the title “{}”",
    "tries": "{} tries",
    "section": "place {} in the book",
}
_LATEST_EDITS = """SELECT record, field, value FROM (
    SELECT *, row_number() OVER (PARTITION BY record, field ORDER BY number DESC, time DESC, uid DESC) AS age FROM edits
) WHERE age = 1"""


class Conflict(NamedTuple):
    between: Sequence[str]  # the uids of what conflicts
    note: str
    student_id: int | None = None
    lesson_id: int | None = None
    attempt_id: int | None = None


def reconcile(store: Store) -> int:
    """Call it in a merge's transaction. Returns how many conflicts wait for a teacher."""
    _replay_edits(store)
    join_diverged_notes(store)
    _part_usernames(store)
    found = {
        hashlib.sha256(" ".join(sorted(conflict.between)).encode()).hexdigest()[:32]: conflict
        for find in (_of_marks, _of_versions, _of_edits, _of_usernames, _of_classes)
        for conflict in find(store)
    }
    for (uid,) in store.rows("SELECT uid FROM flags WHERE reason = ? AND NOT done", Reason.CONFLICT.value):
        if uid not in found:  # another copy has settled it
            store.run("DELETE FROM flags WHERE uid = ?", uid)
    for uid, conflict in sorted(found.items()):
        store.run(
            """INSERT INTO flags (uid, reason, note, student_id, lesson_id, attempt_id) VALUES (?, ?, ?, ?, ?, ?)
               ON CONFLICT (uid) DO UPDATE SET note = excluded.note WHERE NOT done""",
            *(uid, Reason.CONFLICT.value, *conflict[1:]),
        )
    return int(store.value("SELECT count(*) FROM flags WHERE reason = ? AND NOT done", Reason.CONFLICT.value))


def _replay_edits(store: Store) -> None:
    """Each field takes its own latest edit, so a rename on one copy and an archiving on another both stand."""
    for record, field, value in store.rows(_LATEST_EDITS):
        table, uid = record.split("/")
        if table in LOGGED and field.isidentifier():  # both come from a file, and are about to be SQL
            store.run(f"UPDATE {table} SET {field} = ?1 WHERE uid = ?2 AND {field} IS NOT ?1", value, uid)
            if field == "name" and table != "boxes":
                store.run(f"UPDATE {table} SET name_key = ? WHERE uid = ?", name_key(value), uid)


def _part_usernames(store: Store) -> None:
    """Neither keeps a username that two were given, or a class list could be matched to the wrong one."""
    students = store.rows(f"SELECT id, box, username, username_key, {CLASH_SUFFIX} AS suffix FROM students")
    claims: dict[tuple[str, str], list[Row]] = {}
    for student in students:
        claims.setdefault((student["box"], name_key(_claimed(student))), []).append(student)
    for claimants in claims.values():
        for student in claimants:
            username = _claimed(student) + (student["suffix"] if len(claimants) > 1 else "")
            if (username, name_key(username)) != (student["username"], student["username_key"]):
                sql = "UPDATE students SET username = ?, username_key = ? WHERE id = ?"
                store.run(sql, username, name_key(username), student["id"])


def _claimed(student: Row) -> str:
    return str(student["username"].removesuffix(student["suffix"]))


def _of_marks(store: Store) -> Iterator[Conflict]:
    rows = store.rows(
        """SELECT student_id, lesson_id, marks.uid, follows, attempt_id, teacher, act, grade,
               attempts.number AS place, attempts.time AS handed_in, attempts.uid AS attempt
           FROM marks JOIN attempts ON attempts.id = attempt_id
           ORDER BY student_id, lesson_id, marks.number, marks.time, marks.uid"""
    )
    for (student_id, lesson_id), marks in _grouped(rows, 2):
        pairs = list(lineage.unreconciled(marks))
        known = lineage.known_to(marks) if pairs else {}
        for one, other in pairs:
            if _clash(one, other) and not any(_is_replaced(mark, marks, known) for mark in (one, other)):
                acts = (f"{mark['teacher']} {_ACTS[Act(mark['act'])].format(mark['grade'])}" for mark in (one, other))
                note = "On one copy {}; on another {}. Mark it again.".format(*acts)
                yield Conflict((one["uid"], other["uid"]), note, student_id, lesson_id, other["attempt_id"])


def _clash(one: Row, other: Row) -> bool:
    if one["act"] not in _ACTS or other["act"] not in _ACTS:  # the others give no verdict
        return False
    if one["attempt_id"] == other["attempt_id"]:
        return (one["act"], one["grade"]) != (other["act"], other["grade"])
    earlier, later = sorted((one, other), key=lambda mark: (mark["place"], mark["handed_in"], mark["attempt"]))
    return later["act"] == Act.SEND_BACK and earlier["act"] in (Act.PASS, Act.GRADE)  # which it may set aside


def _is_replaced(mark: Row, marks: Sequence[Row], known: dict[str, set[str]]) -> bool:
    same = (later for later in marks if later is not mark and later["attempt_id"] == mark["attempt_id"])
    return any(later["act"] in _ACTS and mark["uid"] in known[later["uid"]] for later in same)


def _of_versions(store: Store) -> Iterator[Conflict]:
    rows = store.rows("SELECT lesson_id, uid, follows, text_id, settings FROM versions ORDER BY lesson_id, number, uid")
    for (lesson_id,), versions in _grouped(rows, 1):
        *others, standing = lineage.latest(versions)
        for other in others:
            ours, theirs = (_flat(json.loads(version["settings"])) for version in (standing, other))
            parts = ["another text"] * (other["text_id"] != standing["text_id"])
            parts += [f"{name} {value}" for name, value in theirs.items() if value != ours.get(name, value)]
            if parts:
                note = f"It was edited on two copies. The edit that does not stand had {'; '.join(parts)[:300]}."
                yield Conflict((standing["uid"], other["uid"]), note, lesson_id=lesson_id)


def _flat(settings: dict[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in sorted(settings.items()):
        flat |= _flat(value) if isinstance(value, dict) else {name.replace("_", " "): value}
    return flat


def _of_edits(store: Store) -> Iterator[Conflict]:
    rows = store.rows(
        """SELECT record, field, uid, follows, value, student_id,
               (SELECT id FROM lessons WHERE uid = substr(record, length('lessons/') + 1)) AS lesson_id
           FROM edits ORDER BY record, field, number, time, uid"""
    )
    for (_, field), edits in _grouped(rows, 2):
        *others, standing = lineage.latest(edits)
        for other in others:
            if field in _FIELDS and other["value"] != standing["value"]:
                lost, stands = (_FIELDS[field].format(edit["value"]) for edit in (other, standing))
                note = f"One copy set {lost}, and another {stands}, which stands."
                yield Conflict((standing["uid"], other["uid"]), note, standing["student_id"], standing["lesson_id"])


def _of_usernames(store: Store) -> Iterator[Conflict]:
    sql = f"SELECT id, uid, username, {CLASH_SUFFIX} AS suffix FROM students WHERE username LIKE '%' || suffix"
    for student in store.rows(sql):
        note = f"Two copies each gave a student the username {_claimed(student)}. Give each their own, under Students."
        yield Conflict((student["uid"], _claimed(student)), note, student["id"])


def _of_classes(store: Store) -> Iterator[Conflict]:
    rows = store.rows("SELECT box, name_key, name, uid FROM classes WHERE NOT archived ORDER BY box, name_key, uid")
    for _, classes in _grouped(rows, 2):
        note = f"Two copies each made a class called {classes[0]['name']}. Rename or archive one, under Settings."
        yield Conflict([group["uid"] for group in classes], note)


def _grouped(rows: Sequence[Row], columns: int) -> Iterator[tuple[Any, list[Row]]]:
    """By their first columns. A group of one holds no conflict."""
    groups = ((key, list(group)) for key, group in groupby(rows, lambda row: row[:columns]))
    return ((key, group) for key, group in groups if len(group) > 1)
