"""Which of a text's words are its source's own, in the source's order."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from appliance.text.lemmas import Word

Array = NDArray[Any]
RUN_LENGTHS = (1, 2, 3, 5, 8, 13)
COPIED_RUN = 5  # shorter runs are mostly names and terms, which have no other words
OWN_STRETCH = 7  # fewer words of one's own, between copied ones, are only a patch
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class WordRuns:
    """A source's runs of words as sorted hashes: a look-up hardly depends on the source's length."""

    def __init__(self, words: Sequence[Word], lengths: Sequence[int] = RUN_LENGTHS) -> None:
        self._lengths = lengths
        self._runs = np.unique(np.concatenate(list(_hash_runs(words, lengths).values())))
        self._trigrams = _content_trigrams(words)
        self._bridges = np.unique(np.concatenate(list(_hash_bridges(words).values())))

    def copied_lengths(self, words: Sequence[Word]) -> Array:
        """For each word, the longest of the lengths that it lies in and the source has too; 0 for none."""
        lengths = np.zeros(len(words), dtype=np.int64)
        for length, hashes in _hash_runs(words, self._lengths).items():
            starts = np.flatnonzero(_among(hashes, self._runs))
            lengths[starts[:, None] + np.arange(length)] = length
        return lengths

    def patched(self, words: Sequence[Word]) -> Array:
        """For each word, whether it is within two pairs of words that follow closely here and in the source."""
        patched = np.zeros(len(words), dtype=bool)
        for length, hashes in _hash_bridges(words).items():
            patched[np.flatnonzero(_among(hashes, self._bridges))[:, None] + np.arange(length)] = True
        return patched

    def containment(self, words: Sequence[Word]) -> float:
        """The share of the distinct trigrams, stop words removed, that the source has."""
        trigrams = _content_trigrams(words)
        return float(_among(trigrams, self._trigrams).sum() / max(len(trigrams), 1))


def copied_spans(words: Sequence[Word], copied_lengths: Array) -> tuple[tuple[int, int], ...]:
    """The character spans to show as copied."""
    stretches = groupby(zip(words, copied_lengths >= COPIED_RUN, strict=True), key=lambda pair: pair[1])
    copied = ([word for word, _ in stretch] for is_copied, stretch in stretches if is_copied)
    return tuple((run[0].start, run[-1].end) for run in copied)


def patchwork(patched: Array) -> float:
    """The share of a text that is the source's, counting the few words swapped in. None, if little is copied."""
    stretches = (len(list(stretch)) for is_patched, stretch in groupby(patched.tolist()) if not is_patched)
    own = sum(length for length in stretches if length >= OWN_STRETCH)
    return 1 - own / len(patched) if patched.sum() >= max(len(patched) / 2, 2 * OWN_STRETCH) else 0.0


def repeated_share(words: Sequence[Word], length: int = 3) -> float:
    """The share of a text's runs of so many words that it has used before."""
    runs = _hash_runs(words, [length])[length]
    return 1 - len(np.unique(runs)) / len(runs) if len(runs) else 0.0


def _content_trigrams(words: Sequence[Word]) -> Array:
    return np.unique(_hash_runs([word for word in words if not word.is_stop], [3])[3])


def _hash_runs(words: Sequence[Word], lengths: Sequence[int]) -> dict[int, Array]:
    singles = np.array([hash(word.form) for word in words], dtype=np.int64).view(np.uint64)
    runs = {1: singles}
    for length in range(2, max(lengths) + 1):
        runs[length] = runs[length - 1][:-1] * _MIXER + singles[length - 1 :]
    return {length: runs[length] for length in lengths}


def _hash_bridges(words: Sequence[Word]) -> dict[int, Array]:
    """Each two pairs of words with none, one or two between them, by the length of the whole."""
    pairs = _hash_runs(words, [2])[2]
    return {2 + step: pairs[:-step] * _MIXER * _MIXER + pairs[step:] for step in (2, 3, 4)}


def _among(hashes: Array, known: Array) -> Array:
    return np.asarray(known.searchsorted(hashes, "right") > known.searchsorted(hashes, "left"))
