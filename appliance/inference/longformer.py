"""The published kind of scorer, which a larger pack may hold: a transformer over the summary and its lesson."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import product
from pathlib import Path

import numpy as np

from appliance.inference.encoder import load_tokenizer
from appliance.inference.session import Array, Network, open_network_and_inputs
from appliance.inference.token_marks import TokenMarker

MOST_TOKENS = 4096
MOST_SUMMARY_TOKENS = 1024
_MARKERS = 3
_LESSONS_KEPT = 8


class PairTokenizer:
    """`inputs` names those that the network takes. Some take no `lesson_ids`, and the oldest no `marks`."""

    def __init__(self, file: Path, inputs: Collection[str]) -> None:
        self._tokenizer, self._inputs = load_tokenizer(file), inputs
        self._prepared = lru_cache(_LESSONS_KEPT)(self._prepare)

    def split(self, summary: str, lesson: str) -> Iterator[dict[str, Array]]:
        """The network's inputs, in as few windows as it can read. Nothing is left out."""
        marker, given = self._prepared(lesson)
        encoded = self._tokenizer.encode(summary)
        ids, marks = np.array(encoded.ids), marker.mark(summary, encoded.offsets)
        own = range(1, len(ids) - 1)
        room = MOST_TOKENS - _MARKERS - min(len(own), MOST_SUMMARY_TOKENS)
        for first, second in product(_windows(len(own), MOST_SUMMARY_TOKENS), _windows(len(given), room)):
            read = [0, *own[first], -1]
            window = {"summary_ids": ids[read], "marks": marks[read], "lesson_ids": np.array([*given[second], ids[-1]])}
            yield {name: window[name] for name in self._inputs}

    def _prepare(self, lesson: str) -> tuple[TokenMarker, list[int]]:
        read = lesson if "lesson_ids" in self._inputs else ""
        return TokenMarker(lesson), self._tokenizer.encode(read, add_special_tokens=False).ids


class Longformer:
    def __init__(self, tokenizer: Path, network: Network, inputs: Collection[str]) -> None:
        self._tokenizer, self._network = PairTokenizer(tokenizer, inputs), network

    @classmethod
    def open(cls, tokenizer: Path, graph: Path) -> "Longformer":
        return cls(tokenizer, *open_network_and_inputs(graph))

    def score(self, summary: str, lesson: str) -> Array:
        """Content and Wording."""
        windows = self._tokenizer.split(summary, lesson)
        batches = ({name: part[None] for name, part in window.items()} for window in windows)
        return np.asarray(np.mean([self._network(batch)[0][0] for batch in batches], axis=0))


def _windows(tokens: int, most: int) -> list[slice]:
    """As few windows as will hold the tokens, of even size."""
    count = max(-(-tokens // most), 1)
    return [slice(tokens * index // count, tokens * (index + 1) // count) for index in range(count)]
