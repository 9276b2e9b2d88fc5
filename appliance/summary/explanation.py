"""Why a summary scores as it does: what each of its sentences adds, and what it leaves untouched."""

from collections.abc import Sequence

from appliance.summary.assessment import Role, SentenceNote
from appliance.summary.comparison import RESTATED, Comparison

# Cosines with the lesson's nearest sentence, chosen on the development summaries and on Concepts of Biology.
STRAY_CLOSENESS = 0.24  # one development summary in 300 has a sentence of any length this far from its lesson
IDEA_CLOSENESS = 0.4
TOUCHED_CLOSENESS = 0.6
SHORTEST_STRAY = 5  # words: "That is all." is far from any lesson, and does no harm
FEWEST_TERMS = 2  # of a paragraph's, in a sentence that carries its idea


def explain_sentences(comparison: Comparison) -> tuple[SentenceNote, ...]:
    lesson = comparison.lesson
    in_paragraphs = comparison.closeness * (lesson.sentence_paragraphs > 0)  # a heading is no idea
    notes = []
    for index, (span, words) in enumerate(zip(comparison.summary.sentences, comparison.read.by_sentence, strict=True)):
        nearest = in_paragraphs[index].argmax()
        paragraph = int(lesson.sentence_paragraphs[nearest])
        terms = lesson.terms_of(paragraph).intersection(word.lemma for word in words)
        if comparison.likeness[index] > RESTATED:
            note = SentenceNote(*span, Role.REPEAT)
        elif in_paragraphs[index, nearest] >= IDEA_CLOSENESS and len(terms) >= FEWEST_TERMS:
            note = SentenceNote(*span, Role.IDEA, paragraph)
        elif comparison.closeness[index].max() < STRAY_CLOSENESS and len(words) >= SHORTEST_STRAY:
            note = SentenceNote(*span, Role.STRAY)
        else:
            note = SentenceNote(*span, Role.VAGUE)
        notes.append(note)
    return tuple(notes)


def touched_paragraphs(comparison: Comparison, notes: Sequence[SentenceNote]) -> set[int]:
    near = comparison.lesson.sentence_paragraphs[comparison.closeness.max(axis=0) >= TOUCHED_CLOSENESS]
    return {*near.tolist(), *(note.paragraph for note in notes if note.paragraph)}
