"""The worker's one copy of each pack, which the kinds share."""

from functools import lru_cache
from pathlib import Path

from appliance.summary.scorer import Scorer


@lru_cache(maxsize=2)
def shared_scorer(folder: Path | None) -> Scorer:
    """Of an installed pack, or with None of the one that ships."""
    return Scorer(folder, lazy=True)
