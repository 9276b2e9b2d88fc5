"""What a student handed in, with what the model and the teacher made of it."""

import json
import sqlite3
from dataclasses import dataclass
from enum import Enum
from typing import Any

from appliance.store.database import Store


class Outcome(str, Enum):
    """What an attempt means for the student's progress, whatever the kind of assignment."""

    PASSED = "passed"
    REVISE = "revise"
    REJECTED = "rejected"
    FAILED = "failed"  # the box could not analyse it, which is no fault of the student's


@dataclass(frozen=True)
class Analysis:
    pack: str
    outcome: Outcome
    score: float | None  # a summary's Content or an answer's level; an essay has none
    # JSON of the kind's own design. Reports read `feedback`, a list of sentences, and each `phrase` in `missing`.
    detail: dict[str, Any]


@dataclass(frozen=True)
class Mark:
    teacher: str = ""
    outcome: Outcome | None = None  # None leaves it to the model
    released: bool = False  # to be scored although a filter rejects it
    comment: str = ""
    grade: float | None = None  # on the scale of the analysis's score, which it outranks


@dataclass(frozen=True)
class Attempt:
    id: int
    student_id: int
    lesson_id: int
    version_id: int
    number: int
    time: int
    text: str
    waiting: bool
    analysis: Analysis | None
    mark: Mark

    @property
    def outcome(self) -> Outcome | None:
        """The teacher's word outranks the model's. None while it waits for the worker."""
        return self.mark.outcome or (self.analysis.outcome if self.analysis and not self.waiting else None)


def select_attempts(store: Store, where: str, *values: Any) -> list[Attempt]:
    return [_attempt(row) for row in store.rows(f"SELECT * FROM results WHERE {where} ORDER BY number, id", *values)]


def history(store: Store, student_id: int, lesson_id: int) -> list[Attempt]:
    """Oldest first, whatever the clock said."""
    return select_attempts(store, "student_id = ? AND lesson_id = ?", student_id, lesson_id)


def enqueue(store: Store, attempt_id: int) -> None:
    store.run("INSERT OR REPLACE INTO queue (attempt_id) VALUES (?)", attempt_id)


def _attempt(row: sqlite3.Row) -> Attempt:
    analysis, mark = None, Mark()
    if row["model_outcome"]:
        analysis = Analysis(row["pack"], Outcome(row["model_outcome"]), row["score"], json.loads(row["detail"]))
    if row["teacher"]:
        outcome = Outcome(row["teacher_outcome"]) if row["teacher_outcome"] else None
        mark = Mark(row["teacher"], outcome, bool(row["released"]), row["comment"], row["grade"])
    plain = {key: row[key] for key in ("id", "student_id", "lesson_id", "version_id", "number", "time", "text")}
    return Attempt(**plain, waiting=bool(row["waiting"]), analysis=analysis, mark=mark)
