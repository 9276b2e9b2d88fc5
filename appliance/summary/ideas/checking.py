"""What the judge finds in a summary: each sentence against the lesson, and each main idea against the summary."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import exp
from typing import NamedTuple

import numpy as np

from appliance.inference.encoder import Encoder
from appliance.inference.judge import Finding, Judge, join_sentences
from appliance.inference.session import Array
from appliance.summary.evidence import Evidence, Quotation, Sources
from appliance.summary.lesson import Lesson
from appliance.summary.scoring.comparison import Comparison
from appliance.text.lemmas import Word, find_words
from appliance.text.sentences import Span, split_long

LONGEST_CLAIM = 45  # words; the judge learnt on sentences, and a text without stops must not slip past it
WIDER_WORDS = 150
SUMMARY_WORDS = 260  # that the judge reads for one idea: the whole of a summary of the usual length
# The judge's log odds are joined with the encoder's cosines, by weights fitted on the development lessons.
IMPORTANCE_WEIGHT, SHARPNESS = 1.15, 15  # of the lesson's sentences near a claim
NEARNESS_WEIGHT, NEAR, SAID_SHIFT = 4.5, 0.4, 0.3  # of a sound claim near an idea
RETOLD = 0.72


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
    def is_supported(self) -> bool:
        return min(self.finding.says, self.sources.closeness) > 0.5


class FoundIdea(NamedTuple):
    chance: float  # that the summary says it
    nearest: Span  # the claim that comes nearest to it


def check_claims(comparison: Comparison, encoder: Encoder, judge: Judge) -> list[CheckedClaim]:
    return [_check(claim, comparison.lesson, judge) for claim in _claims(comparison, encoder)]


def _check(claim: Claim, lesson: Lesson, judge: Judge) -> CheckedClaim:
    """Most false alarms come of evidence that lacks the fact, so a doubt must survive a wider look."""
    evidence = lesson.evidence
    sources = evidence.find(claim.vector, claim.words)
    finding = judge.check(claim.text, " ".join(sources.sentences))
    if finding.doubt > 0:
        wider = judge.check(claim.text, " ".join(evidence.find(claim.vector, claim.words, WIDER_WORDS).sentences))
        finding = min(finding, wider, key=lambda one: one.doubt)
    importance = np.average(lesson.importance, weights=np.exp(SHARPNESS * evidence.vectors @ claim.vector))
    return CheckedClaim(claim, sources, finding, _shifted(finding.main, IMPORTANCE_WEIGHT * float(importance)))


def _shifted(chance: float, log_odds: float) -> float:
    return chance / (chance + (1 - chance) * exp(-log_odds))


def check_ideas(
    comparison: Comparison, claims: Sequence[CheckedClaim], encoder: Encoder, judge: Judge
) -> list[FoundIdea]:
    lesson = comparison.lesson
    vectors = _embed(encoder, tuple(one.idea for one in lesson.ideas))
    is_sound = [one.is_supported and one.finding.empty < 0.5 for one in claims]
    nearness = np.array([one.claim.vector for one in claims]) @ vectors.T
    cosines = nearness * np.array(is_sound)[:, None]
    chances = [
        _shifted(finding.says, NEARNESS_WEIGHT * max(cosine - NEAR, 0) + SAID_SHIFT)
        for finding, cosine in zip(_weigh_ideas(comparison, vectors, judge), cosines.max(axis=0).tolist(), strict=True)
    ]
    if not lesson.has_teachers_ideas:  # the lesson's own sentence has details that a true retelling of it may drop
        for row in cosines:
            if row.max() >= RETOLD:
                chances[row.argmax()] = 1.0
    return [FoundIdea(chance, claims[at].claim.span) for chance, at in zip(chances, nearness.argmax(0), strict=True)]


@lru_cache(maxsize=32)
def _embed(encoder: Encoder, ideas: tuple[str, ...]) -> Array:
    return encoder.embed(ideas)


def _weigh_ideas(comparison: Comparison, vectors: Array, judge: Judge) -> list[Finding]:
    ideas, sentences = [one.idea for one in comparison.lesson.ideas], comparison.read.sentence_texts
    if len(comparison.read.words) <= SUMMARY_WORDS:
        return judge.weigh((idea, [*join_sentences(sentences)]) for idea in ideas)
    summary = Evidence([Quotation(text, 0) for text in sentences], comparison.vectors)
    return judge.weigh(
        (idea, [*join_sentences(summary.find(vector, find_words(idea), SUMMARY_WORDS).sentences)])
        for idea, vector in zip(ideas, vectors, strict=True)
    )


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
