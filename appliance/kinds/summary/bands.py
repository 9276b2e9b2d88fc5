"""Content scores, counted in bands."""

import math
from collections import Counter
from collections.abc import Sequence

BAND = 0.5
LOWEST_BAND, HIGHEST_BAND = -2.0, 2.0
_EDGES = [LOWEST_BAND + n * BAND for n in range(round((HIGHEST_BAND - LOWEST_BAND) / BAND))]


def spread(scores: Sequence[float]) -> dict[float, int]:
    """By the lower edge of each band. The end bands take all beyond them."""
    counts = Counter(min(max(math.floor(score / BAND) * BAND, _EDGES[0]), _EDGES[-1]) for score in scores)
    return {edge: counts[edge] for edge in _EDGES}


def band_name(edge: float) -> str:
    ends = {_EDGES[0]: f"under {edge + BAND:+.1f}", _EDGES[-1]: f"{edge:+.1f} or more"}
    return ends.get(edge, f"{edge:+.1f} to {edge + BAND:+.1f}")
