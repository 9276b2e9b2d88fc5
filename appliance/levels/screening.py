"""Texts that are no answer, however many of the right words they have."""

import re
from enum import Enum
from functools import lru_cache
from itertools import pairwise

from appliance.levels.spelling import LETTERS, TOKEN, AnswerSpeller, normalise
from appliance.text.copying import WordRuns
from appliance.text.lemmas import STOP_WORDS, find_words

LEAST_KNOWN = 0.5
MOST_COPIED = 0.85
LEAST_JOINING = 0.1
LEAST_VARIETY = 0.25
_RUN = 4  # words in a row that count as copied
_NO_WORD = re.compile(r"(.)\1+|[^ai]")  # the dictionary has letters and the like
_JOINING = STOP_WORDS - {"and", "or", "also", "plus", "then", "s", "etc"}  # a list has these too


class Flaw(str, Enum):
    EMPTY = "empty"
    GIBBERISH = "gibberish"
    COPIED = "copied"
    LIST = "list"


def find_flaw(mended: str, question: str, speller: AnswerSpeller) -> Flaw | None:
    tokens, words = TOKEN.findall(mended), LETTERS.findall(mended)
    if not tokens:
        return Flaw.EMPTY
    known = sum(len(word) for word in words if speller.knows(word) and not _NO_WORD.fullmatch(word))
    if not words or known < LEAST_KNOWN * sum(map(len, words)):
        return Flaw.GIBBERISH
    if (_runs(question).copied_lengths(find_words(mended)) > 0).mean() >= MOST_COPIED:
        return Flaw.COPIED
    if len(set(words)) < min(LEAST_VARIETY * len(words), 15) or not (_is_joined(words) or _is_terse(mended)):
        return Flaw.LIST
    return None


def _is_terse(text: str) -> bool:
    """Short sentences can do without joining words: `Algae block light. Plants die.`"""
    lengths = [len(words) for sentence in text.split(".") if (words := LETTERS.findall(sentence))]
    return "." in text and "," not in text and max(lengths) <= 5 and sum(lengths) > 2.2 * len(lengths)


def _is_joined(words: list[str]) -> bool:
    """A few joining words at the start do not make a sentence of the list that follows."""
    joins = [-1, *(place for place, word in enumerate(words) if word in _JOINING), len(words)]
    longest_run = max(after - before - 1 for before, after in pairwise(joins))
    return len(joins) - 2 >= LEAST_JOINING * len(words) and longest_run < max(10, 0.6 * len(words))


@lru_cache(maxsize=16)
def _runs(question: str) -> WordRuns:
    return WordRuns(find_words(normalise(question)), [_RUN])
