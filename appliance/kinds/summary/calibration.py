"""Teachers' marks on a lesson's summaries: how well the model agrees, and which summaries to mark next."""

from dataclasses import dataclass

from appliance.classroom.records import Attempt, Outcome
from appliance.classroom.review import Review
from appliance.classroom.work.attempts import marked_attempts
from appliance.kinds.summary.settings import assessment_of, pass_mark_of
from appliance.store.database import Store
from appliance.summary.scoring.calibration import ERROR_SPREAD, Judgement, fit_offset

MARKS_USED = 100  # the latest
NEAR_THE_MARK = ERROR_SPREAD / 2  # about one in three of these is on the wrong side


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
    latest: dict[int, tuple[Judgement, bool]] = {}
    for attempt in reversed(marked_attempts(store, lesson_id)):
        found = assessment_of(attempt)
        if found and found.content is not None and not found.rejected and len(latest) < MARKS_USED:
            score, passed = found.content - found.offset, attempt.outcome is Outcome.PASSED
            if (grade := attempt.mark.grade) is None:
                judgement = Judgement.of_verdict(score, passed, pass_mark_of(attempt))
            else:
                judgement = Judgement.of_grade(score, grade)
            latest.setdefault(attempt.student_id, (judgement, attempt.outcome is attempt.box_outcome))
    agreed = sum(agrees for _, agrees in latest.values())
    return Agreement(len(latest), agreed, fit_offset([judgement for judgement, _ in latest.values()]))


def to_check(review: Review, class_id: int, lesson_id: int) -> list[Unchecked]:
    """Each student's latest summary that has a score and no mark, the nearest to the pass mark first."""
    unchecked = (
        Unchecked(attempt, abs(attempt.score - pass_mark_of(attempt)))
        for attempt in review.latest_attempts(class_id, lesson_id)
        if attempt.score is not None and not attempt.ruling
    )
    return sorted(unchecked, key=lambda one: one.distance)
