"""A summary set beside its lesson: the facts that filters, scorer and feedback all read."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from appliance.inference.encoder import EncodedSentence, Encoder, unit
from appliance.inference.session import Array
from appliance.summary.lesson import Lesson
from appliance.text.passage import Passage
from appliance.text.words import count_words


@dataclass(frozen=True)
class Comparison:
    lesson: Lesson
    summary: Passage  # as typed, for quoting
    read: Passage  # as prose with its spelling mended, for measuring
    sentences: list[EncodedSentence]
    vectors: Array  # a row for each sentence
    closeness: Array  # the cosine of each of the summary's sentences (rows) with each of the lesson's
    likeness: Array  # the cosine of each of the summary's sentences with the nearest before it
    similarity: float  # the cosine of the two texts' mean sentence vectors
    copied_lengths: Array  # for each word
    containment: float
    patched: Array  # for each word, whether it is in a copy with a word or two changed

    @cached_property
    def word_count(self) -> int:
        return count_words(self.summary.text)


def compare(lesson: Lesson, summary: Passage, encoder: Encoder, earlier: Comparison | None = None) -> Comparison:
    """The summary must have a word in it. Sentences that `earlier` has are not encoded again."""
    read = lesson.speller.respell(summary, encoder.common_words).as_prose()
    known = dict(zip(earlier.read.sentence_texts, earlier.sentences, strict=True)) if earlier else {}
    new = encoder.encode([text for text in read.sentence_texts if text not in known])
    sentences = [known.get(text) or next(new) for text in read.sentence_texts]
    vectors = np.array([sentence.vector for sentence in sentences])
    return Comparison(
        lesson=lesson,
        summary=summary,
        read=read,
        sentences=sentences,
        vectors=vectors,
        # Not `@`: that wakes the BLAS threads, which then spin against the network's.
        closeness=np.einsum("sd,ld->sl", vectors, lesson.sentence_vectors),
        likeness=np.triu(np.einsum("ad,bd->ab", vectors, vectors), 1).max(axis=0),
        similarity=float(unit(vectors.mean(axis=0)) @ lesson.centre),
        copied_lengths=lesson.runs.copied_lengths(read.words),
        containment=lesson.runs.containment(read.words),
        patched=lesson.runs.patched(read.words),
    )
