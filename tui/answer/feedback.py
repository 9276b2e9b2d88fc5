"""Feedback on an answer: its level in words, the ideas that it has, and those to think about."""

from collections.abc import Iterator, Sequence

from textual.content import Content

from appliance.classroom.records import Analysis, Attempt, Outcome
from appliance.kinds.answer.detail import detail_of, level_of
from appliance.kinds.answer.feedback import HintLine, findings_of, guess_words, hint_lines
from appliance.kinds.answer.settings import AnswerSettings
from appliance.levels.findings import CheckedIdea, IdeaState
from appliance.levels.hints import Advice
from appliance.levels.rule import is_doubtful
from tui.look import lines, link, plain

_SIGNS = {Advice.WRONG: ("!", "$bad"), Advice.SAID: ("+", "$good")}
_STATES = {
    IdeaState.SAID: plain("+ Said: ", "$good"),
    IdeaState.MISSING: plain("? Missing: ", "$care"),
    IdeaState.CONTRADICTED: plain("! Contradicted: ", "$bad"),
}


def marked_text(attempt: Attempt) -> Content:
    return plain(attempt.text)


def for_student(attempts: Sequence[Attempt]) -> Content:
    """On the last of these."""
    before = [line.words for one in attempts[-2:-1] for line in _hints(one) if line.advice is Advice.SAID]
    hints = (_hint(line, is_new=len(attempts) > 1 and line.words not in before) for line in _hints(attempts[-1]))
    return lines(*_level(attempts[-1]), *hints)


def findings(attempts: Sequence[Attempt]) -> Content:
    attempt, analysis = attempts[-1], attempts[-1].analysis
    if analysis is None or not analysis.detail:
        return plain("Waiting to be read." if attempt.waiting else "The box could not read it.")
    yours = "Press M to give a level." if attempt.mark.grade is None else f"Your level {attempt.mark.grade:g} stands."
    return lines(plain(yours, "$focus"), for_teacher(analysis), *([] if attempt.ruling else _guessed(attempt)))


def for_teacher(analysis: Analysis) -> Content:
    detail = analysis.detail
    if analysis.outcome is Outcome.REJECTED:
        verdict = f"Sent back: {detail.feedback[0]}"
    elif analysis.score is not None:
        verdict = detail.feedback[0]
    else:
        verdict = "The box is unsure of its level, and leaves it to you." if detail.unsure else "The box gave no level."
    return lines(verdict, *map(_finding, findings_of(detail)[0]))


def _level(attempt: Attempt) -> Iterator[Content]:
    if (level := level_of(attempt)) is not None:
        described = (one.description for one in AnswerSettings.now(attempt).levels if one.level == level)
        yield plain(
            next(described, f"Level {level}"), "bold $good" if attempt.outcome is Outcome.PASSED else "bold $care"
        )
        if attempt.ruling:
            yield plain(f"Marked by {attempt.ruling.teacher}.")
        else:
            yield from _guessed(attempt)


def _guessed(attempt: Attempt) -> list[Content]:
    detail = detail_of(attempt)
    return [*map(plain, guess_words(AnswerSettings.now(attempt), detail, level_of(attempt)))] if detail else []


def _hints(attempt: Attempt) -> list[HintLine]:
    return hint_lines(AnswerSettings.now(attempt), detail, level_of(attempt)) if (detail := detail_of(attempt)) else []


def _hint(line: HintLine, *, is_new: bool) -> Content:
    sign, style = _SIGNS.get(line.advice, ("?", "$care"))
    shown = plain(f"{sign} {line.label}: ", style) + plain(line.words)
    if line.paragraph:
        return shown + "\n  " + link(f"Read paragraph {line.paragraph} again.", f"paragraph({line.paragraph})")
    return shown + plain(" (new)" * (is_new and line.advice is Advice.SAID), "$good")


def _finding(idea: CheckedIdea) -> Content:
    return _STATES[idea.state] + plain(idea.hint) + plain(" (unsure)" * is_doubtful(idea), "$quiet")
