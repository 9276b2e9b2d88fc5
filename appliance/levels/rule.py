"""The rule that gives a level from the ideas said, with no marks. Light enough for a seat."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from appliance.errors import PrecisError
from appliance.levels.findings import CheckedIdea, IdeaState, Verdict, count
from appliance.levels.question import DEFAULT_LEVELS, Level, Question, whole_number

SURE = 0.6  # the chance, for or against, that an idea must have if the level hangs on it

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBER = rf"\d\d?|{'|'.join(_NUMBERS)}"
_COUNTED = "idea|element|step|piece|point|reason|part|fact|stage|cause|process|way"
_COUNT = re.compile(rf"\b({_NUMBER})(?: ?(?:or|to|[-–]) ?\w+)?(?: \w+){{0,3}}? (?:{_COUNTED})(?:e?s)?\b")
_SHORTFALL = re.compile(r"\b(?:miss|lack|omit|but\b|except|fewer|less\b|wrong|without)")


@dataclass(frozen=True)
class Rule:
    levels: tuple[int, ...]  # lowest first
    needs: tuple[int, ...]  # the least number of ideas for each

    @classmethod
    def of(cls, question: Question, scale: Sequence[int] = ()) -> "Rule":
        """`scale` serves if the question has no levels of its own."""
        levels = question.levels or tuple(Level(level, "") for level in scale) or DEFAULT_LEVELS
        return cls(tuple(one.level for one in levels), question.needs or _usual_needs(levels, len(question.ideas)))

    @property
    def in_words(self) -> str:
        least = dict(zip(self.needs, self.levels, strict=True))  # of levels that need the same, the highest is given
        return " ".join(f"Level {level}: {need} idea{'s' * (need != 1)}." for need, level in least.items() if need)

    def verdict(self, ideas: Sequence[CheckedIdea]) -> Verdict:
        """It is unsure if the level hangs on an idea that the judge is unsure of."""
        said, wrong = count(ideas, IdeaState.SAID), count(ideas, IdeaState.CONTRADICTED)
        level = self._level(said, wrong)
        chances = sorted((idea.says * (idea.state is not IdeaState.CONTRADICTED) for idea in ideas), reverse=True)
        decisive = (
            chance if place < said else 1 - chance
            for place, chance in enumerate(chances)
            if self._level(place + (place >= said), wrong) != level
        )
        confidence = min(decisive, default=1.0)
        return Verdict(level, round(confidence, 3) if confidence >= SURE else 0.0)

    def limit(self, learnt: Verdict, ideas: Sequence[CheckedIdea]) -> Verdict:
        """A learnt model's verdict, left to the teacher wherever the ideas speak against it."""
        if not ideas:
            return learnt
        said, wrong = count(ideas, IdeaState.SAID), count(ideas, IdeaState.CONTRADICTED)
        lowest = self.levels[-2] if said == len(ideas) else self.levels[0]
        highest = self._level(said, wrong) if wrong > max(said, 1) else self.levels[-2 if wrong else -1]
        level = min(max(learnt.level, lowest), highest)
        is_unearned = not said and level > self.levels[(len(self.levels) - 1) // 2]
        return Verdict(level, 0.0) if level != learnt.level or is_unearned else learnt

    def ideas_at(self, level: int, total: int) -> tuple[int, int]:
        """The fewest and the most ideas that an answer of that level says."""
        place = max(bisect_right(self.levels, level) - 1, 0)
        most = self.needs[place + 1] - 1 if place + 1 < len(self.needs) else total
        return min(self.needs[place], most), most

    def _level(self, said: int, wrong: int) -> int:
        return self.levels[min(bisect_right(self.needs, said), len(self.levels) - bool(wrong)) - 1]


def is_doubtful(idea: CheckedIdea) -> bool:
    return idea.state is not IdeaState.CONTRADICTED and 1 - SURE < idea.says < SURE


def parse_needs(typed: str) -> tuple[int, ...]:
    """Like `0, 1, 3, 4`."""
    needs = [whole_number(part) for part in re.findall(r"[^\s,;]+", typed)]
    if None in needs:
        raise PrecisError(f"“{typed[:40]}” is not a rule. Write how many ideas each level needs, as in “0, 1, 3, 4”.")
    return tuple(need for need in needs if need is not None)


def check_needs(question: Question) -> None:
    needs, levels, ideas = question.needs, len(question.levels), len(question.ideas)
    if needs and not (len(needs) == levels and needs[0] == 0 < needs[1] and sorted([*needs, ideas]) == [*needs, ideas]):
        raise PrecisError(
            f"The rule needs a number of ideas for each of the {levels} levels: 0 for the lowest, "
            f"then rising from 1 to at most {ideas}. Leave it empty for the usual rule."
        )


def _usual_needs(levels: Sequence[Level], ideas: int) -> tuple[int, ...]:
    """As the levels' own words count them. Otherwise one idea starts the climb, all end it, and the steps are even."""
    top = len(levels) - 1
    stated = {place: need for place, level in enumerate(levels) if place and (need := _stated(level.description))}
    if not all(low < high for low, high in pairwise([*stated.values(), ideas + (top in stated)])):
        stated = {}
    known = sorted(({1: min(1, ideas)} | {top: ideas} | stated).items())
    needs = [0]
    for (start, low), (end, high) in pairwise(known):
        needs += (int(low + (high - low) * step / (end - start) + 0.5) for step in range(end - start))
    return (*needs, known[-1][1])


def _stated(description: str) -> int:
    """2 for `Developing: two or three steps of the chain`, and 0 if it does not count what the answer has."""
    found = _COUNT.search(words := description.lower())
    if not found or _SHORTFALL.search(words):
        return 0
    return int(found[1]) if found[1].isdigit() else _NUMBERS.index(found[1]) + 1
