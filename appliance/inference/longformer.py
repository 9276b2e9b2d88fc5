"""The published kind of scorer, which a larger pack may hold: it reads the summary and the lesson together."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np

from appliance.inference.encoder import load_tokenizer
from appliance.inference.session import Array, Network

MOST_TOKENS = 4096
MOST_SUMMARY_TOKENS = 1024
_MARKERS = 3


class PairTokenizer:
    def __init__(self, file: Path) -> None:
        self._tokenizer = load_tokenizer(file)

    def split(self, summary: str, lesson: str) -> Iterator[tuple[list[int], list[int]]]:
        """The ids of the two, in as few pairs as the network can read. Nothing is left out."""
        start, *own, end = self._tokenizer.encode(summary).ids
        given = self._tokenizer.encode(lesson, add_special_tokens=False).ids
        room = MOST_TOKENS - _MARKERS - min(len(own), MOST_SUMMARY_TOKENS)
        for first, second in product(_windows(len(own), MOST_SUMMARY_TOKENS), _windows(len(given), room)):
            yield [start, *own[first], end], [*given[second], end]


class Longformer:
    def __init__(self, tokenizer: Path, network: Network) -> None:
        self._tokenizer, self._network = PairTokenizer(tokenizer), network

    def score(self, summary: str, lesson: str) -> Array:
        """Content and Wording."""
        pairs = self._tokenizer.split(summary, lesson)
        inputs = ({"summary_ids": np.array([own]), "lesson_ids": np.array([given])} for own, given in pairs)
        return np.asarray(np.mean([self._network(pair)[0][0] for pair in inputs], axis=0))


def _windows(tokens: int, most: int) -> list[slice]:
    """As few windows as will hold the tokens, of even size."""
    count = max(-(-tokens // most), 1)
    return [slice(tokens * index // count, tokens * (index + 1) // count) for index in range(count)]
