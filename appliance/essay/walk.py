"""PageRank's random walk, for key words and key sentences alike."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
_DAMPING, _TOLERANCE, _MOST_ROUNDS = 0.85, 1e-6, 200  # the first two as in networkx


def stationary(size: int, spread: Callable[[Vector], Vector]) -> Vector:
    """`spread` multiplies by the graph's symmetric weights, which so need never be built as a matrix."""
    scores, degrees = np.full(size, 1 / size), spread(np.ones(size))
    linked = degrees > 1e-9
    shares = np.divide(1, degrees, out=np.zeros(size), where=linked)
    for _ in range(_MOST_ROUNDS):
        before, scores = scores, _DAMPING * spread(scores * shares) + (1 - _DAMPING * scores[linked].sum()) / size
        if np.abs(scores - before).sum() < size * _TOLERANCE:
            break
    return scores
