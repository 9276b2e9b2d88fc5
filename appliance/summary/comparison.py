"""A summary set beside its lesson: the facts that filters, scorer and feedback all read."""

from dataclasses import dataclass

import numpy as np

from appliance.inference.encoder import EncodedSentence, Encoder, unit
from appliance.inference.session import Array
from appliance.summary.lesson import Lesson
from appliance.text.passage import Passage

PART_DISCOUNT = 0.08  # the best of many parts is near by chance
RESTATED = 0.85  # the likeness of a sentence that says again what an earlier one said


@dataclass(frozen=True)
class Comparison:
    lesson: Lesson
    summary: Passage  # as typed, for quoting
    read: Passage  # with its spelling mended, for measuring
    sentences: list[EncodedSentence]
    closeness: Array  # the cosine of each of the summary's sentences (rows) with each of the lesson's
    likeness: Array  # the cosine of each of the summary's sentences with the nearest before it
    similarity: float  # the cosine of the two texts' mean sentence vectors
    affinity: float  # the same, or with one part of a lesson that has several topics
    copied_lengths: Array  # for each word
    containment: float
    patched: Array  # for each word, whether it is in a copy with a word or two changed


def compare(lesson: Lesson, summary: Passage, encoder: Encoder) -> Comparison:
    """The summary must have a word in it."""
    read = lesson.speller.respell(summary, encoder.common_words)
    sentences = list(encoder.encode(read.sentence_texts))
    vectors = np.array([sentence.vector for sentence in sentences])
    centre = unit(vectors.mean(axis=0))
    similarity = float(centre @ lesson.centre)
    return Comparison(
        lesson=lesson,
        summary=summary,
        read=read,
        sentences=sentences,
        # Not `@`: that wakes the BLAS threads, which then spin against the network's.
        closeness=np.einsum("sd,ld->sl", vectors, lesson.sentence_vectors),
        likeness=np.triu(np.einsum("ad,bd->ab", vectors, vectors), 1).max(axis=0),
        similarity=similarity,
        affinity=max(similarity, float(np.einsum("pd,d->p", lesson.parts, centre).max()) - PART_DISCOUNT),
        copied_lengths=lesson.runs.copied_lengths(read.words),
        containment=lesson.runs.containment(read.words),
        patched=lesson.runs.patched(read.words),
    )
