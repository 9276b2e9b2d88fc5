"""A teacher looks at the work: who is stuck, what waits for them, and their own marks."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from appliance.classroom.box import Box
from appliance.classroom.lessons.library import Lesson, select_lessons
from appliance.classroom.names import clean_note
from appliance.classroom.work.attempts import Attempt, Outcome, enqueue, history, select_attempts
from appliance.classroom.work.flags import Flag, Reason, lower_flags
from appliance.classroom.work.progress import Progress, State, refresh_progress
from appliance.errors import PrecisError
from appliance.store.database import Store

# The students of class ?1. A past class keeps those who have since left.
MEMBERS = """SELECT student_id FROM enrolments JOIN students ON students.id = student_id
             JOIN classes ON classes.id = class_id
             WHERE class_id = ?1 AND active AND (classes.archived OR NOT students.archived)"""
_WAITING_FLAGS = "FROM flags JOIN students ON students.id = student_id WHERE NOT done AND NOT students.archived"
_ANSWERED = (Reason.HELP, Reason.STUCK, Reason.UNSCORED)  # flagged language stays until it is dismissed


@dataclass(frozen=True)
class GridRow:
    id: int
    name: str
    flagged: frozenset[int]  # lessons in which something waits for the teacher


@dataclass(frozen=True)
class Grid:
    lessons: list[Lesson]
    students: list[GridRow]


class Review:
    def __init__(self, store: Store, teacher: str) -> None:
        self._store = store
        self._teacher = teacher

    def grid(self, class_id: int) -> Grid:
        """The frame of the grid. Ask `progress` for the rows that are in sight."""
        where = "NOT archived AND id IN (SELECT lesson_id FROM assignments WHERE class_id = ? AND active)"
        rows = self._store.rows(
            f"""SELECT id, name, (SELECT group_concat(lesson_id) FROM flags WHERE student_id = students.id AND NOT done)
                FROM students WHERE id IN ({MEMBERS}) ORDER BY name_key, id""",
            class_id,
        )
        students = [GridRow(row[0], row[1], frozenset(map(int, row[2].split(",") if row[2] else ()))) for row in rows]
        return Grid(select_lessons(self._store, where, class_id), students)

    def progress(self, student_id: int) -> dict[int, Progress]:
        """By lesson, for those that the student has begun."""
        sql = "SELECT lesson_id, state, attempts, honest FROM progress WHERE student_id = ?"
        return {row[0]: Progress(State(row[1]), row[2], row[3]) for row in self._store.rows(sql, student_id)}

    def attempts(self, student_id: int, lesson_id: int) -> list[Attempt]:
        return history(self._store, student_id, lesson_id)

    def draft(self, student_id: int, lesson_id: int) -> str:
        sql = "SELECT text FROM drafts WHERE (student_id, lesson_id) = (?, ?)"
        return self._store.value(sql, student_id, lesson_id) or ""

    def flag_count(self) -> int:
        return int(self._store.value(f"SELECT count(*) {_WAITING_FLAGS}"))

    def flags(self, student_id: int | None = None) -> list[Flag]:
        """What waits for a teacher: the most pressing kind first, and then the oldest."""
        rows = self._store.rows(
            f"""SELECT flags.id, reason, note, student_id, students.name, lesson_id,
                (SELECT title FROM lessons WHERE id = lesson_id), attempt_id
                {_WAITING_FLAGS} AND (?1 IS NULL OR student_id = ?1) ORDER BY flags.id""",
            student_id,
        )
        return [Flag(row[0], reason, *row[2:]) for reason in Reason for row in rows if row[1] == reason.value]

    def dismiss(self, flag_id: int) -> None:
        self._store.revise("flags", {"id": flag_id}, done=True)

    def override(self, attempt_id: int, outcome: Outcome | None) -> None:
        """Set the teacher's mark, or with None leave it to the model again."""
        self._mark(attempt_id, _ANSWERED, outcome=outcome, grade=None)

    def grade(self, attempt_id: int, grade: float | None, outcome: Outcome | None) -> None:
        """Set the teacher's own score, with what it means for progress. None for both leaves it to the model again."""
        with self._store.transaction():
            self._mark(attempt_id, (Reason.UNSCORED,), grade=grade, outcome=outcome)  # a plea for help still waits
            self._store.revise("flags", {"attempt_id": attempt_id, "reason": Reason.UNSURE.value}, done=True)

    def comment(self, attempt_id: int, comment: str) -> None:
        self._mark(attempt_id, _ANSWERED, comment=clean_note(comment))

    def release(self, attempt_id: int) -> None:
        """Have an attempt scored although a filter rejected it, or although scoring it failed."""
        with self._store.transaction():
            attempt = self._attempt(attempt_id)
            if not can_release(attempt):
                raise PrecisError("Only an attempt that was rejected, or could not be scored, can be released.")
            enqueue(self._store, attempt_id)
            self._mark(attempt_id, _ANSWERED, released=True)

    def _attempt(self, attempt_id: int) -> Attempt:
        for attempt in select_attempts(self._store, "id = ?", attempt_id):
            return attempt
        raise PrecisError("That attempt is gone: its student has been erased.")

    def _mark(self, attempt_id: int, settles: Sequence[Reason], **changes: Any) -> None:
        with self._store.transaction():
            attempt = self._attempt(attempt_id)
            mark = asdict(replace(attempt.mark, teacher=self._teacher, **changes))
            self._store.append("marks", {"attempt_id": attempt_id}, time=Box(self._store).note_time(), **mark)
            refresh_progress(self._store, attempt.student_id, attempt.lesson_id)
            lower_flags(self._store, attempt.student_id, attempt.lesson_id, *settles)


def can_release(attempt: Attempt) -> bool:
    unscored = (Outcome.REJECTED, Outcome.FAILED)
    return not attempt.waiting and attempt.analysis is not None and attempt.analysis.outcome in unscored
