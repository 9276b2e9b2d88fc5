"""Looks for the lesson's main ideas in a summary. The judge is asked only where likeness leaves a doubt."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from appliance.inference.encoder import EncodedSentence, Encoder
from appliance.inference.judge import Finding, Judge
from appliance.inference.judge_inputs import Pair
from appliance.inference.session import Array
from appliance.summary.evidence import Evidence, Quotation
from appliance.summary.ideas.checking import CheckedClaim, Claim, shifted
from appliance.summary.ideas.likeness import likeness_odds
from appliance.summary.lesson import Lesson
from appliance.text.lemmas import find_words
from appliance.text.sentences import Span

IDEA_WORDS = 70  # of the summary, that the judge reads for an idea
IDEA_MARGIN = 0.3  # of nearness: a sentence that is further behind the nearest hardly ever has the idea
# These were chosen on the development lessons.
UNLIKE, ALIKE = -1.5, 1.2  # log odds under which, and from which, likeness settles an idea
NEAR = 0.65  # a cosine that an idea also needs to be settled as said: words of its topic alone can make it alike
SOUND_SAYS, SOUND_MAIN = 0.7, 0.6  # chances above which a claim's likeness counts
JUDGES_SHIFT = 0.7  # as the judge is slow to find an idea that is put more shortly


class FoundIdea(NamedTuple):
    chance: float  # that the summary says it
    nearest: Span  # the claim that comes nearest to it


class IdeaSearch:
    """It begins at once, so that no core waits while the claims are checked."""

    def __init__(self, lesson: Lesson, claims: Sequence[Claim], encoder: Encoder, judge: Judge) -> None:
        self._judge, self._texts = judge, tuple(one.idea for one in lesson.ideas)
        self._ideas = _encode(encoder, self._texts)
        self._summary = Evidence([Quotation(one.text, 0) for one in claims], np.array([one.vector for one in claims]))
        self._odds: list[float] = likeness_odds(self._ideas, [one.encoded for one in claims]).tolist()
        self._cosines: Array = np.array([self._summary.vectors @ idea.vector for idea in self._ideas])
        self._alike = [at for at, odds in enumerate(self._odds) if odds >= ALIKE and self._cosines[at].max() >= NEAR]
        self._begun = self._ask([at for at, odds in enumerate(self._odds) if odds > UNLIKE and at not in self._alike])

    def finish(self, claims: Sequence[CheckedClaim]) -> list[FoundIdea]:
        """Likeness earns nothing for a claim that may be false, or that only names things."""
        nearest = [claims[place] for place in self._cosines.argmax(axis=1)]
        odds = [own if _is_sound(claim) else min(own, 0) for own, claim in zip(self._odds, nearest, strict=True)]
        reopened = self._ask([at for at in self._alike if not _is_sound(nearest[at])])
        judged = {at: shifted(finding.says, JUDGES_SHIFT) for at, finding in (*self._begun, *reopened)}
        return [FoundIdea(shifted(judged.get(at, 0.5), odds[at]), one.claim.span) for at, one in enumerate(nearest)]

    def _ask(self, places: Sequence[int]) -> Iterator[tuple[int, Finding]]:
        pairs = (idea_pair(self._texts[at], self._ideas[at].vector, self._summary) for at in places)
        return zip(places, self._judge.start_weighing(pairs), strict=True)


def idea_pair(idea: str, vector: Array, summary: Evidence) -> Pair:
    """The judge learnt to look for ideas in answers, and a summary is put to it as one."""
    return Pair(idea, summary.find(vector, find_words(idea), IDEA_WORDS, IDEA_MARGIN).sentences, "Summary")


def _is_sound(claim: CheckedClaim) -> bool:
    return claim.finding.says > SOUND_SAYS and claim.main > SOUND_MAIN


@lru_cache(maxsize=32)
def _encode(encoder: Encoder, ideas: tuple[str, ...]) -> list[EncodedSentence]:
    return list(encoder.encode(ideas))
