"""What a class's summaries of one lesson have in common. Each student counts once, by their latest attempt."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from appliance.classroom.teacher_desk import TeacherDesk
from appliance.kinds.summary.bands import spread

NEAR_MATCH = 0.4  # of the shorter summary's runs of four words. One word in six changed leaves about that.
_FEWEST_RUNS = 10


class Summary(NamedTuple):
    """All that is kept of an attempt, so that a large class takes little memory."""

    id: int
    student_id: int
    text: str
    score: float | None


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
    spread: dict[float, int]  # students by the lower edge of a band; the end bands take all beyond them
    missed: list[tuple[str, int]]  # the most missed first
    matches: list[NearMatch]


def lesson_insights(desk: TeacherDesk, class_id: int, lesson_id: int) -> Insights:
    latest, missed = [], Counter[str]()
    for attempt in desk.review.latest_attempts(class_id, lesson_id):
        latest.append(Summary(attempt.id, attempt.student_id, attempt.text, attempt.score))
        missed.update(attempt.missing if attempt.box_score is not None else ())
    scores = [one.score for one in latest if one.score is not None]
    matches = near_matches(sorted(latest, key=lambda one: one.id), desk.library.current(lesson_id).document.text)
    return Insights(
        desk.review.names(class_id), len(latest), len(scores), spread(scores), missed.most_common(), matches
    )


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
