"""Where sentences start and end, in text as people really type it."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import sentencex

from appliance.text.words import WORD

_TRIMMED = re.compile(r"\S(?:.*\S)?", re.DOTALL)
# Two whole words with a stop between them, which leaves out e.g., U.S. and 3.5. An address is passed over.
_GLUED = re.compile(
    r"(?:https?://|www\.|@)\S+|(?<=[^\W_]{2}|\w[)\"”%])(?P<stop>[.!?]+)"
    r"(?=[^\W\d_]{2}|[AaI] )(?!(?:com|org|net|edu|gov|txt|pdf|docx?|html?|jpg|png)\b)"
)
_ABBREVIATION = re.compile(
    r"\b(?:(?i:approx|cf|esp|incl|viz|vs|e\.g|i\.e)|Capt|Dr|Gen|Lt|Mrs?|Ms|Mt|Prof|Rev|Sgt|St)\.$"
)
_LONGEST_ABBREVIATION = 8
_RUN = re.compile(r"\S{1,40}")
_CLAUSE = re.compile(r"(?<=[.;:!?] )|(?:also|and|but|so|then|while)\b")


class Span(NamedTuple):
    start: int
    end: int


def find_sentences(text: str) -> list[Span]:
    """The sentences that have a word in them, without the white space around them."""
    cuts = [0, *(end for end in sorted(_ends(text)) if not _is_abbreviation(text, end)), len(text)]
    trimmed = (_TRIMMED.search(text, start, end) for start, end in pairwise(cuts) if WORD.search(text, start, end))
    return [Span(*match.span()) for match in trimmed if match]


def _ends(text: str) -> Iterator[int]:
    yield from (sentence["end_index"] for sentence in sentencex.get_sentence_boundaries("en", text))
    yield from (match.end() for match in _GLUED.finditer(text) if match["stop"])


def _is_abbreviation(text: str, end: int) -> bool:
    return bool(_ABBREVIATION.search(text[max(end - _LONGEST_ABBREVIATION - 2, 0) : end].rstrip(" ")))


def split_long(text: str, sentence: Span, most_words: int) -> Iterator[Span]:
    """A sentence that runs on, in parts of about even length that end with a clause where they can."""
    starts = [word.start() for word in _RUN.finditer(text, *sentence)]
    first = 0
    while (left := len(starts) - first) > most_words:
        even = first + left // -(-left // most_words)
        places = range(first + most_words // 4, min(first + most_words, len(starts) - most_words // 4))
        cut = min(places, key=lambda at: abs(at - even) + most_words * (not _CLAUSE.match(text, starts[at])))
        yield Span(starts[first], starts[first] + len(text[starts[first] : starts[cut]].rstrip()))
        first = cut
    yield Span(starts[first], sentence.end)
