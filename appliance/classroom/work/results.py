"""The one rule for results: what each attempt is worth, which one counts, and where that leaves the student."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache
from operator import attrgetter
from typing import Any

from appliance.classroom.kind import PASS_PERCENT, Kind, kind_named
from appliance.classroom.records import Attempt, Mark, Outcome
from appliance.text.words import WORD

LEAST_CHANGE = 3  # words added or taken out, for an attempt to be a new one
_WORDS_PER_CHANGE = 10  # in a short answer, one word can be all the difference
_UNREAD = (Outcome.REJECTED, Outcome.FAILED, None)
_NUMBER = attrgetter("number")


class State(str, Enum):
    LOCKED = "locked"
    NEW = "new"
    WRITING = "writing"
    WAITING = "waiting"  # for a teacher's mark
    REVISING = "revising"
    STUCK = "stuck"  # as many attempts as the lesson asks for, but too few of them count
    MOVED_ON = "moved-on"
    HANDED_IN = "handed-in"  # of a kind that the box never judges
    PASSED = "passed"

    @property
    def opens_next(self) -> bool:
        return self in (State.PASSED, State.MOVED_ON, State.HANDED_IN)


@dataclass(frozen=True)
class Result:
    state: State = State.NEW
    attempts: int = 0
    counted: int = 0  # attempts that count as tries
    best: int | None = None  # the number of the attempt that gives the result
    percent: int | None = None


def result_of(attempts: Sequence[Attempt], tries: int) -> Result:
    """Of one student's attempts at one lesson."""
    if not attempts:
        return Result(State.WRITING)
    best = best_attempt(attempts)
    kind = kind_named(best.kind)
    judged = [attempt for attempt in attempts if attempt.outcome not in (Outcome.UNMARKED, None)]
    counted = _count_tries(judged) if kind.box_judges else len(attempts)
    latest = next((attempt.outcome for attempt in reversed(attempts) if attempt.outcome not in _UNREAD), None)
    if best.outcome is Outcome.PASSED:
        state = State.PASSED
    elif not kind.box_judges:
        state = State.HANDED_IN if latest is Outcome.UNMARKED else State.REVISING
    elif counted >= tries or any(map(kind.leaves_nothing_to_try, judged)):
        state = State.MOVED_ON
    elif latest is Outcome.UNMARKED:
        state = State.WAITING
    elif len(judged) >= tries:
        state = State.STUCK
    else:
        state = State.REVISING if judged else State.WRITING
    return Result(state, len(attempts), counted, best.number, best.percent)


def best_attempt(attempts: Sequence[Attempt]) -> Attempt:
    """The one that gives the result: the best that stands, and of equals the latest."""
    return max(_standing(attempts), key=_merit)


def judge(attempts: Sequence[Attempt]) -> None:
    """Work out what each of one student's attempts at one lesson is worth, by the lesson's settings now."""
    kind = kind_named(attempts[0].kind)
    marked = sorted((one for one in attempts if one.mark.judges), key=lambda one: one.mark.order, reverse=True)
    words = cache(_words) if marked else _words
    for attempt in attempts:
        attempt.outcome = attempt.box_outcome = _box_outcome(kind, attempt)
        attempt.score = attempt.box_score
        if attempt.mark.judges:
            attempt.ruling = attempt.mark
        elif marked and kind.box_judges and attempt.outcome not in _UNREAD:
            attempt.ruling = _mark_of_near_copy(kind, attempt, marked, words)
        if ruling := attempt.ruling:
            if ruling.grade is not None:
                attempt.score = ruling.grade
                attempt.outcome = Outcome.PASSED if kind.passes(attempt, ruling.grade) else Outcome.REVISE
                attempt.feedback = kind.feedback_beside_grade(attempt)
            attempt.outcome = ruling.outcome or attempt.outcome
        attempt.percent = _percent(kind, attempt)


def _box_outcome(kind: Kind[Any], attempt: Attempt) -> Outcome | None:
    """While an attempt is being scored again its last verdict stands, unless a teacher has released it from that."""
    analysis = attempt.analysis
    if not kind.box_judges:
        return Outcome.UNMARKED
    if analysis is None or (attempt.waiting and attempt.mark.released and analysis.outcome in _UNREAD):
        return None
    return kind.box_outcome(attempt, analysis)


def _mark_of_near_copy(
    kind: Kind[Any], attempt: Attempt, marked: Sequence[Attempt], words: Callable[[str], Counter[str]]
) -> Mark | None:
    """Handing in the same text again must not get round a teacher's mark."""
    own = words(attempt.text)
    most = min(LEAST_CHANGE - 1, own.total() // _WORDS_PER_CHANGE)
    alike = (other for other in marked if _change(own, words(other.text)) <= most)
    return next((other.mark for other in alike if not kind.mends(*sorted((other, attempt), key=_NUMBER))), None)


def _percent(kind: Kind[Any], attempt: Attempt) -> int | None:
    """An outright pass or send-back decides which side of the pass it is on."""
    percent, verdict = kind.percent(attempt), attempt.ruling.outcome if attempt.ruling else None
    if percent is None:
        return PASS_PERCENT if verdict is Outcome.PASSED and kind.box_judges else None
    least = PASS_PERCENT if verdict is Outcome.PASSED else 0
    most = PASS_PERCENT - 1 if verdict is Outcome.REVISE else 100
    return min(max(percent, least), most)


def _standing(attempts: Sequence[Attempt]) -> Sequence[Attempt]:
    """A send-back sets aside the attempts before it, but for any that a teacher has marked since."""
    sent_back = [attempt for attempt in attempts if attempt.mark.outcome is Outcome.REVISE]
    return [
        attempt
        for attempt in attempts
        if all(
            attempt.number >= back.number or (attempt.mark.judges and attempt.mark.order > back.mark.order)
            for back in sent_back
        )
    ]


def _merit(attempt: Attempt) -> tuple[float, ...]:
    return (
        attempt.outcome is Outcome.PASSED,
        -1 if attempt.percent is None else attempt.percent,
        -math.inf if attempt.score is None else attempt.score,
        attempt.outcome not in _UNREAD,
        attempt.number,
    )


def _count_tries(judged: Sequence[Attempt]) -> int:
    tries = [attempt for attempt in judged if attempt.outcome is not Outcome.REJECTED]
    if len(tries) < 2:
        return len(tries)
    kind = kind_named(tries[0].kind)
    counted: list[tuple[Attempt, Counter[str]]] = []
    for attempt in tries:
        words = _words(attempt.text)
        if all(_change(words, theirs) >= LEAST_CHANGE or kind.mends(earlier, attempt) for earlier, theirs in counted):
            counted.append((attempt, words))
    return len(counted)


def _words(text: str) -> Counter[str]:
    return Counter(WORD.findall(text.casefold()))


def _change(one: Counter[str], other: Counter[str]) -> int:
    return ((one - other) + (other - one)).total()
