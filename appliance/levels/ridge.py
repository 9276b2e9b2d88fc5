"""What the ridge regression learns. The fitting is in `design`, so that marking never waits for SciPy to load."""

from dataclasses import dataclass

from appliance.inference.session import Array
from appliance.levels.features import Features


@dataclass(frozen=True)
class Weights:
    buckets: Array  # in order
    wording: Array  # a weight for each of those
    meaning: Array
    findings: Array  # none in a model of format 1
    bias: float

    def wording_score(self, buckets: Array, values: Array) -> float:
        places = self.buckets.searchsorted(buckets)
        known = places != self.buckets.searchsorted(buckets, side="right")
        return self.bias + float(self.wording[places[known]] @ values[known])

    def score(self, features: Features) -> float:
        judged = self.findings @ features.findings[: len(self.findings)]
        return self.wording_score(features.buckets, features.values) + float(self.meaning @ features.meaning + judged)
