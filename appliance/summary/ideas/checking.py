"""What the judge finds of each of a summary's sentences, against the lesson."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import exp
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from appliance.inference.encoder import EncodedSentence, Encoder
from appliance.inference.judge import Finding, Judge
from appliance.inference.judge_inputs import Pair
from appliance.inference.session import Array
from appliance.summary.evidence import Sources
from appliance.summary.lesson import Lesson
from appliance.summary.scoring.comparison import Comparison
from appliance.text.lemmas import Word
from appliance.text.sentences import Span, split_long

LONGEST_CLAIM = 45  # words; the judge learnt on sentences, and a text without stops must not slip past it
DOUBTED = 0.0  # log odds of a contradiction
WIDER_WORDS = 150  # of the lesson, that the screen reads again for a doubted claim
# The judge's log odds are joined with the encoder's findings, by weights chosen on the development lessons.
IMPORTANCE_WEIGHT, SHARPNESS = 1.15, 15  # of the lesson's sentences near a claim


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


def check_claims(claims: Sequence[Claim], lesson: Lesson, judge: Judge) -> Iterator[CheckedClaim]:
    """Like `look_closer`, it returns while the work goes on."""
    sources = [lesson.evidence.find(claim.vector, claim.words) for claim in claims]
    findings = judge.start_screening(
        Pair(claim.text, found.sentences) for claim, found in zip(claims, sources, strict=True)
    )
    return (
        CheckedClaim(claim, found, finding, _main_chance(claim, finding, lesson))
        for claim, found, finding in zip(claims, sources, findings, strict=True)
    )


def look_closer(checked: Sequence[CheckedClaim], lesson: Lesson, judge: Judge) -> Iterator[CheckedClaim]:
    """A doubt must survive a wider look, as evidence often lacks the fact, and then the comparer."""
    wider = judge.start_screening(
        Pair(claim.text, lesson.evidence.find(claim.vector, claim.words, WIDER_WORDS).sentences)
        for claim in (one.claim for one in checked if one.is_doubted)
    )
    checked = list(_with_least_doubt(checked, wider))
    closer = judge.start_weighing(Pair(one.claim.text, one.sources.sentences) for one in checked if one.is_doubted)
    return _with_least_doubt(checked, closer)


def _with_least_doubt(checked: Sequence[CheckedClaim], again: Iterator[Finding]) -> Iterator[CheckedClaim]:
    """`again` has a finding for each doubted claim."""
    for one in checked:
        yield replace(one, finding=min(one.finding, next(again), key=attrgetter("doubt"))) if one.is_doubted else one


def _main_chance(claim: Claim, finding: Finding, lesson: Lesson) -> float:
    importance = np.average(lesson.importance, weights=np.exp(SHARPNESS * lesson.evidence.vectors @ claim.vector))
    return shifted(finding.main, IMPORTANCE_WEIGHT * float(importance))


def shifted(chance: float, log_odds: float) -> float:
    return chance / (chance + (1 - chance) * exp(-log_odds))


def find_claims(comparison: Comparison, encoder: Encoder) -> Iterator[Claim]:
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
