"""What the judge finds in a summary: each sentence against the lesson, and each main idea against the summary."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import exp
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from appliance.inference.encoder import EncodedSentence, Encoder
from appliance.inference.judge import Finding, Judge
from appliance.inference.judge_inputs import Pair
from appliance.inference.session import Array
from appliance.summary.evidence import Evidence, Quotation, Sources
from appliance.summary.ideas.likeness import likeness_odds
from appliance.summary.lesson import Lesson
from appliance.summary.scoring.comparison import Comparison
from appliance.text.lemmas import Word, find_words
from appliance.text.sentences import Span, split_long

LONGEST_CLAIM = 45  # words; the judge learnt on sentences, and a text without stops must not slip past it
DOUBTED = 0.2  # log odds of a contradiction
SCREENED_WORDS, IDEA_WORDS = 150, 70  # that the judge reads: of the lesson for a claim, of the summary for an idea
IDEA_MARGIN = 0.3  # of nearness: a sentence that is further behind the nearest hardly ever has the idea
# The judge's log odds are joined with the encoder's findings, by weights chosen on the development lessons.
IMPORTANCE_WEIGHT, SHARPNESS = 1.15, 15  # of the lesson's sentences near a claim
UNLIKE, ALIKE = -1.5, 1.2  # log odds under which, and from which, the encoder settles an idea without the judge
SOUND_SAYS, SOUND_MAIN = 0.7, 0.6  # chances above which a claim's likeness to an idea counts
JUDGES_SHIFT = 0.7  # as the judge is slow to find an idea that is put more shortly


class Claim(NamedTuple):
    """A sentence of the summary, or a part of one that runs on."""

    span: Span  # in the text as typed
    sentence: int
    text: str  # as read
    words: Sequence[Word]
    encoded: EncodedSentence

    @property
    def vector(self) -> Array:
        return self.encoded.vector


@dataclass(frozen=True)
class CheckedClaim:
    claim: Claim
    sources: Sources
    finding: Finding
    main: float  # the chance that it is a main point

    @property
    def is_doubted(self) -> bool:
        return self.finding.doubt >= DOUBTED

    @property
    def is_supported(self) -> bool:
        return min(self.finding.says, self.sources.closeness) > 0.5

    @property
    def is_sound(self) -> bool:
        return self.finding.says > SOUND_SAYS and self.main > SOUND_MAIN


class FoundIdea(NamedTuple):
    chance: float  # that the summary says it
    nearest: Span  # the claim that comes nearest to it


def check_claims(comparison: Comparison, encoder: Encoder, judge: Judge) -> list[CheckedClaim]:
    lesson, claims = comparison.lesson, list(_claims(comparison, encoder))
    sources = [lesson.evidence.find(claim.vector, claim.words, SCREENED_WORDS) for claim in claims]
    findings = judge.screen(Pair(claim.text, found.sentences) for claim, found in zip(claims, sources, strict=True))
    return [
        CheckedClaim(claim, found, finding, _main_chance(claim, finding, lesson))
        for claim, found, finding in zip(claims, sources, findings, strict=True)
    ]


def look_closer(checked: Sequence[CheckedClaim], lesson: Lesson, judge: Judge) -> Iterator[CheckedClaim]:
    """A doubt must survive the comparer too. It reads less of the lesson, so the two raise different false alarms."""
    closer = judge.start_weighing(
        Pair(claim.text, lesson.evidence.find(claim.vector, claim.words).sentences)
        for claim in (one.claim for one in checked if one.is_doubted)
    )
    return (
        replace(one, finding=min(one.finding, next(closer), key=attrgetter("doubt"))) if one.is_doubted else one
        for one in checked
    )


def _main_chance(claim: Claim, finding: Finding, lesson: Lesson) -> float:
    importance = np.average(lesson.importance, weights=np.exp(SHARPNESS * lesson.evidence.vectors @ claim.vector))
    return _shifted(finding.main, IMPORTANCE_WEIGHT * float(importance))


def _shifted(chance: float, log_odds: float) -> float:
    return chance / (chance + (1 - chance) * exp(-log_odds))


def check_ideas(
    comparison: Comparison, claims: Sequence[CheckedClaim], encoder: Encoder, judge: Judge
) -> list[FoundIdea]:
    texts = tuple(one.idea for one in comparison.lesson.ideas)
    ideas, vectors = _encode(encoder, texts), np.array([one.claim.vector for one in claims])
    odds = likeness_odds(ideas, [one.claim.encoded for one in claims]).tolist()
    nearest = [claims[(vectors @ idea.vector).argmax()] for idea in ideas]
    # Likeness earns nothing for a claim that may be false, or that only names things.
    odds = [odd if one.is_sound else min(odd, 0) for odd, one in zip(odds, nearest, strict=True)]
    unsettled = [at for at, odd in enumerate(odds) if UNLIKE < odd < ALIKE]
    summary = Evidence([Quotation(one.claim.text, 0) for one in claims], vectors)
    findings = judge.weigh(idea_pair(texts[at], ideas[at].vector, summary) for at in unsettled)
    judged = {at: _shifted(finding.says, JUDGES_SHIFT) for at, finding in zip(unsettled, findings, strict=True)}
    return [FoundIdea(_shifted(judged.get(at, 0.5), odd), nearest[at].claim.span) for at, odd in enumerate(odds)]


def idea_pair(idea: str, vector: Array, summary: Evidence) -> Pair:
    """The judge learnt to look for ideas in answers, and a summary is put to it as one."""
    return Pair(idea, summary.find(vector, find_words(idea), IDEA_WORDS, IDEA_MARGIN).sentences, "Summary")


@lru_cache(maxsize=32)
def _encode(encoder: Encoder, ideas: tuple[str, ...]) -> list[EncodedSentence]:
    return list(encoder.encode(ideas))


def _claims(comparison: Comparison, encoder: Encoder) -> Iterator[Claim]:
    read, typed = comparison.read, comparison.summary
    for index, (words, typed_words) in enumerate(zip(read.by_sentence, typed.by_sentence, strict=True)):
        spans = list(split_long(read.text, read.sentences[index], LONGEST_CLAIM))
        if len(spans) == 1:
            yield Claim(typed.sentences[index], index, read.text[slice(*spans[0])], words, comparison.sentences[index])
            continue
        for start, end in spans:
            if places := [place for place, word in enumerate(words) if start <= word.start < end]:
                span, text = Span(typed_words[places[0]].start, typed_words[places[-1]].end), read.text[start:end]
                yield Claim(span, index, text, [words[place] for place in places], next(encoder.encode([text])))
