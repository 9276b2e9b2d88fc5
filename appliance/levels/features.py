"""An answer as numbers. Saved models depend on every detail here: a change needs a new format beside this one."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np

from appliance.inference.encoder import EncodedSentence, Encoder
from appliance.inference.session import Array
from appliance.levels.findings import CheckedIdea
from appliance.levels.spelling import TOKEN
from appliance.levels.substitution import Substitutes
from appliance.text.lemmas import STOP_WORDS

BUCKETS = 2**18  # for each kind of n-gram
DETECTORS = 2048
STEM = 5  # letters; past these, endings and misspellings differ more than meanings
_KEPT = 6_000  # readings, at about 20 kB each
_PROBE = "Warm air rises and cools, so the water vapour in it condenses into clouds."


class Features(NamedTuple):
    buckets: Array  # the n-grams that it has
    values: Array  # and how much each counts
    meaning: Array  # the detectors, the sentence vector times the root of the length, and that vector alone
    findings: Array = np.zeros(0, np.float32)  # the judge's chances that it says each idea, then that it contradicts it


class Reader:
    """Remembers what it made of each text, so that retraining reads only what is new."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._ngrams, self._meaning = lru_cache(_KEPT)(ngrams), lru_cache(_KEPT)(self._find_meaning)

    def read(self, mended: str, substitutes: Substitutes, ideas: Sequence[CheckedIdea] = ()) -> Features:
        first, *others = map(self._meaning, substitutes.versions(mended))
        findings = np.array([*(idea.says for idea in ideas), *(idea.contradicts for idea in ideas)], np.float32)
        return Features(*self._ngrams(mended), np.mean([first, *others], axis=0) if others else first, findings)

    def signature(self) -> Array:
        """Tells encoders apart by what they do, so that a pack with a new id and the same encoder still fits."""
        probe = self._encode(_PROBE)
        return unit_rows(np.concatenate([probe.vector, unit_rows(probe.states.mean(axis=0))]))

    def _encode(self, text: str) -> EncodedSentence:
        """Alone, as INT8 texts that share a pass affect each other."""
        return next(self._encoder.encode([text]))

    def _find_meaning(self, text: str) -> Array:
        encoded = self._encode(text)
        # Each detector is a fixed random direction, and fires if any token points that way: a soft bag of words.
        strongest = (unit_rows(encoded.states) @ _directions(encoded.states.shape[1])).max(axis=0)
        parts = np.maximum(strongest - 2, 0), encoded.vector * len(encoded.states) ** 0.5, encoded.vector
        return np.concatenate(parts, dtype=np.float32)


@dataclass(frozen=True)
class Kind:
    """A kind of n-gram, with its share of the kernel. The shares were chosen on the five ASAP questions."""

    find: Callable[[Sequence[str]], list[str]]
    share: float
    by_length: bool = False


def _characters(words: Sequence[str]) -> list[str]:
    text = f" {' '.join(words)} "
    return [text[start : start + size] for size in (3, 4, 5) for start in range(len(text) - size + 1)]


def _pairs(words: Sequence[str], reach: int) -> list[tuple[str, str]]:
    stems = [word[:STEM] for word in words]
    return [(stem, later) for at, stem in enumerate(stems, 1) for later in stems[at : at + reach]]


def _words(words: Sequence[str]) -> list[str]:
    return [*(word[:STEM] for word in words), *map(" ".join, _pairs(words, 1))]


def _nearby(words: Sequence[str]) -> list[str]:
    return [*map(" ".join, _pairs(words, 5))]


def _topics(words: Sequence[str]) -> list[str]:
    return [" ".join(sorted(pair)) for pair in _pairs([word for word in words if word not in STOP_WORDS], 4)]


KINDS = (Kind(_characters, 0.2), Kind(_words, 0.1), Kind(_nearby, 0.1), Kind(_topics, 0.15, by_length=True))
MEANING_SHARES = (0.35, 0.1, 0.05)
FINDINGS_SHARE = 0.6


def ngrams(mended: str) -> tuple[Array, Array]:
    words = TOKEN.findall(mended)
    buckets, values = [], []
    for number, kind in enumerate(KINDS):
        hashes = np.sort(np.fromiter(map(crc32, map(str.encode, kind.find(words))), np.int64) % BUCKETS)
        hashes = hashes[np.diff(hashes, prepend=-1) > 0]
        buckets.append(hashes + number * BUCKETS)
        values.append(np.full(len(hashes), (len(hashes) + 1) ** -0.5 if kind.by_length else 1))
    return np.concatenate(buckets).astype(np.int32), np.concatenate(values, dtype=np.float32)


def meaning_parts(size: int) -> Array:
    """Which of MEANING_SHARES each of a meaning's numbers belongs to."""
    width = (size - DETECTORS) // 2
    return np.repeat([0, 1, 2], [DETECTORS, width, width])


@cache
def _directions(width: int) -> Array:
    """Drawn from a hash, as NumPy's generators may change between releases."""
    bits = np.unpackbits(np.frombuffer(hashlib.shake_128(b"detectors").digest(width * DETECTORS // 8), np.uint8))
    return bits.reshape(width, DETECTORS).astype(np.float32) * 2 - 1


def unit_rows(rows: Array) -> Array:
    return np.asarray(rows / np.linalg.norm(rows, axis=-1, keepdims=True))
