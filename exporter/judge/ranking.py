"""Learns which of a lesson's sentences state its main ideas, apart for stories and for other lessons."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from appliance.inference.encoder import Encoder
from appliance.inference.session import Array
from appliance.summary.ideas.ranking import describe_sentences
from appliance.summary.lesson import embed_lesson
from exporter.data.labelled import LabelledLesson

SHARPNESS = 20  # with which an idea is shared among the sentences near to it
PENALTY = 0.02


def fit_ranking(lessons: Sequence[LabelledLesson], encoder: Encoder) -> dict[str, dict[str, float]]:
    groups: dict[str, list[tuple[Array, Array]]] = {"story": [], "other": []}
    for labelled in lessons:
        lesson = embed_lesson(labelled.document, encoder)
        signs = describe_sentences(lesson.evidence, lesson.heading_vectors)
        cosines = encoder.embed([idea.text for idea in labelled.ideas]) @ lesson.evidence.vectors.T
        shares = softmax(SHARPNESS * cosines, axis=1).mean(axis=0)
        groups["story" if lesson.is_story else "other"].append((np.column_stack(list(signs.values())), shares))
    return {name: dict(zip(signs, _fit(rows).round(3).tolist(), strict=True)) for name, rows in groups.items()}


def _fit(lessons: Sequence[tuple[Array, Array]]) -> Array:
    """A softmax over each lesson's sentences."""

    def loss(weights: Array) -> tuple[float, Array]:
        value, slope = PENALTY * weights @ weights / 2, PENALTY * weights
        for signs, shares in lessons:
            chances = log_softmax(signs @ weights)
            value -= shares @ chances / len(lessons)
            slope = slope + (np.exp(chances) - shares) @ signs / len(lessons)
        return float(value), slope

    return np.asarray(minimize(loss, np.zeros(lessons[0][0].shape[1]), jac=True).x)
