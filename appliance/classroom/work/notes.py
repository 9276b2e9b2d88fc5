"""What a student keeps beside their attempts at a lesson, in a record of its kind's design.

Each change is also logged among the `edits`, so that merging two copies of a box keeps what was written on both.
"""

import json
from itertools import groupby
from typing import Any

from appliance.classroom.kind import kind_named
from appliance.classroom.work.drafts import merge_drafts
from appliance.store import lineage
from appliance.store.codec import decode, encode
from appliance.store.database import Store

_RECORD = "reflections/"  # and then the lesson's uid
_OWN = "(student_id, lesson_id) = (?, ?)"


def read_notes(store: Store, student_id: int, lesson_id: int) -> Any:
    kind = kind_named(store.value("SELECT kind FROM lessons WHERE id = ?", lesson_id))
    return decode(_stored(store, student_id, lesson_id), kind.notes)


def write_notes(store: Store, student_id: int, lesson_id: int, notes: object) -> None:
    with store.transaction():
        if (was := _stored(store, student_id, lesson_id)) == (detail := encode(notes)):
            return
        record = _RECORD + store.value("SELECT uid FROM lessons WHERE id = ?", lesson_id)
        store.log_edit({"record": record, "field": "detail", "student_id": student_id}, was, detail)
        sql = "INSERT OR IGNORE INTO reflections (student_id, lesson_id, detail) VALUES (?, ?, '{}')"
        store.run(sql, student_id, lesson_id)
        store.revise("reflections", {"student_id": student_id, "lesson_id": lesson_id}, detail=detail)


def join_diverged_notes(store: Store) -> None:
    """After a merge. Where copies changed one student's notes apart, every change is made again, in one order."""
    rows = store.rows(
        """SELECT student_id, lessons.id, edits.uid, follows, was, value FROM lessons
           JOIN edits ON record = ? || lessons.uid ORDER BY student_id, lessons.id, number, time, edits.uid""",
        _RECORD,
    )
    for pair, group in groupby(rows, lambda row: row[:2]):
        if len(lineage.latest(edits := list(group))) > 1:
            notes = json.loads(edits[0]["was"])
            for edit in edits:
                notes = _join(json.loads(edit["was"]), notes, json.loads(edit["value"]))
            store.run(f"UPDATE reflections SET detail = ? WHERE {_OWN}", encode(notes), *pair)


def _join(base: Any, ours: Any, theirs: Any) -> Any:
    """Both began as `base`. What one changed outlasts its removal by the other."""
    if ours == base:
        return theirs
    if theirs in (base, ours):
        return ours
    if isinstance(ours, dict) and isinstance(theirs, dict):
        joined = {key: _join((base or {}).get(key), ours.get(key), theirs.get(key)) for key in ours | theirs}
        return {key: value for key, value in joined.items() if value is not None}
    if isinstance(ours, str) and isinstance(theirs, str):
        return merge_drafts(base or "", ours, theirs)
    return ours if theirs is None else theirs


def _stored(store: Store, student_id: int, lesson_id: int) -> str:
    return store.value(f"SELECT detail FROM reflections WHERE {_OWN}", student_id, lesson_id) or "{}"
