"""A student's result at one lesson, in the words of a gradebook."""

import sys
from collections.abc import Sequence

import msgspec

from appliance.classroom.kind import kind_named
from appliance.classroom.records import Attempt, Outcome
from appliance.classroom.work.attempts import histories
from appliance.classroom.work.results import best_attempt
from appliance.reports.scope import Selection
from appliance.store.database import Store

TEACHER, MODEL = "teacher", "model"
UNCHECKED = "not checked by a teacher"
CHECKED = {TEACHER: "checked by a teacher", MODEL: UNCHECKED}
NOT_STARTED = "not started"
_JUDGED = (Outcome.PASSED, Outcome.REVISE, Outcome.REJECTED)


class Entry(msgspec.Struct, frozen=True, gc=False):
    """What is kept of a student's attempts at a lesson. It is about the one that counts, and holds no writing."""

    result: str = NOT_STARTED
    mark: float | None = None
    marked_by: str = ""
    percent: int | None = None
    teacher_result: str | None = None
    teacher_mark: float | None = None
    model_result: str | None = None
    model_mark: float | None = None
    comment: str = ""
    number: int | None = None
    time: int | None = None
    missing: tuple[str, ...] = ()
    marks: tuple[float | None, ...] = ()  # of every attempt
    rubric: str = ""  # how a teacher's mark is made up
    gain: int = 0  # in percent, from the first attempt that has a result
    misread: tuple[str, ...] = ()  # the lesson's sentences, at any attempt
    since: "Entry | None" = None  # the result today, if there are attempts after the report's last day

    @classmethod
    def of(cls, attempts: Sequence[Attempt], until: float = float("inf")) -> "Entry":
        """As it stood at that time."""
        if len(so_far := [attempt for attempt in attempts if attempt.time < until]) < len(attempts):
            return msgspec.structs.replace(cls.of(so_far) if so_far else cls(), since=cls.of(attempts))
        best = best_attempt(attempts)
        kind = kind_named(best.kind)
        return cls(
            *(result_words(best), best.score, marked_by(best), best.percent),
            *(teacher_result(best), best.ruling.grade if best.ruling else None, model_result(best), best.box_score),
            *(best.comment, best.number, best.time, tuple(map(sys.intern, kind.missed(best)))),
            tuple(attempt.score for attempt in attempts),
            kind.rubric_words(best),
            (best.percent or 0) - next((one.percent or 0 for one in attempts if one.outcome in _JUDGED), 0),
            tuple(map(sys.intern, kind.misread(attempts))),
        )

    @property
    def checked(self) -> str:
        return CHECKED.get(self.marked_by, "")


NO_WORK, LEFT = Entry(), Entry("left the class")


def work_of(store: Store, student_id: int) -> dict[int, list[Attempt]]:
    """By lesson."""
    return {attempts[0].lesson_id: attempts for attempts in histories(store, "student_id = ?", student_id)}


def within(attempts: Sequence[Attempt], selection: Selection) -> list[Attempt]:
    start, end = selection.seconds
    return [attempt for attempt in attempts if start <= attempt.time < end]


def result_words(attempt: Attempt) -> str:
    return kind_named(attempt.kind).outcome_words(attempt.outcome)


def model_result(attempt: Attempt) -> str:
    return kind_named(attempt.kind).outcome_words(attempt.box_outcome)


def teacher_result(attempt: Attempt) -> str | None:
    return result_words(attempt) if attempt.ruling else None


def marked_by(attempt: Attempt) -> str:
    return TEACHER if attempt.ruling else MODEL if attempt.outcome in _JUDGED else ""


def mark_in_words(kind: str, mark: float | None) -> str:
    return "" if mark is None else kind_named(kind).score_words(mark)
