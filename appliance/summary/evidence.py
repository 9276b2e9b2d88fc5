"""Where a text speaks of what a sentence says, found by meaning and by rare words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import inf, log
from typing import NamedTuple

import numpy as np

from appliance.inference.session import Array
from appliance.text.lemmas import Word, find_words

EVIDENCE_WORDS = 85  # that the judge reads for one sentence
WORDS_A_SENTENCE = 14  # at most one sentence is taken for so many words of room, which keeps out weak finds
# What is added to a cosine for having all of a sentence's terms, for those not yet found, and for being next to a find.
TERMS, NEW_TERMS, NEXT_TO, ANTECEDENT = 0.3, 0.5, 0.06, 0.12
_LEANS_BACK = re.compile(r"\W*(?:\w+,? )?(?:he|she|it|they|this|these|that|his|her|their|such)\b", re.IGNORECASE)


class Quotation(NamedTuple):
    text: str
    paragraph: int


class Sources(NamedTuple):
    sentences: list[str]  # in the text's order
    nearest: Quotation
    closeness: float  # its cosine


class Evidence:
    def __init__(self, sentences: Sequence[Quotation], vectors: Array) -> None:
        self.sentences, self.vectors = sentences, vectors
        self._lengths = np.array([len(sentence.text.split()) for sentence in sentences])
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, sentence in enumerate(sentences):
            for term in _terms(find_words(sentence.text)):
                self._places[term].append(place)

    def find(self, vector: Array, words: Iterable[Word], room: int = EVIDENCE_WORDS, margin: float = inf) -> Sources:
        """Greedily, as one sentence of a summary often draws on several. None is over `margin` behind the nearest."""
        terms = _terms(words)
        has = np.zeros((len(terms), len(self.sentences)))
        for row, term in zip(has, terms, strict=True):
            row[self._places.get(term, [])] = 1
        weights = np.array([log(1 + len(self.sentences) / (uses or len(self.sentences))) for uses in has.sum(axis=1)])
        weights /= weights.sum() + 1
        cosines = np.einsum("sd,d->s", self.vectors, vector)
        nearness, chosen = cosines + TERMS * weights @ has, list[int]()
        most, least = room // WORDS_A_SENTENCE, nearness.max() - margin
        while len(chosen) < most and (merits := nearness + NEW_TERMS * weights @ has).max() > least:
            chosen.append(place := int(merits.argmax()))
            weights, room = weights * (1 - has[:, place]), room - self._lengths[place]
            nearness[max(place - 1, 0) : place + 2] += NEXT_TO
            if place and _LEANS_BACK.match(self.sentences[place].text):
                nearness[place - 1] += ANTECEDENT
            nearness[place] = nearness[self._lengths > room] = -np.inf
        found = [self.sentences[place].text for place in sorted(chosen)]
        return Sources(found, self.sentences[chosen[0]], float(cosines[chosen[0]]))

    def third_with(self, statement: str, paragraph: int) -> int:
        """Which third of the paragraph, from 0, has most of the statement's terms."""
        places = [place for place, sentence in enumerate(self.sentences) if sentence.paragraph == paragraph]
        terms = _terms(find_words(statement))
        shared = [sum(place in self._places.get(term, ()) for term in terms) for place in places]
        return round(2 * int(np.argmax(shared)) / max(len(places) - 1, 1))


def _terms(words: Iterable[Word]) -> list[str]:
    return list(dict.fromkeys(word.lemma for word in words if not word.is_stop))
