"""Jensen-Shannon divergence between two texts' word distributions (Lin, Chen, Wang and Li).

Copying minimises it, so it measures coverage and is never a mark.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from appliance.text.lemmas import Word

SMOOTHING = 1e-10


class WordDistribution:
    def __init__(self, words: Sequence[Word]) -> None:
        counts = Counter(word.form for word in words)
        self._places = {form: place for place, form in enumerate(counts)}
        self._counts = np.array(list(counts.values()), dtype=float)

    def divergence(self, words: Sequence[Word]) -> float:
        """In bits: 0 for the same distribution, 1 for no word in common."""
        if not words or not self._places:
            return 1.0
        shared = np.zeros_like(self._counts)
        new = []
        for form, count in Counter(word.form for word in words).items():
            if form in self._places:
                shared[self._places[form]] = count
            else:
                new.append(count)
        both = np.array([np.append(self._counts, np.zeros(len(new))), np.append(shared, new)]) + SMOOTHING
        both /= both.sum(axis=1, keepdims=True)
        return float(np.clip((both * np.log2(both / both.mean(axis=0))).sum() / 2, 0, 1))
