"""Mends an answer's spelling, towards the words of this question only."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from appliance.levels.marks import MAX_READ
from appliance.text.lemmas import is_english
from appliance.text.spelling import Speller
from appliance.text.terminal import printable
from appliance.text.words import INVISIBLE

LETTERS = re.compile(r"[^\W\d_]+")
TOKEN = re.compile(rf"{LETTERS.pattern}|\d+")
LEAST_USES = 3  # answers; so the list of words says nothing about any one writer
_PLAIN = str.maketrans("’", "'", INVISIBLE)


def normalise(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", printable(text)).translate(_PLAIN).lower().split())


class AnswerSpeller(Speller):
    def __init__(self, words: Sequence[str]) -> None:
        super().__init__(words, loose=True)
        self._mend_word = lru_cache(maxsize=20_000)(lambda word: self.correct(word, {}))

    @classmethod
    def learn(cls, wording: str, answers: Iterable[str] = ()) -> "AnswerSpeller":
        """From the teacher's words, and the dictionary words that several answers use."""
        uses = Counter(word for answer in answers for word in set(LETTERS.findall(normalise(answer[:MAX_READ]))))
        common = {word for word, count in uses.items() if count >= LEAST_USES and is_english(word)}
        return cls(sorted(common.union(LETTERS.findall(normalise(wording))), key=lambda word: (-uses[word], word)))

    def mend(self, text: str) -> str:
        return LETTERS.sub(lambda match: self._mend_word(match[0]), normalise(text[:MAX_READ]))
