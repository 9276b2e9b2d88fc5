"""Ridge regression from features to a score, solved in the dual, as there are far fewer answers than features."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import linalg, sparse

from appliance.inference.session import Array
from appliance.levels.features import BUCKETS, FINDINGS_SHARE, KINDS, MEANING_SHARES, Features, meaning_parts
from appliance.levels.ridge import Weights

NOISE = 0.7  # against a kernel whose variance is about 1
INTERCEPT = 3.0
DOUBT = 0.3  # standard errors of correlation that every feature is credited with
_COMMON = 0.04  # an n-gram in this share of the answers is faster to multiply as a dense column


class Design:
    """The features of many answers, as a sparse matrix of rare n-grams and a dense one of all else."""

    def __init__(self, answers: Sequence[Features], meaning_shares: Sequence[float] = MEANING_SHARES) -> None:
        buckets, columns, uses = np.unique(
            np.concatenate([answer.buckets for answer in answers]), return_inverse=True, return_counts=True
        )
        starts = np.cumsum([0, *(len(answer.buckets) for answer in answers)])
        values = np.concatenate([answer.values for answer in answers])
        wording = sparse.csr_array((values, columns, starts), shape=(len(answers), len(buckets)))
        common = uses > max(_COMMON * len(answers), 10)
        meaning, findings = np.array([one.meaning for one in answers]), np.array([one.findings for one in answers])
        self._rare, self._dense = wording[:, ~common], np.hstack([wording[:, common].toarray(), meaning, findings])
        self._buckets = np.concatenate([buckets[~common], buckets[common]])
        self._shares = np.array([*(kind.share for kind in KINDS), *meaning_shares, FINDINGS_SHARE])
        self._meanings, judged = meaning.shape[1], np.full(findings.shape[1], len(self._shares) - 1)
        self._parts = np.concatenate([self._buckets // BUCKETS, len(KINDS) + meaning_parts(self._meanings), judged])

    def fit(self, rows: Array, targets: Array) -> Weights:
        rare, dense = self._rare[rows], self._dense[rows]
        emphasis = self._emphasis(rare, dense, targets)
        kernel = _gram(rare, dense, emphasis) + INTERCEPT + NOISE * np.eye(len(rows))
        dual = linalg.cho_solve(linalg.cho_factor(kernel, overwrite_a=True), targets).astype(np.float32)
        weights = emphasis * np.concatenate([dual @ rare, dual @ dense])
        order = self._buckets.argsort()
        meaning, findings = np.split(weights[len(order) :], [self._meanings])
        return Weights(self._buckets[order], weights[order], meaning, findings, INTERCEPT * float(dual.sum()))

    def kernel(self) -> Array:
        """How alike each two answers are, before anything is known of their marks."""
        return _gram(self._rare, self._dense, self._emphasis(self._rare, self._dense, np.zeros(len(self._dense))))

    def _emphasis(self, rare: sparse.csr_array, dense: Array, targets: Array) -> Array:
        """Features count for more the more they correlate with the marks, and each kind keeps its share."""
        count = len(targets)
        standard = ((targets - targets.mean()) / (targets.std() or 1)).astype(np.float32)
        means = np.concatenate([rare.sum(axis=0), dense.sum(axis=0)]) / count
        squares = np.concatenate([(rare * rare).sum(axis=0), np.einsum("ij,ij->j", dense, dense)]) / count
        variances = np.maximum(squares - means**2, 0)
        correlations = np.concatenate([standard @ rare, standard @ dense]) / count / np.sqrt(variances + 1e-6)
        emphasis = np.abs(correlations) + DOUBT / np.sqrt(count)
        totals = np.bincount(self._parts, emphasis * variances, len(self._shares))
        # A kind that hardly varies, as when the answers are nearly the same, must not be blown up to its share.
        least = 0.01 * np.bincount(self._parts, emphasis * squares, len(self._shares)) + 1e-9
        return np.asarray(emphasis * (self._shares / np.maximum(totals, least))[self._parts], dtype=np.float32)


def cross_validate(
    design: Design, answers: Sequence[Features], targets: Array, folds: Array, pause: Callable[[], object]
) -> tuple[Array, Array]:
    """Each answer's score, and its score from n-grams alone, by a model that has not seen its fold."""
    scores = np.zeros((2, len(answers)))
    for fold in np.unique(folds):
        pause()
        rows = np.flatnonzero(folds != fold)
        weights = design.fit(rows, targets[rows])
        for row in np.flatnonzero(folds == fold).tolist():
            scores[1, row] = weights.wording_score(answers[row].buckets, answers[row].values)
            scores[0, row] = weights.score(answers[row])
    return scores[0], scores[1]


def _gram(rare: sparse.csr_array, dense: Array, emphasis: Array) -> Array:
    roots = np.sqrt(emphasis)
    rare, dense = (rare * roots[: rare.shape[1]]).tocsr(), dense * roots[rare.shape[1] :]
    return np.asarray((rare @ rare.T).toarray() + dense @ dense.T)
