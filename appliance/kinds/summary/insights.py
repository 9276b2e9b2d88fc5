"""What a class's summaries of one lesson have in common. Each student counts once, by their latest attempt."""

import json
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import chain
from typing import NamedTuple

from appliance.classroom.lessons.library import Library
from appliance.classroom.work.attempts import Attempt, select_attempts
from appliance.classroom.work.review import MEMBERS
from appliance.store.database import Store

BAND = 0.5
LOWEST_BAND, HIGHEST_BAND = -2.0, 2.0
NEAR_MATCH = 0.4  # of the shorter summary's runs of four words. One word in six changed leaves about that.
_FEWEST_RUNS = 10
_IS_LATEST = f"""id IN (SELECT (SELECT id FROM attempts WHERE student_id = member.student_id AND lesson_id = ?2
                                ORDER BY number DESC LIMIT 1) FROM ({MEMBERS}) AS member)"""


class Summary(NamedTuple):
    """Lighter than `Attempt`: a thousand whole analyses would make a seat a quarter larger."""

    id: int
    student_id: int
    text: str
    score: float | None
    missing: str  # JSON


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


def lesson_insights(store: Store, class_id: int, lesson_id: int) -> Insights:
    names = {row[0]: row[1] for row in store.rows(f"SELECT id, name FROM students WHERE id IN ({MEMBERS})", class_id)}
    sql = f"""SELECT id, student_id, text, score, coalesce(json_extract(detail, '$.missing'), '[]')
              FROM results WHERE {_IS_LATEST} ORDER BY id"""
    latest = list(map(Summary._make, store.rows(sql, class_id, lesson_id)))
    scores = [one.score for one in latest if one.score is not None]
    missed = Counter(idea["phrase"] for one in latest if one.score is not None for idea in json.loads(one.missing))
    library = Library(store)
    source = library.version(library.lesson(lesson_id).version_id).document.text
    return Insights(names, len(latest), len(scores), spread(scores), missed.most_common(), near_matches(latest, source))


def latest_attempts(store: Store, class_id: int, lesson_id: int) -> list[Attempt]:
    return sorted(select_attempts(store, _IS_LATEST, class_id, lesson_id), key=lambda attempt: attempt.id)


def spread(scores: Sequence[float]) -> dict[float, int]:
    edges = [LOWEST_BAND + n * BAND for n in range(round((HIGHEST_BAND - LOWEST_BAND) / BAND))]
    counts = Counter(min(max(math.floor(score / BAND) * BAND, edges[0]), edges[-1]) for score in scores)
    return {edge: counts[edge] for edge in edges}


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


def word_differences(before: str, after: str) -> list[tuple[str, str]]:
    """Runs of words in reading order, each `same`, `removed` or `added`."""
    old, new = before.split(), after.split()
    runs = []
    for change, start, end, new_start, new_end in SequenceMatcher(
        None, old, new, autojunk=len(new) > 500
    ).get_opcodes():
        runs.append(("same" if change == "equal" else "removed", " ".join(old[start:end])))
        if change != "equal":
            runs.append(("added", " ".join(new[new_start:new_end])))
    return [run for run in runs if run[1]]


_NO_PUNCTUATION = str.maketrans(dict.fromkeys(".,;:!?\"'()-“”‘’", " "))


def _runs(text: str) -> set[int]:
    words = text.casefold().translate(_NO_PUNCTUATION).split()
    return set(map(hash, zip(words, words[1:], words[2:], words[3:], strict=False)))
