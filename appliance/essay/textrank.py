"""Key sentences by TextRank (Mihalcea and Tarau, 2004), over the cosine similarity of their lemmas."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from appliance.essay.graph import Lemmas

_KEY_SHARE = 17 / 65  # the published share
_MOST_KEYS = 40
_DAMPING, _ROUNDS = 0.85, 100


def key_sentences(lemmas: Lemmas) -> tuple[int, ...]:
    """Positions, best first. A sentence that is repeated is key only once."""
    first_uses = {tuple(sentence): position for position, sentence in reversed(list(enumerate(lemmas))) if sentence}
    positions = sorted(first_uses.values())
    if not positions:
        return ()
    scores = textrank([lemmas[position] for position in positions])
    count = min(max(1, round(_KEY_SHARE * len(positions))), _MOST_KEYS)
    return tuple(positions[best] for best in np.argsort(-scores.round(9), kind="stable")[:count])


def textrank(lemmas: Lemmas) -> NDArray[np.float64]:
    """The similarities, V Vᵀ less its diagonal, are never built: so the cost grows with the words, not their square."""
    vectors = _unit_vectors(lemmas)
    transposed = vectors.T.tocsr()
    scores = np.full(len(lemmas), 1 / len(lemmas))
    degrees = vectors @ (transposed @ np.ones(len(lemmas))) - 1
    linked = degrees > 1e-9
    for _ in range(_ROUNDS):
        given = np.divide(scores, degrees, out=np.zeros_like(scores), where=linked)
        received = vectors @ (transposed @ given) - given
        scores = _DAMPING * received + (1 - _DAMPING * scores[linked].sum()) / len(lemmas)
    return scores


def _unit_vectors(lemmas: Lemmas) -> sparse.csr_array:
    vocabulary: dict[str, int] = {}
    rows, columns, values = [], [], []
    for row, sentence in enumerate(lemmas):
        counts = Counter(sentence)
        length = sum(count**2 for count in counts.values()) ** 0.5
        for lemma, count in counts.items():
            rows.append(row)
            columns.append(vocabulary.setdefault(lemma, len(vocabulary)))
            values.append(count / length)
    return sparse.csr_array((values, (rows, columns)))
