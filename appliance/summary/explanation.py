"""Why a summary scores as it does: what each of its sentences adds, and what it leaves untouched."""

from collections.abc import Sequence

from appliance.inference.session import Array
from appliance.summary.assessment import Role, SentenceNote
from appliance.summary.comparison import RESTATED, Comparison
from appliance.summary.lesson import Lesson
from appliance.text.lemmas import Word

# Cosines with the lesson's nearest sentence, chosen on the development summaries and on Concepts of Biology.
STRAY_CLOSENESS = 0.24  # one development summary in 300 has a long sentence this far from its lesson
TOUCHED_CLOSENESS = 0.6
SHORTEST_STRAY = 5  # words: "That is all." is far from any lesson, and does no harm
# A sentence's tie to a paragraph is its cosine, and this much for each term that they share. The cosine alone misses
# a detail taken from a long sentence.
TERM_WEIGHT, MOST_TERMS = 0.1, 4
IDEA_TIE = 0.62
_NEAREST = 8  # sentences of the lesson, whose paragraphs are considered


def explain_sentences(comparison: Comparison) -> tuple[SentenceNote, ...]:
    notes = []
    for index, (span, words) in enumerate(zip(comparison.summary.sentences, comparison.read.by_sentence, strict=True)):
        tie, paragraph = _strongest_tie(comparison.lesson, words, comparison.closeness[index])
        if comparison.likeness[index] > RESTATED:
            note = SentenceNote(*span, Role.REPEAT)
        elif tie >= IDEA_TIE:
            note = SentenceNote(*span, Role.IDEA, paragraph)
        elif comparison.closeness[index].max() < STRAY_CLOSENESS and len(words) >= SHORTEST_STRAY:
            note = SentenceNote(*span, Role.STRAY)
        else:
            note = SentenceNote(*span, Role.GENERAL)
        notes.append(note)
    return tuple(notes)


def touched_paragraphs(comparison: Comparison, notes: Sequence[SentenceNote]) -> set[int]:
    near = comparison.lesson.sentence_paragraphs[comparison.closeness.max(axis=0) >= TOUCHED_CLOSENESS]
    return {*near.tolist(), *(note.paragraph for note in notes if note.paragraph)}


def _strongest_tie(lesson: Lesson, words: Sequence[Word], closeness: Array) -> tuple[float, int]:
    """With a paragraph that has at least two of its terms. A heading is no idea."""
    lemmas, nearest = {word.lemma for word in words}, closeness.argsort()[-_NEAREST:]
    ties = (
        (cosine + TERM_WEIGHT * min(shared, MOST_TERMS), paragraph)
        for cosine, paragraph in zip(
            closeness[nearest].tolist(), lesson.sentence_paragraphs[nearest].tolist(), strict=True
        )
        if paragraph and (shared := len(lemmas & lesson.terms_of(paragraph))) > 1
    )
    return max(ties, default=(0.0, 0))
