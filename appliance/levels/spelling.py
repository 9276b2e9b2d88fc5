"""Mends an answer's spelling, towards the words of this question only."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rapidfuzz import distance, process

from appliance.levels.marks import MAX_READ
from appliance.text.lemmas import is_english
from appliance.text.terminal import printable
from appliance.text.words import INVISIBLE

LETTERS = re.compile(r"[^\W\d_]+")
TOKEN = re.compile(rf"{LETTERS.pattern}|\d+")
LEAST_LIKENESS = 0.66
LEAST_USES = 3  # answers; so the list of words says nothing about any one writer
_PLAIN = str.maketrans("’", "'", INVISIBLE)


def normalise(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", printable(text)).translate(_PLAIN).lower().split())


class Speller:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = list(words)  # of two that are as near, the earlier wins
        self._known = frozenset(words)
        self._mend_word = lru_cache(maxsize=20_000)(self._nearest)

    @classmethod
    def learn(cls, wording: str, answers: Iterable[str] = ()) -> "Speller":
        """From the teacher's words, and the dictionary words that several answers use."""
        uses = Counter(word for answer in answers for word in set(LETTERS.findall(normalise(answer[:MAX_READ]))))
        common = {word for word, count in uses.items() if count >= LEAST_USES and is_english(word)}
        return cls(sorted(common.union(LETTERS.findall(normalise(wording))), key=lambda word: (-uses[word], word)))

    def mend(self, text: str) -> str:
        return LETTERS.sub(lambda match: self._mend_word(match[0]), normalise(text[:MAX_READ]))

    def knows(self, word: str) -> bool:
        return word in self._known or is_english(word)

    def _nearest(self, word: str) -> str:
        if len(word) < 4 or self.knows(word):
            return word
        likeness = distance.OSA.normalized_similarity
        nearest = process.extractOne(word, self.words, scorer=likeness, score_cutoff=LEAST_LIKENESS)
        return nearest[0] if nearest else word
