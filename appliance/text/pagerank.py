"""PageRank, for key words, key phrases and key sentences alike."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
_DAMPING, _TOLERANCE, _MOST_ROUNDS = 0.85, 1e-6, 200  # the first two as in networkx


def pagerank(nodes: Iterable[str], links: Sequence[tuple[str, str, float]]) -> dict[str, float]:
    """Each link is given in both directions, with its weight. The scores add up to one, as in networkx."""
    positions = {node: position for position, node in enumerate(nodes)}
    if not positions:
        return {}
    sources = np.array([positions[source] for source, _, _ in links], dtype=int)
    targets = np.array([positions[target] for _, target, _ in links], dtype=int)
    weights, size = np.array([link[2] for link in links], dtype=float), len(positions)
    scores = stationary(size, lambda given: np.bincount(targets, weights * given[sources], size).astype(float))
    return dict(zip(positions, scores.tolist(), strict=True))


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
