"""What a class's summaries of one lesson have in common. Each student counts once."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from appliance.classroom.kind import PASS_PERCENT
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.kinds.summary.kind import KIND

NEAR_MATCH = 0.4  # of the shorter summary's runs of four words. One word in six changed leaves about that.
_FEWEST_RUNS = 10
BANDS = (0, 25, PASS_PERCENT, 70, 85)  # the lowest percentage of each


class Summary(NamedTuple):
    """All that is kept of an attempt, so that a large class takes little memory."""

    id: int
    student_id: int
    text: str
    percent: int | None


@dataclass(frozen=True)
class NearMatch:
    first: Summary
    second: Summary
    share: float


@dataclass(frozen=True)
class Insights:
    names: dict[int, str]  # of the class's students, by id
    handed_in: int
    scored: int
    spread: dict[int, int]  # students by the band of their latest attempt
    missed: list[tuple[str, int]]  # ideas that latest attempts lack, the most missed first
    misread: list[tuple[str, int]]  # the lesson's sentences, with how many have got each wrong at any attempt
    matches: list[NearMatch]


def lesson_insights(desk: TeacherDesk, class_id: int, lesson_id: int) -> Insights:
    review = desk.review
    names, latest, missed, misread = review.names(class_id), [], Counter[str](), Counter[str]()
    for attempts in filter(None, (review.attempts(student_id, lesson_id) for student_id in names)):
        last = attempts[-1]
        latest.append(Summary(last.id, last.student_id, last.text, last.percent))
        missed.update(KIND.missed(last))
        misread.update(KIND.misread(attempts))
    bands = Counter(bisect_right(BANDS, one.percent) - 1 for one in latest if one.percent is not None)
    spread = {edge: bands[band] for band, edge in enumerate(BANDS)}
    matches = near_matches(sorted(latest, key=lambda one: one.id), desk.library.current(lesson_id).document.text)
    return Insights(names, len(latest), bands.total(), spread, missed.most_common(), misread.most_common(), matches)


def near_matches(attempts: Sequence[Summary], source: str) -> list[NearMatch]:
    """Each summary with the earlier one that it most resembles. What both took from the lesson does not count."""
    in_source = _runs(source)
    holders: dict[int, tuple[int, ...]] = {}
    sizes, matches = [], []
    for index, attempt in enumerate(attempts):
        runs = _runs(attempt.text) - in_source
        sizes.append(len(runs))
        if len(runs) < _FEWEST_RUNS:
            continue
        common = holders.keys() & runs
        shared = Counter(chain.from_iterable(holders[run] for run in common))
        share, other = max(((n / min(len(runs), sizes[other]), other) for other, n in shared.items()), default=(0, 0))
        if share >= NEAR_MATCH:
            matches.append(NearMatch(attempts[other], attempt, share))
        else:  # copies stay out of the index: they all point to one original, and a class of them stays quick
            holders.update(dict.fromkeys(runs - common, (index,)))
            holders.update((run, (*holders[run], index)) for run in common)
    return sorted(matches, key=lambda match: -match.share)


_NO_PUNCTUATION = str.maketrans(dict.fromkeys(".,;:!?\"'()-“”‘’", " "))


def _runs(text: str) -> set[int]:
    words = text.casefold().translate(_NO_PUNCTUATION).split()
    return set(map(hash, zip(words, words[1:], words[2:], words[3:], strict=False)))
