"""What the judge finds in a summary: each sentence against the lesson, and each main idea against the summary."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import exp
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from appliance.inference.encoder import Encoder
from appliance.inference.judge import Finding, Judge
from appliance.inference.judge_inputs import Pair
from appliance.inference.session import Array
from appliance.summary.evidence import Evidence, Quotation, Sources
from appliance.summary.lesson import Lesson
from appliance.summary.scoring.comparison import Comparison
from appliance.text.lemmas import Word, find_words
from appliance.text.sentences import Span, split_long

LONGEST_CLAIM = 45  # words; the judge learnt on sentences, and a text without stops must not slip past it
DOUBTED = 0.35  # log odds of a contradiction
WIDER_WORDS, IDEA_WORDS = 150, 70  # that the judge reads: of the lesson for a doubted claim, of the summary for an idea
IDEA_MARGIN = 0.3  # of nearness: a sentence that is further behind the nearest hardly ever has the idea
# The judge's log odds are joined with the encoder's cosines, by weights fitted on the development lessons.
IMPORTANCE_WEIGHT, SHARPNESS = 1.15, 15  # of the lesson's sentences near a claim
NEARNESS_WEIGHT, NEAR = 4.5, 0.4  # of a sound claim near an idea
TEACHERS_SHIFT = 0.7  # as a teacher's idea is found in words that are further from it
RETOLD, FAR = 0.72, 0.25  # cosines from which, and under which, the encoder settles an idea without the judge


class Claim(NamedTuple):
    """A sentence of the summary, or a part of one that runs on."""

    span: Span  # in the text as typed
    sentence: int
    text: str  # as read
    words: Sequence[Word]
    vector: Array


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


class FoundIdea(NamedTuple):
    chance: float  # that the summary says it
    nearest: Span  # the claim that comes nearest to it


def check_claims(comparison: Comparison, encoder: Encoder, judge: Judge) -> list[CheckedClaim]:
    lesson, claims = comparison.lesson, list(_claims(comparison, encoder))
    sources = [lesson.evidence.find(claim.vector, claim.words) for claim in claims]
    findings = judge.weigh(Pair(claim.text, found.sentences) for claim, found in zip(claims, sources, strict=True))
    return [
        CheckedClaim(claim, found, finding, _main_chance(claim, finding, lesson))
        for claim, found, finding in zip(claims, sources, findings, strict=True)
    ]


def look_wider(checked: Sequence[CheckedClaim], lesson: Lesson, judge: Judge) -> Iterator[CheckedClaim]:
    """Most false alarms come of evidence that lacks the fact, so a doubt must survive a wider look."""
    wider = judge.start_weighing(
        Pair(claim.text, lesson.evidence.find(claim.vector, claim.words, WIDER_WORDS).sentences)
        for claim in (one.claim for one in checked if one.is_doubted)
    )
    return (
        replace(one, finding=min(one.finding, next(wider), key=attrgetter("doubt"))) if one.is_doubted else one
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
    lesson = comparison.lesson
    vectors = _embed(encoder, tuple(one.idea for one in lesson.ideas))
    is_sound = [one.is_supported and one.finding.empty < 0.5 for one in claims]
    claim_vectors = np.array([one.claim.vector for one in claims])
    nearness = claim_vectors @ vectors.T
    cosines = nearness * np.array(is_sound)[:, None]
    chances = np.zeros(len(vectors))
    if not lesson.has_teachers_ideas:  # the lesson's own sentence has details that a true retelling of it may drop
        chances[cosines.argmax(axis=1)[cosines.max(axis=1) >= RETOLD]] = 1
    unsettled = np.flatnonzero((chances == 0) & (nearness.max(axis=0) >= FAR)).tolist()
    summary = Evidence([Quotation(one.claim.text, 0) for one in claims], claim_vectors)
    findings = judge.weigh(idea_pair(lesson.ideas[at].idea, vectors[at], summary) for at in unsettled)
    shift = TEACHERS_SHIFT * lesson.has_teachers_ideas
    for at, finding in zip(unsettled, findings, strict=True):
        chances[at] = _shifted(finding.says, NEARNESS_WEIGHT * max(cosines[:, at].max() - NEAR, 0) + shift)
    nearest = (claims[at].claim.span for at in nearness.argmax(axis=0))
    return list(map(FoundIdea, chances.tolist(), nearest))


def idea_pair(idea: str, vector: Array, summary: Evidence) -> Pair:
    """The judge learnt to look for ideas in answers, and a summary is put to it as one."""
    return Pair(idea, summary.find(vector, find_words(idea), IDEA_WORDS, IDEA_MARGIN).sentences, "Summary")


@lru_cache(maxsize=32)
def _embed(encoder: Encoder, ideas: tuple[str, ...]) -> Array:
    return encoder.embed(ideas)


def _claims(comparison: Comparison, encoder: Encoder) -> Iterator[Claim]:
    read, typed = comparison.read, comparison.summary
    for index, (words, typed_words) in enumerate(zip(read.by_sentence, typed.by_sentence, strict=True)):
        spans = list(split_long(read.text, read.sentences[index], LONGEST_CLAIM))
        if len(spans) == 1:
            yield Claim(typed.sentences[index], index, read.text[slice(*spans[0])], words, comparison.vectors[index])
            continue
        for start, end in spans:
            if places := [place for place, word in enumerate(words) if start <= word.start < end]:
                span, text = Span(typed_words[places[0]].start, typed_words[places[-1]].end), read.text[start:end]
                yield Claim(span, index, text, [words[place] for place in places], encoder.embed([text])[0])
