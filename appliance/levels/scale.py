"""From a score to a level, and the chance that the teacher would give that level."""

import math
from dataclasses import dataclass, replace

import numpy as np

from appliance.inference.session import Array

STRETCH = 1.15
_erf = np.vectorize(math.erf, otypes=[float])  # SciPy's takes as long to load as 30 answers do to mark


@dataclass(frozen=True)
class Scale:
    levels: list[int]
    cuts: list[float]  # the score between each level and the next
    blur: float  # how far a score strays from the one that the teacher's level stands for

    @classmethod
    def fit(cls, scores: Array, marks: Array) -> "Scale":
        """The scores must be of answers that the model did not learn from.

        Regression pulls scores towards the mean. One remedy cuts them so that each level gets its share of the answers.
        Another stretches them to the spread of the marks. With few marks, their average beats either.
        """
        levels, counts = np.unique(marks, return_counts=True)
        by_share = np.quantile(scores, np.cumsum(counts + 0.5)[:-1] / (counts + 0.5).sum())
        midpoints = (levels[1:] + levels[:-1]) / 2
        by_spread = scores.mean() + (midpoints - marks.mean()) * scores.std() / marks.std() / STRETCH
        return cls(levels.tolist(), ((by_share + by_spread) / 2).tolist(), 1.0).calibrated(scores, marks)

    def calibrated(self, scores: Array, marks: Array) -> "Scale":
        """With the blur that makes these marks likeliest."""
        places = np.minimum(np.searchsorted(self.levels, marks), len(self.levels) - 1)
        tried = (replace(self, blur=float(blur)) for blur in (scores.std() + 1e-6) * np.geomspace(0.2, 5, 40))
        return max(tried, key=lambda scale: np.log(scale._chances(scores, places) + 1e-3).sum())

    def level(self, scores: Array) -> Array:
        return np.asarray(self.levels)[np.searchsorted(self.cuts, scores)]

    def confidence(self, scores: Array) -> Array:
        return self._chances(scores, np.searchsorted(self.cuts, scores))

    def _chances(self, scores: Array, places: Array) -> Array:
        edges = np.array([-np.inf, *self.cuts, np.inf])
        below, above = _erf((edges[[places, places + 1]] - scores) / (self.blur * math.sqrt(2)))
        return np.asarray((above - below) / 2)
