"""The hints that stand beside a level. They never disagree with it, and never give an idea away."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import takewhile

from appliance.levels.findings import CheckedIdea, IdeaState
from appliance.levels.question import Idea, Question
from appliance.levels.rule import Rule, is_doubtful


class Advice(str, Enum):
    """In the order that a student reads them."""

    SAID = "You have said"
    WRONG = "Think again about"
    MISSING = "Think about"
    UNCLEAR = "Say more about"


@dataclass(frozen=True)
class Hint:
    advice: Advice
    place: int  # of its idea in the question


def hints_beside(level: int | None, ideas: Sequence[CheckedIdea], rule: Rule) -> list[Hint]:
    """Where a teacher or a learnt model gives another level than the rule, the judge's least sure findings give way."""
    surest = sorted(range(len(ideas)), key=lambda place: -ideas[place].says)
    said, missing, wrong = ([place for place in surest if ideas[place].state is state] for state in IdeaState)
    least, most = (0, len(ideas)) if level is None else rule.ideas_at(level, len(ideas))
    if level == rule.levels[-1]:
        missing, wrong = [], []
    elif wrong:  # which itself explains a level below the top
        most = len(ideas) if level == rule.levels[-2] else most
    # An idea that may be said is not called missing, and while the level waits it is not called said either.
    clear = [place for place in said if level is not None or not is_doubtful(ideas[place])][:most]
    advice = dict.fromkeys(said, Advice.UNCLEAR) | dict.fromkeys(clear, Advice.SAID)
    for place in missing[max(least - len(said), 0) :]:
        advice[place] = Advice.UNCLEAR if is_doubtful(ideas[place]) else Advice.MISSING
    advice |= dict.fromkeys(wrong, Advice.WRONG)
    return [Hint(kind, place) for kind in Advice for place in sorted(advice) if advice[place] is kind]


def pointer(idea: Idea, question: Question, answer: str) -> str:
    """Its hint. For a plain statement, as much of its first half as has only words that the student has met."""
    if not idea.is_plain:
        return idea.name
    from appliance.text.lemmas import find_words  # a seat does without the dictionary

    met, words = {word.lemma for word in find_words(f"{question.text} {answer}")}, find_words(idea.name)
    opening = list(takewhile(lambda word: word.is_stop or word.lemma in met, words[: len(words) // 2]))
    return f"“{idea.name[: opening[-1].end]} ...”" if any(not word.is_stop for word in opening) else ""
