"""What a student is told about an answer. It names ideas by the teacher's hints, and never quotes their examples."""

from collections.abc import Sequence

from appliance.classroom.records import Analysis, Outcome, Phrase, Version
from appliance.kinds.answer.settings import AnswerDetail, AnswerSettings, question_of
from appliance.levels.marks import MAX_READ
from appliance.levels.screening import Flaw

ADVICE = {
    Flaw.EMPTY: "There are no words here yet. Write a few sentences.",
    Flaw.GIBBERISH: "The box could not read this as English. Write a few sentences, and check your spelling.",
    Flaw.COPIED: "This repeats the question. Answer it in your own words.",
    Flaw.LIST: "This is a list of words. Write sentences that say how they are linked.",
}
TOO_LONG = f"This is too long for a short answer. Keep it under {MAX_READ:,} characters."
OFFENSIVE = "Keep your language fit for class."


def rejection(pack_id: str, advice: str) -> Analysis:
    return Analysis(pack_id, Outcome.REJECTED, None, AnswerDetail((advice,)))


def assessment(pack_id: str, version: Version, found: Sequence[bool], level: int | None, *, unsure: bool) -> Analysis:
    """Nobody passes without a level."""
    question = question_of(version)
    ideas = list(zip(question.ideas, found, strict=True))
    has, lacks = ([idea.name for idea, is_there in ideas if is_there is wanted] for wanted in (True, False))
    feedback = [] if level is None else [f"Level {level}. {question.describe(level)}"]
    if has:
        feedback.append(f"You mention: {'; '.join(has)}.")
    if lacks:
        feedback.append(f"Think about: {'; '.join(lacks)}.")
    detail = AnswerDetail(tuple(feedback), tuple(map(Phrase, lacks)), tuple(map(Phrase, has)), unsure)
    if level is None:
        return Analysis(pack_id, Outcome.UNMARKED, None, detail)
    passed = level >= AnswerSettings.of(version).pass_level
    return Analysis(pack_id, Outcome.PASSED if passed else Outcome.REVISE, level, detail)
