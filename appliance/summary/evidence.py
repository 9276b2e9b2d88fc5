"""Where a lesson speaks of what a sentence says, found by meaning and by rare words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import log
from typing import NamedTuple

import numpy as np

from appliance.inference.judge import join_sentences
from appliance.inference.session import Array
from appliance.text.lemmas import Word, find_words

PASSAGES = 3  # that the judge reads for one sentence
TERMS_IN_SENTENCE, TERMS_IN_PASSAGE = 0.3, 0.4  # what all of a sentence's terms add to a cosine


class Quotation(NamedTuple):
    text: str
    paragraph: int


class Sources(NamedTuple):
    passages: list[str]  # the likeliest first
    sentence: Quotation  # the nearest
    closeness: float  # its cosine


class Evidence:
    def __init__(self, sentences: Sequence[Quotation], vectors: Array) -> None:
        self.sentences, self.vectors = sentences, vectors
        self.passages, counts = zip(*join_sentences(sentence.text for sentence in sentences), strict=True)
        self._passage_of = np.repeat(np.arange(len(counts)), counts)
        self._firsts = np.cumsum([0, *counts[:-1]])
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, sentence in enumerate(sentences):
            for term in _terms(find_words(sentence.text)):
                self._places[term].append(place)

    def passage_with(self, sentence: int) -> str:
        return str(self.passages[self._passage_of[sentence]])

    def third_with(self, statement: str, paragraph: int) -> int:
        """Which third of the paragraph, from 0, has most of the statement's terms."""
        places = [place for place, sentence in enumerate(self.sentences) if sentence.paragraph == paragraph]
        terms = _terms(find_words(statement))
        shared = [sum(place in self._places.get(term, ()) for term in terms) for place in places]
        return round(2 * int(np.argmax(shared)) / max(len(places) - 1, 1))

    def find(self, vector: Array, words: Iterable[Word], passages: int = PASSAGES) -> Sources:
        in_sentence, in_passage, total = np.zeros(len(self.sentences)), np.zeros(len(self.passages)), 1.0
        for term in _terms(words):
            places = self._places.get(term, [])
            total += (weight := log(1 + len(self.sentences) / (len(places) or len(self.sentences))))
            in_sentence[places] += weight
            in_passage[self._passage_of[places]] += weight
        cosines = np.einsum("sd,d->s", self.vectors, vector)
        nearness = cosines + TERMS_IN_SENTENCE * in_sentence / total
        ranks = np.maximum.reduceat(nearness, self._firsts) + TERMS_IN_PASSAGE * in_passage / total
        nearest = int((nearness + ranks[self._passage_of] / 2).argmax())
        best = np.argsort(-ranks, kind="stable")[:passages]
        return Sources([self.passages[index] for index in best], self.sentences[nearest], float(cosines[nearest]))


def _terms(words: Iterable[Word]) -> list[str]:
    return list(dict.fromkeys(word.lemma for word in words if not word.is_stop))
