"""Reading attempts. They are read a history at a time, as one attempt's worth can hang on another's mark."""

import sqlite3
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from appliance.classroom.kind import kind_named, read_settings
from appliance.classroom.records import Analysis, Attempt, Comment, Mark, Outcome
from appliance.classroom.work.marks import ACTS, mark_of
from appliance.classroom.work.results import judge
from appliance.store.codec import decode
from appliance.store.database import Store
from appliance.store.faults import note_damage

_UNMARKED = Mark()
_NONE = "[]"
_ATTEMPTS = f"""SELECT student_id, lesson_id, id, version_id, time, text, waiting,
    (SELECT kind FROM lessons WHERE id = lesson_id),
    (SELECT settings FROM versions WHERE id = version_id),
    (SELECT settings FROM versions WHERE lesson_id = results.lesson_id ORDER BY number DESC, uid DESC LIMIT 1),
    pack, model_outcome, score, CAST(detail AS BLOB),
    (SELECT {ACTS} FROM marks WHERE attempt_id = results.id),
    (SELECT json_group_array(json_array(json_array(number, time, uid), teacher, text))
     FROM messages WHERE attempt_id = results.id AND teacher != '')
    FROM results"""


def histories(store: Store, where: str, *values: Any) -> Iterator[list[Attempt]]:
    """Each is one student's attempts at one lesson, oldest first. `where` names only `student_id` and `lesson_id`."""
    rows = store.rows(f"{_ATTEMPTS} WHERE {where} ORDER BY student_id, lesson_id, number, time, uid", *values)
    for _, group in groupby(rows, lambda row: row[:2]):
        attempts = [_readable(store, row, number) for number, row in enumerate(group, 1)]
        judge(attempts)
        yield attempts


def history(store: Store, student_id: int, lesson_id: int) -> list[Attempt]:
    return next(histories(store, "student_id = ? AND lesson_id = ?", student_id, lesson_id), [])


def find_attempt(store: Store, attempt_id: int) -> Attempt | None:
    """None if its student has been erased."""
    pair = store.row("SELECT student_id, lesson_id FROM attempts WHERE id = ?", attempt_id)
    return next((one for one in history(store, *pair) if one.id == attempt_id), None) if pair else None


def marked_attempts(store: Store, lesson_id: int) -> list[Attempt]:
    """Those that a teacher has judged, in the order of their marks' times."""
    where = """lesson_id = ?1 AND student_id IN (
        SELECT student_id FROM marks CROSS JOIN attempts ON attempts.id = attempt_id WHERE lesson_id = ?1)"""
    marked = (one for attempts in histories(store, where, lesson_id) for one in attempts if one.mark.judges)
    return sorted(marked, key=lambda one: (one.mark.order[1], one.mark.order))


def enqueue(store: Store, attempt_id: int) -> None:
    store.run("INSERT OR REPLACE INTO queue (attempt_id) VALUES (?)", attempt_id)


def _readable(store: Store, row: sqlite3.Row, number: int) -> Attempt:
    """One bad record must not keep a student or a teacher from the rest."""
    try:
        return _attempt(row, number)
    except ValueError:
        note_damage(store.home)
        return _attempt((*row[:10], "", Outcome.FAILED, None, None, *row[14:]), number)


def _attempt(row: Sequence[Any] | sqlite3.Row, number: int) -> Attempt:
    student_id, lesson_id, attempt_id, version_id, time, text, waiting, name, then, now = row[:10]
    pack, outcome, score, stored, acts, comments = row[10:]
    kind = kind_named(name)
    detail = decode(stored, kind.detail) if outcome and outcome != Outcome.FAILED else None
    return Attempt(
        *(attempt_id, student_id, lesson_id, version_id, number, time, text, bool(waiting)),
        settings=read_settings(name, then),
        settings_now=read_settings(name, now),
        analysis=Analysis(pack, Outcome(outcome), score, detail) if outcome else None,
        mark=_UNMARKED if acts == _NONE else mark_of(acts, kind),
        comments=() if comments == _NONE else sorted(decode(comments, list[Comment]), key=lambda one: one.order),
        feedback=detail.feedback if detail else (),
    )
