"""Where sentences start and end."""

import re
from typing import NamedTuple

import sentencex

from appliance.text.words import WORD


class Span(NamedTuple):
    start: int
    end: int


def find_sentences(text: str) -> list[Span]:
    """The sentences that have a word in them, without the white space around them."""
    spans = []
    for sentence in sentencex.get_sentence_boundaries("en", text):
        start, end = sentence["start_index"], sentence["end_index"]
        if WORD.search(text, start, end) and (trimmed := _TRIMMED.search(text, start, end)):
            spans.append(Span(*trimmed.span()))
    return spans


_TRIMMED = re.compile(r"\S(?:.*\S)?", re.DOTALL)
