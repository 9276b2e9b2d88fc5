"""Summaries that need no writer: whole sentences of the source, at 30% of its length."""

from collections.abc import Iterable, Sequence

import numpy as np

from appliance.essay.graph import content_words
from appliance.essay.textrank import textrank
from appliance.text.document import Document
from appliance.text.passage import Passage
from appliance.text.words import count_words

SHARE = 0.3
LEAD, KEY_SENTENCES = "Baseline: lead", "Baseline: key sentences"


def baselines(source: Document) -> dict[str, str]:
    """By the name that each goes under as a writer."""
    every = (text for paragraph in source.paragraphs for text in Passage.of(paragraph).sentence_texts)
    sentences = list(dict.fromkeys(every))
    length = SHARE * count_words(source.text)
    lemmas = [[word.lemma for word in content_words(sentence)] for sentence in sentences]
    ranked = [position for position, words in enumerate(lemmas) if words]
    best = np.argsort(-textrank([lemmas[at] for at in ranked]).round(9), kind="stable") if ranked else ()
    return {
        LEAD: _fill(sentences, range(len(sentences)), length),
        KEY_SENTENCES: _fill(sentences, [ranked[place] for place in best] or range(len(sentences)), length),
    }


def _fill(sentences: Sequence[str], preferred: Iterable[int], length: float) -> str:
    """Take sentences while that brings the length nearer, and keep the source's order."""
    taken: list[int] = []
    for position in preferred:
        words = count_words(sentences[position])
        if taken and words > 2 * length:
            break
        taken.append(position)
        length -= words
    return " ".join(sentences[position] for position in sorted(taken))
