"""A summary set beside its lesson: the facts that filters, scorer and feedback all read."""

from dataclasses import dataclass

import numpy as np

from appliance.inference.encoder import EncodedSentence, Encoder, unit
from appliance.inference.session import Array
from appliance.summary.lesson import Lesson
from appliance.text.passage import Passage


@dataclass(frozen=True)
class Comparison:
    lesson: Lesson
    summary: Passage
    sentences: list[EncodedSentence]
    closeness: Array  # the cosine of each of the summary's sentences (rows) with each of the lesson's
    similarity: float  # the cosine of the two texts' mean sentence vectors
    copied_lengths: Array  # for each word
    containment: float


def compare(lesson: Lesson, summary: Passage, encoder: Encoder) -> Comparison:
    """The summary must have a word in it."""
    sentences = list(encoder.encode(summary.sentence_texts))
    vectors = np.array([sentence.vector for sentence in sentences])
    return Comparison(
        lesson=lesson,
        summary=summary,
        sentences=sentences,
        # Not `@`: that wakes the BLAS threads, which then spin against the network's.
        closeness=np.einsum("sd,ld->sl", vectors, lesson.sentence_vectors),
        similarity=float(unit(vectors.mean(axis=0)) @ lesson.centre),
        copied_lengths=lesson.runs.copied_lengths(summary.words),
        containment=lesson.runs.containment(summary.words),
    )
