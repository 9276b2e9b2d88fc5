"""Attempts as reports need them, and the one that counts. Lighter than `Attempt`, as a report reads them all."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import msgspec

from appliance.classroom.kind import ANSWER, ESSAY, SUMMARY
from appliance.classroom.lessons.library import Lesson, Settings, select_lessons
from appliance.classroom.work.attempts import Outcome
from appliance.reports.scope import Selection
from appliance.store.database import Store

TEACHER, MODEL = "teacher", "model"
PASSED, REVISE, REJECTED, _FAILED = (
    outcome.value for outcome in (Outcome.PASSED, Outcome.REVISE, Outcome.REJECTED, Outcome.FAILED)
)
WAITING, HANDED_IN, NOT_STARTED = "waiting", "handed in", "not started"
PASS_PERCENT, _PERCENT_PER_POINT = 50, 25


# Structs, unseen by the cycle collector: with dataclasses it took a second of every 100,000 attempts.
class _Idea(msgspec.Struct, gc=False):
    phrase: str


class Detail(msgspec.Struct, gc=False):
    """The parts of an analysis that reports read. The rest, which for an essay is large, is skipped unparsed."""

    feedback: list[str] = msgspec.field(default_factory=list)
    missing: list[_Idea] = msgspec.field(default_factory=list)
    wording: float | None = None  # the rest are a summary's
    similarity: float | None = None
    containment: float | None = None
    js_divergence: float = 1.0
    rejected: tuple[str, ...] = ()
    offset: float = 0.0  # what the teacher's calibration added to Content


_DETAIL = msgspec.json.Decoder(Detail)


class Work(msgspec.Struct, gc=False):
    lesson: Lesson
    settings: Settings  # as they were for this attempt
    number: int
    time: int
    text: str
    pack: str | None
    model_result: str
    model_mark: float | None
    teacher: str | None
    teacher_result: str | None
    teacher_mark: float | None
    comment: str
    feedback: list[str]
    missing: list[str]
    detail: Detail

    @property
    def result(self) -> str:
        return self.teacher_result or self.model_result

    @property
    def mark(self) -> float | None:
        return self.model_mark if self.teacher_mark is None else self.teacher_mark

    @property
    def marked_by(self) -> str:
        if self.teacher_result or self.teacher_mark is not None:
            return TEACHER
        return MODEL if self.model_result in (PASSED, REVISE, REJECTED) else ""

    @property
    def percent(self) -> int | None:
        """The mark from 0 to 100, for gradebooks that know no other scale. An essay has none."""
        mark = self.mark
        if self.lesson.kind == ESSAY or (mark is None and self.result != PASSED):
            return None
        if mark is None:
            percent = PASS_PERCENT
        elif self.lesson.kind == SUMMARY:
            percent = round(PASS_PERCENT + _PERCENT_PER_POINT * (mark - self.settings["rules"]["pass_mark"]))
        else:
            percent = round(100 * mark / max([1, *(level["level"] for level in self.settings["levels"])]))
        # A summary's result, and any that a teacher gave without a mark, decides which side of the pass it is on.
        if self.lesson.kind == SUMMARY or (self.teacher_result and self.teacher_mark is None):
            percent = max(percent, PASS_PERCENT) if self.result == PASSED else min(percent, PASS_PERCENT - 1)
        return min(max(percent, 0), 100)


def mark_in_words(kind: str, mark: float | None) -> str:
    return "" if mark is None else f"level {mark:g}" if kind == ANSWER else f"{mark:+.2f}"


def counted_attempt(attempts: Sequence[Work]) -> Work:
    """The latest pass that stands, a teacher's first; or else the latest attempt with a mark; or else the latest."""
    sent_back = max((work.number for work in attempts if work.teacher_result == REVISE), default=0)

    def weight(work: Work) -> tuple[bool, bool, bool]:
        by_teacher = work.teacher_result is not None
        stands = work.result == PASSED and (work.number > sent_back or (by_teacher and work.lesson.kind != ESSAY))
        is_marked = work.lesson.kind != ESSAY and (by_teacher or work.mark is not None)
        return stands, stands and by_teacher, is_marked

    return max(reversed(attempts), key=weight)


class WorkReader:
    def __init__(self, store: Store, selection: Selection) -> None:
        self._store, self._seconds = store, selection.seconds
        wanted = selection.lesson_ids
        self.lessons = {one.id: one for one in select_lessons(store) if not wanted or one.id in wanted}
        self._settings = {row[0]: json.loads(row[1]) for row in store.rows("SELECT id, settings FROM versions")}

    def of(self, student_id: int) -> dict[int, list[Work]]:
        """By lesson, oldest first."""
        found = defaultdict(list)
        for row in self._store.rows(
            """SELECT lesson_id, version_id, number, time, text, pack, model_outcome, score, waiting, teacher,
                teacher_outcome, grade, comment, CAST(coalesce(detail, '{}') AS BLOB)
                FROM results WHERE student_id = ? AND time >= ? AND time < ? ORDER BY lesson_id, number, id""",
            student_id,
            *self._seconds,
        ):
            if row[0] in self.lessons:
                found[row[0]].append(self._work(*row))
        return dict(found)

    def _work(self, lesson_id: int, version_id: int, *columns: Any) -> Work:
        number, time, text, pack, outcome, score, waiting, teacher, teacher_outcome, grade, comment, detail = columns
        lesson, detail = self.lessons[lesson_id], _DETAIL.decode(detail)
        if lesson.kind == ESSAY:
            outcome = HANDED_IN  # the box never judges an essay
        elif waiting or outcome is None:
            outcome = WAITING
        elif outcome == _FAILED:
            outcome = "not scored"
        elif lesson.kind == ANSWER and outcome == REVISE and score is None:
            outcome = "no level yet"
        return Work(
            *(lesson, self._settings[version_id], number, time, text, pack, outcome, score),
            *(teacher, teacher_outcome, grade, comment or ""),
            *(detail.feedback, [idea.phrase for idea in detail.missing], detail),
        )
