"""Learns how alike an idea and a summary are when the summary says it."""

import random
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.optimize import minimize

from appliance.inference.encoder import Encoder
from appliance.inference.session import Array
from appliance.summary.ideas.likeness import describe_likeness
from appliance.summary.lesson import embed_lesson
from appliance.text.passage import Passage
from exporter.data.labelled import LabelledLesson, WrittenSentence
from exporter.judge.examples import find_extracts

KEPT_SHARE = 0.6  # of a strong summary's sentences, in a copy that lacks ideas
PENALTY = 0.02


def fit_likeness(lessons: Sequence[LabelledLesson], encoder: Encoder) -> dict[str, float]:
    """A logistic regression."""
    chance = random.Random(0)
    described, labels = zip(*(case for lesson in lessons for case in _cases(lesson, encoder, chance)), strict=True)
    signs = np.concatenate([np.column_stack(list(one.values())) for one in described])
    sides = np.where(np.concatenate(labels), 1, -1)

    def loss(weights: Array) -> float:
        return float(np.logaddexp(0, -sides * (signs @ weights)).sum() + PENALTY * weights @ weights)

    return dict(zip(described[0], minimize(loss, np.zeros(signs.shape[1])).x.round(3).tolist(), strict=True))


def _cases(
    lesson: LabelledLesson, encoder: Encoder, chance: random.Random
) -> Iterator[tuple[dict[str, Array], list[bool]]]:
    """The written ideas, and the box's extracts for them, against each summary."""
    written = [idea.text for idea in lesson.ideas]
    extracts = find_extracts(lesson, embed_lesson(lesson.document, encoder).evidence, encoder)
    extracted = [extract or idea for extract, idea in zip(extracts, written, strict=True)]
    wordings = [list(encoder.encode(ideas)) for ideas in (written, extracted)]
    shortened = [one for one in lesson.strong if chance.random() < KEPT_SHARE] or lesson.strong
    trivia = [WrittenSentence(text, [], None) for text in Passage.of(lesson.details).sentence_texts]
    for summary in (lesson.strong, lesson.weak, shortened, trivia):
        sentences = list(encoder.encode([one.text for one in summary]))
        said = [any(index in one.ideas for one in summary) for index in range(len(written))]
        yield from ((describe_likeness(ideas, sentences), said) for ideas in wordings)
