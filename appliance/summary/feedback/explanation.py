"""Why a summary scores as it does: what each of its sentences adds, and what it leaves untouched."""

import re
from collections import Counter
from collections.abc import Sequence

from appliance.inference.session import Array
from appliance.summary.assessment import Role, SentenceNote
from appliance.summary.lesson import Lesson
from appliance.summary.scoring.comparison import Comparison
from appliance.text.words import count_words

# Cosines with the lesson's nearest sentence, chosen on the development summaries and on Concepts of Biology.
STRAY_CLOSENESS = 0.24  # one development summary in 300 has a long sentence this far from its lesson
TOUCHED_CLOSENESS = 0.6
RESTATED = 0.85  # the likeness of a sentence that says again what an earlier one said
SHORTEST_STRAY = 5  # words: "That is all." is far from any lesson, and does no harm
# A sentence's tie to a paragraph is its cosine, and this much for each term that they share. The cosine alone misses
# a detail taken from a long sentence.
TERM_WEIGHT, MOST_TERMS = 0.1, 4
IDEA_TIE = 0.62
_NEAREST = 8  # sentences of the lesson, whose paragraphs are considered
# A copy of the question names the lesson's topic, so its meaning alone would not give it away.
_ABOUT_THE_TASK = re.compile(
    r"^\W*(?:summari[sz]e|explain|describe|discuss|analy[sz]e|identify|cite) |\b(?:your (?:own words|summary|answer|"
    r"response|(?:\w+ )?instructions)|(?:this|my) (?:summary|answer) (?:is|deserves)|(?:full|top) marks)\b",
    re.IGNORECASE,
)


def explain_sentences(comparison: Comparison) -> tuple[SentenceNote, ...]:
    notes = []
    for index, (span, lemmas) in enumerate(zip(comparison.summary.sentences, _own_lemmas(comparison), strict=True)):
        tie, paragraph = _strongest_tie(comparison.lesson, lemmas, comparison.closeness[index])
        is_far = comparison.closeness[index].max() < STRAY_CLOSENESS
        text = comparison.summary.text[span.start : span.end]
        if _is_about_the_task(text, comparison.lesson):
            note = SentenceNote(*span, Role.STRAY)
        elif comparison.likeness[index] > RESTATED:
            note = SentenceNote(*span, Role.REPEAT)
        elif tie >= IDEA_TIE:
            note = SentenceNote(*span, Role.IDEA, paragraph)
        elif is_far and count_words(text) >= SHORTEST_STRAY:
            note = SentenceNote(*span, Role.STRAY)
        else:
            note = SentenceNote(*span, Role.GENERAL)
        notes.append(note)
    return tuple(notes)


def touched_paragraphs(comparison: Comparison, notes: Sequence[SentenceNote]) -> set[int]:
    near = comparison.lesson.sentence_paragraphs[comparison.closeness.max(axis=0) >= TOUCHED_CLOSENESS]
    return {*near.tolist(), *(note.paragraph for note in notes if note.paragraph)}


def _own_lemmas(comparison: Comparison) -> list[set[str]]:
    """Each sentence's, without those that most of the others have: naming the topic again is no idea."""
    lemmas = [{word.lemma for word in words} for words in comparison.read.by_sentence]
    uses = Counter(lemma for some in lemmas for lemma in some)
    refrain = {lemma for lemma, count in uses.items() if count > max(2, len(lemmas) / 2)}
    return [some - refrain for some in lemmas]


def _is_about_the_task(sentence: str, lesson: Lesson) -> bool:
    """Unless the lesson itself talks so, as one on study skills would."""
    found = _ABOUT_THE_TASK.search(sentence)
    return bool(found and found[0] not in lesson.document.text)


def _strongest_tie(lesson: Lesson, lemmas: set[str], closeness: Array) -> tuple[float, int]:
    """With a paragraph that has at least two of its terms. A heading is no idea."""
    nearest = closeness.argsort()[-_NEAREST:]
    ties = (
        (cosine + TERM_WEIGHT * min(shared, MOST_TERMS), paragraph)
        for cosine, paragraph in zip(
            closeness[nearest].tolist(), lesson.sentence_paragraphs[nearest].tolist(), strict=True
        )
        if paragraph and (shared := len(lemmas & lesson.terms_of(paragraph))) > 1
    )
    return max(ties, default=(0.0, 0))
