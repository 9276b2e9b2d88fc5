"""Feedback on an answer: its level in words, the ideas that it has, and those to think about."""

from collections.abc import Iterator, Sequence

from textual.content import Content

from appliance.classroom.records import Attempt, Outcome
from appliance.kinds.answer.settings import detail_of, level_of
from appliance.levels.question import Question
from tui.look import lines, plain


def marked_text(attempt: Attempt) -> Content:
    return plain(attempt.text)


def for_student(attempts: Sequence[Attempt], question: Question) -> Content:
    """On the last of these."""
    return lines(*_level(attempts[-1], question), *_ideas(attempts, "You mention", "Think about"))


def findings(attempts: Sequence[Attempt]) -> Content:
    attempt, analysis = attempts[-1], attempts[-1].analysis
    if analysis is None or not analysis.detail:
        return plain("Waiting to be read." if attempt.waiting else "The box could not read it.")
    if analysis.score is not None or analysis.outcome is Outcome.REJECTED:
        verdict = attempt.feedback[0]
    else:
        verdict = "The box is unsure of its level." if analysis.detail.unsure else "The box gave no level."
    yours = "Press M to give a level." if attempt.mark.grade is None else f"Your level {attempt.mark.grade:g} stands."
    return lines(verdict, plain(yours, "$focus"), "", *_ideas(attempts, "Mentions", "Lacks"))


def _level(attempt: Attempt, question: Question) -> Iterator[Content]:
    if (level := level_of(attempt)) is not None:
        words = question.describe(level) or f"Level {level}"
        yield plain(words, "bold $good" if attempt.outcome is Outcome.PASSED else "bold $care")
        if attempt.ruling:
            yield plain(f"Marked by {attempt.ruling.teacher}.")


def _ideas(attempts: Sequence[Attempt], has: str, lacks: str) -> Iterator[Content]:
    detail, missing = detail_of(attempts[-1]), attempts[-1].missing
    found = [idea.phrase for idea in detail.found] if detail else []
    missed_before = attempts[-2].missing if len(attempts) > 1 else []
    for name in missing:
        yield plain(f"? {lacks}: ", "$care") + plain(name)
    for name in found:
        yield plain(f"+ {has}: ", "$good") + plain(name) + plain(" (new)" * (name in missed_before), "$good")
