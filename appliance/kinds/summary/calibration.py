"""Teachers' marks on a lesson's summaries: how well the model agrees, and which summaries to mark next."""

from dataclasses import dataclass

from appliance.classroom.lessons.library import Library
from appliance.classroom.work.attempts import Attempt, Outcome
from appliance.classroom.work.review import Review
from appliance.errors import PrecisError
from appliance.kinds.summary.insights import latest_attempts
from appliance.kinds.summary.settings import SummarySettings
from appliance.store.database import Store
from appliance.summary.scoring.calibration import ERROR_SPREAD, Judgement, fit_offset

MARKS_USED = 100  # the latest
NEAR_THE_MARK = ERROR_SPREAD / 2  # about one in three of these is on the wrong side
GRADES = (-2.0, 4.0)


@dataclass(frozen=True)
class Agreement:
    marked: int
    agreed: int  # on passing or revising, by the result that the student was given
    offset: float  # now added to Content


@dataclass(frozen=True)
class Unchecked:
    attempt: Attempt
    distance: float  # of its Content from the pass mark


def agreement(store: Store, lesson_id: int) -> Agreement:
    """Each student counts once. A summary that a filter caught says nothing of how Content is scaled."""
    rows = store.rows(
        """SELECT max(results.id), score - json_extract(detail, '$.offset'), grade, teacher_outcome, model_outcome,
               json_extract(settings, '$.rules.pass_mark')
           FROM results JOIN versions ON versions.id = version_id
           WHERE results.id IN (SELECT attempt_id FROM marks) AND results.lesson_id = ? AND teacher_outcome NOT NULL
               AND score NOT NULL AND json_array_length(detail, '$.rejected') = 0
           GROUP BY student_id ORDER BY 1 DESC LIMIT ?""",
        lesson_id,
        MARKS_USED,
    )
    judgements = [
        Judgement.of_verdict(score, verdict == Outcome.PASSED, pass_mark)
        if grade is None
        else Judgement.of_grade(score, grade)
        for _, score, grade, verdict, _, pass_mark in rows
    ]
    agreed = sum(row["teacher_outcome"] == row["model_outcome"] for row in rows)
    return Agreement(len(rows), agreed, fit_offset(judgements))


def to_check(store: Store, class_id: int, lesson_id: int) -> list[Unchecked]:
    """Each student's latest summary that has a score and no mark, the nearest to the pass mark first."""
    scored = [
        (attempt, attempt.analysis.score)
        for attempt in latest_attempts(store, class_id, lesson_id)
        if attempt.analysis and attempt.analysis.score is not None and not attempt.mark.outcome
    ]
    marks = {version: _pass_mark(store, version) for version in {attempt.version_id for attempt, _ in scored}}
    unchecked = (Unchecked(attempt, abs(score - marks[attempt.version_id])) for attempt, score in scored)
    return sorted(unchecked, key=lambda one: one.distance)


def give_content(store: Store, review: Review, attempt: Attempt, content: float) -> None:
    if not GRADES[0] <= content <= GRADES[1]:
        raise PrecisError(f"Content is a score from {GRADES[0]:g} to {GRADES[1]:g}, not {content:g}.")
    passed = content >= _pass_mark(store, attempt.version_id)
    review.grade(attempt.id, content, Outcome.PASSED if passed else Outcome.REVISE)


def _pass_mark(store: Store, version_id: int) -> float:
    return SummarySettings.of(Library(store).version(version_id)).rules.pass_mark
