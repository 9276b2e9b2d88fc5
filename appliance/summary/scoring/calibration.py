"""How far a lesson's Content scores sit from its teacher's marks. A new lesson often shifts a whole class."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, log
from statistics import NormalDist

LESSON_SPREAD = 0.2  # of offsets between lessons, which is what shrinks an offset towards none
ERROR_SPREAD = 0.42  # of one Content score within a lesson, on the development summaries
OTHER_REASONS = 0.05  # the share of marks that say nothing of Content, such as a pass for effort
FEWEST_MARKS = 3
MOST_OFFSET = 0.8  # so that what the relevance check has floored stays under the usual pass mark
_GRADE_WIDTH = 0.1
_STEPS = 40


@dataclass(frozen=True)
class Judgement:
    """The model's uncalibrated Content for a summary, and the range in which a teacher puts it."""

    score: float
    low: float
    high: float

    @classmethod
    def of_grade(cls, score: float, grade: float) -> "Judgement":
        return cls(score, grade - _GRADE_WIDTH, grade + _GRADE_WIDTH)

    @classmethod
    def of_verdict(cls, score: float, passed: bool, pass_mark: float) -> "Judgement":
        return cls(score, pass_mark, inf) if passed else cls(score, -inf, pass_mark)


def fit_offset(judgements: Sequence[Judgement]) -> float:
    """The likeliest offset, given the marks and that most lessons need little."""
    if len(judgements) < FEWEST_MARKS:
        return 0.0
    offsets = (round(MOST_OFFSET * step / _STEPS, 2) for step in range(-_STEPS, _STEPS + 1))
    return max(
        offsets, key=lambda offset: sum(_fit(one, offset) for one in judgements) - (offset / LESSON_SPREAD) ** 2 / 2
    )


def _fit(judgement: Judgement, offset: float) -> float:
    def chance(expected: NormalDist) -> float:
        return expected.cdf(judgement.high) - expected.cdf(judgement.low)

    explained = chance(NormalDist(judgement.score + offset, ERROR_SPREAD))
    return log((1 - OTHER_REASONS) * explained + OTHER_REASONS * chance(NormalDist(0, 2)))
