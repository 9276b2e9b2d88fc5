"""What waits for a teacher to look at it."""

from dataclasses import dataclass

from appliance.classroom.records import Reason
from appliance.store.database import Store

_WAITING = """FROM flags LEFT JOIN students ON students.id = student_id
              WHERE NOT done AND students.archived IS NOT TRUE"""


@dataclass(frozen=True)
class Flag:
    id: int
    reason: Reason
    note: str
    student_id: int | None
    student: str
    lesson_id: int | None
    lesson: str
    attempt_id: int | None


def flag_count(store: Store) -> int:
    return int(store.value(f"SELECT count(*) {_WAITING}"))


def waiting_flags(store: Store, student_id: int | None = None) -> list[Flag]:
    """The most pressing reason first, and then the oldest."""
    rows = store.rows(
        f"""SELECT flags.id, reason, note, student_id, coalesce(students.name, ''), lesson_id,
            coalesce((SELECT title FROM lessons WHERE id = lesson_id), ''), attempt_id
            {_WAITING} AND (?1 IS NULL OR student_id = ?1) ORDER BY flags.id""",
        student_id,
    )
    return [Flag(row[0], reason, *row[2:]) for reason in Reason for row in rows if row[1] == reason.value]


def raise_flag(
    store: Store,
    reason: Reason,
    student_id: int | None = None,
    lesson_id: int | None = None,
    attempt_id: int | None = None,
    note: str = "",
) -> None:
    """Asking again rewrites the request that is waiting, so that nobody can flood the teacher's list."""
    where = {"student_id": student_id, "lesson_id": lesson_id, "reason": reason.value, "done": False}
    sql = "SELECT 1 FROM flags WHERE (student_id, lesson_id, reason, done) IS (?, ?, ?, ?)"
    if store.row(sql, *where.values()):
        store.revise("flags", where, attempt_id=attempt_id, note=note)
    else:
        store.insert("flags", **where, attempt_id=attempt_id, note=note)


def lower_flags(store: Store, student_id: int, lesson_id: int, *reasons: Reason) -> None:
    for reason in reasons:
        store.revise("flags", {"student_id": student_id, "lesson_id": lesson_id, "reason": reason.value}, done=True)
