"""Results, kept in a table for speed. Whatever changes one refreshes it, or marks it stale."""

from dataclasses import astuple

from appliance.classroom.box import Box
from appliance.classroom.records import Outcome, Reason
from appliance.classroom.work.attempts import enqueue, find_attempt, history
from appliance.classroom.work.flags import lower_flags, raise_flag
from appliance.classroom.work.results import Result, State, result_of
from appliance.store.database import Store

_BATCH = 100  # stale rows in one commit, for which a hand-in may have to wait
_STUCK_NOTES = {State.MOVED_ON: "Went on without passing", State.STUCK: "Attempts are rejected or hardly change"}


def progress_of(store: Store, student_id: int) -> dict[int, Result]:
    """By lesson, for those that the student has begun."""
    sql = """SELECT lesson_id, tries, stale, state, attempts, counted, best, percent
             FROM progress JOIN lessons ON id = lesson_id WHERE student_id = ?"""
    return {
        lesson_id: result_of(history(store, student_id, lesson_id), tries) if stale else Result(State(state), *rest)
        for lesson_id, tries, stale, state, *rest in store.rows(sql, student_id)
    }


def add_attempt(store: Store, student_id: int, lesson_id: int, version_id: int, text: str) -> int:
    with store.transaction():
        work = {"student_id": student_id, "lesson_id": lesson_id}
        attempt_id = store.append("attempts", work, version_id=version_id, time=Box(store).note_time(), text=text)
        enqueue(store, attempt_id)
        refresh_progress(store, student_id, lesson_id)
    return attempt_id


def refresh_progress(store: Store, student_id: int, lesson_id: int) -> None:
    """Call it in the transaction that adds an attempt, an analysis or a mark."""
    attempts = history(store, student_id, lesson_id)
    now = result_of(attempts, store.value("SELECT tries FROM lessons WHERE id = ?", lesson_id))
    before = store.value("SELECT state FROM progress WHERE (student_id, lesson_id) = (?, ?)", student_id, lesson_id)
    store.run("INSERT OR REPLACE INTO progress VALUES (?, ?, ?, ?, ?, ?, ?, 0)", student_id, lesson_id, *astuple(now))
    sql = "SELECT attempt_id FROM flags WHERE (student_id, lesson_id, reason) = (?, ?, ?) AND NOT done"
    unsure = store.value(sql, student_id, lesson_id, Reason.UNSURE.value)
    if any(attempt.id == unsure and attempt.ruling for attempt in attempts):
        lower_flags(store, student_id, lesson_id, Reason.UNSURE)
    if now.state != before:
        if note := _STUCK_NOTES.get(now.state):
            raise_flag(store, Reason.STUCK, student_id, lesson_id, attempts[-1].id, note)
        else:
            lower_flags(store, student_id, lesson_id, Reason.STUCK)


def flag_if_held_back(store: Store, attempt_id: int) -> None:
    """For a new attempt that the box passes. One word can mend what a teacher sent back, and only they can tell."""
    if (attempt := find_attempt(store, attempt_id)) and not attempt.mark.judges and attempt.outcome is Outcome.REVISE:
        note = "Changed a word or two since your mark, which still holds"
        raise_flag(store, Reason.RECHECK, attempt.student_id, attempt.lesson_id, attempt_id, note)


def refresh_stale(store: Store) -> bool:
    """Refresh a batch. False if there was none."""
    sql = f"SELECT student_id, lesson_id FROM progress WHERE stale LIMIT {_BATCH}"
    if not store.row(sql):
        return False
    with store.transaction():
        for pair in store.rows(sql):
            refresh_progress(store, *pair)
    return True
