"""Key sentences by TextRank (Mihalcea and Tarau, 2004), over the cosine similarity of their lemmas."""

from itertools import chain

import numpy as np

from appliance.essay.graph import Lemmas
from appliance.text.pagerank import Vector, stationary

_KEY_SHARE = 17 / 65  # the published share
_MOST_KEYS = 40


def key_sentences(lemmas: Lemmas) -> tuple[int, ...]:
    """Positions, best first. A sentence that is repeated is key only once."""
    first_uses = {tuple(sentence): position for position, sentence in reversed(list(enumerate(lemmas))) if sentence}
    positions = sorted(first_uses.values())
    if not positions:
        return ()
    scores = textrank([lemmas[position] for position in positions])
    count = min(max(1, round(_KEY_SHARE * len(positions))), _MOST_KEYS)
    return tuple(positions[best] for best in np.argsort(-scores.round(9), kind="stable")[:count])


def textrank(lemmas: Lemmas) -> Vector:
    """The similarities, V Vᵀ less its diagonal, are never built: so the cost grows with the words, not their square."""
    vocabulary = {lemma: number for number, lemma in enumerate(dict.fromkeys(chain(*lemmas)))}
    uses = [row * len(vocabulary) + vocabulary[lemma] for row, sentence in enumerate(lemmas) for lemma in sentence]
    cells, counts = np.unique(uses, return_counts=True)
    rows, columns = np.divmod(cells, len(vocabulary))
    values = counts / np.sqrt(np.bincount(rows, counts**2))[rows]

    def spread(given: Vector) -> Vector:
        by_lemma = np.bincount(columns, values * given[rows])
        return np.bincount(rows, values * by_lemma[columns]) - given

    return stationary(len(lemmas), spread)
