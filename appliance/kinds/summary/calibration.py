"""Teachers' marks on a lesson's summaries: how well the model agrees, and which summaries to mark next."""

from dataclasses import dataclass
from math import inf

from appliance.classroom.records import Attempt, Outcome
from appliance.classroom.review import Review
from appliance.classroom.work.attempts import marked_attempts
from appliance.kinds.summary.settings import assessment_of, pass_mark_of
from appliance.store.database import Store
from appliance.summary.assessment import Assessment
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
    distance: float  # from the pass mark; infinite if the judge held it back, whatever the mark

    @property
    def remark(self) -> str:
        if (found := assessment_of(self.attempt)) and found.disagreements:
            return "sentence queried"
        return "lacks main ideas" if self.distance == inf else "near the pass mark" * (self.distance <= NEAR_THE_MARK)


def agreement(store: Store, lesson_id: int) -> Agreement:
    """Each student counts once. A summary that a filter caught says nothing of how Content is scaled."""
    agrees: dict[int, bool] = {}
    judgements: dict[int, Judgement] = {}
    for attempt in reversed(marked_attempts(store, lesson_id)):
        found = assessment_of(attempt)
        if found and found.content is not None and not found.rejected and len(agrees) < MARKS_USED:
            agrees.setdefault(attempt.student_id, attempt.outcome is attempt.box_outcome)
            if judgement := _judgement(attempt, found, found.content):
                judgements.setdefault(attempt.student_id, judgement)
    return Agreement(len(agrees), sum(agrees.values()), fit_offset(list(judgements.values())))


def to_check(review: Review, class_id: int, lesson_id: int) -> list[Unchecked]:
    """Each student's latest summary that has a score and no mark, the nearest to the pass mark first."""
    unchecked = (
        Unchecked(attempt, inf if (level := _level(found)) is None else abs(level - pass_mark_of(attempt)))
        for attempt in review.latest_attempts(class_id, lesson_id)
        if attempt.score is not None and not attempt.ruling and (found := assessment_of(attempt))
    )
    return sorted(unchecked, key=lambda one: one.distance)


def _judgement(attempt: Attempt, found: Assessment, content: float) -> Judgement | None:
    """None if the mark may be about what the judge found, which no change to Content would have mended."""
    if (level := _level(found)) is None or found.disagreements:
        return None
    if (grade := attempt.mark.grade) is not None:
        return Judgement.of_grade(content - found.offset, grade)
    return Judgement.of_verdict(level - found.offset, attempt.outcome is Outcome.PASSED, pass_mark_of(attempt))


def _level(found: Assessment) -> float | None:
    """What was held against the pass mark. Before there was a judge, that was Content alone."""
    return found.content if found.percent is None else found.highest_pass_mark
