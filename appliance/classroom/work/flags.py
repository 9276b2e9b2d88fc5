"""Reasons for a teacher to look at a student's work."""

from dataclasses import dataclass
from enum import Enum

from appliance.store.database import Store


class Reason(str, Enum):
    """The most pressing first."""

    LANGUAGE = "language"
    HELP = "help"
    UNSCORED = "unscored"
    STUCK = "stuck"
    UNSURE = "unsure"  # the model gave no level


@dataclass(frozen=True)
class Flag:
    id: int
    reason: Reason
    note: str
    student_id: int
    student: str
    lesson_id: int
    lesson: str
    attempt_id: int | None


def raise_flag(
    store: Store, reason: Reason, student_id: int, lesson_id: int, attempt_id: int | None = None, note: str = ""
) -> None:
    """Asking again rewrites the request that is waiting, so that nobody can flood the teacher's list."""
    where = {"student_id": student_id, "lesson_id": lesson_id, "reason": reason.value, "done": False}
    sql = "SELECT 1 FROM flags WHERE (student_id, lesson_id, reason, done) = (?, ?, ?, ?)"
    if store.row(sql, *where.values()):
        store.revise("flags", where, attempt_id=attempt_id, note=note)
    else:
        store.insert("flags", **where, attempt_id=attempt_id, note=note)


def lower_flags(store: Store, student_id: int, lesson_id: int, *reasons: Reason) -> None:
    for reason in reasons:
        store.revise("flags", {"student_id": student_id, "lesson_id": lesson_id, "reason": reason.value}, done=True)
