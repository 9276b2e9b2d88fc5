"""Scores against human marks. Each has a row for a summary, and columns for Content and Wording."""

from collections.abc import Sequence

import numpy as np

from appliance.inference.session import Array
from appliance.summary.scoring.calibration import Judgement, fit_offset
from appliance.text.words import count_words
from exporter.data.corpus import MarkedSummary

TEACHERS_MARKS, DRAWS = 10, 50
LENGTHS = {"Under 50": (0, 49), "50–99": (50, 99), "100–200": (100, 200), "Over 200": (201, np.inf)}


def errors(scores: Array, marks: Array) -> Array:
    """The root mean squared error of each column."""
    return np.asarray(np.sqrt(((scores - marks) ** 2).mean(axis=0)))


def after_calibration(scores: Array, marks: Array) -> float:
    """MCRMSE on the other summaries, once a teacher has given a Content score to ten taken at random."""
    chance, found = np.random.default_rng(0), []
    for _ in range(DRAWS):
        given, others = np.split(chance.permutation(len(marks)), [min(TEACHERS_MARKS, len(marks) // 2)])
        offset = fit_offset([Judgement.of_grade(scores[row, 0], marks[row, 0]) for row in given])
        found.append(errors(np.add(scores[others], (offset, 0)), marks[others]).mean())
    return float(np.mean(found))


def by_length(scores: Array, rows: Sequence[MarkedSummary]) -> dict[str, list[float]]:
    """For each band of words: the summaries, the two errors, and how far Content is too high on average."""
    marks, words = np.array([row.marks for row in rows]), np.array([count_words(row.text) for row in rows])
    bands = {name: (least <= words) & (words <= most) for name, (least, most) in LENGTHS.items()}
    return {
        name: [int(band.sum()), *errors(scores[band], marks[band]), (scores - marks)[band, 0].mean()]
        for name, band in bands.items()
        if band.any()
    }
