"""Each summary's divergence from its source, and its Content and Wording."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from appliance.compare.samples import Measures, Sample
from appliance.summary.scoring.divergence import WordDistribution
from appliance.summary.scoring.language import reads_as_english
from appliance.text.document import Document
from appliance.text.lemmas import find_words

if TYPE_CHECKING:
    from appliance.summary.scorer import Scorer


def measure(
    samples: Sequence[Sample],
    *,
    scores: bool = True,
    pack: Path | None = None,
    watch: Callable[[Sequence[int]], Iterable[int]] = iter,
) -> list[Sample]:
    """The same samples, all with measures. `watch` wraps the work that is left, to show its progress."""
    measured, places = list(samples), dict[Document, int]()
    waiting = [at for at, sample in enumerate(samples) if sample.measures is None]
    waiting.sort(key=lambda at: places.setdefault(samples[at].source, len(places)))  # so each source is read once
    scorer = None
    if scores and waiting:
        from appliance.summary.scorer import Scorer

        scorer = Scorer(pack, scores_only=True)
    for source, positions in groupby(watch(waiting), lambda at: samples[at].source):
        measures_of = _measurer(source, scorer)
        for at in positions:
            measured[at] = replace(samples[at], measures=measures_of(samples[at].summary))
    return measured


def _measurer(source: Document, scorer: "Scorer | None") -> Callable[[str], Measures]:
    """Divergence works in any language that spaces its words. The scores need English."""
    words = find_words(source.text)
    distribution, lesson = WordDistribution(words), None
    if scorer and reads_as_english(words):
        from appliance.summary.lesson import embed_lesson

        lesson = embed_lesson(source, scorer.pack.encoder)

    def measures_of(summary: str) -> Measures:
        divergence = distribution.divergence(find_words(summary))
        if not (scorer and lesson):
            return Measures(divergence)
        assessment = scorer.score(lesson, summary, filters=False)
        return Measures(divergence, assessment.content, assessment.wording)

    return measures_of
