"""A lesson's main ideas: the box's own proposal, or a teacher's words placed in the lesson."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from appliance.inference.encoder import Encoder
from appliance.inference.session import Array
from appliance.summary.assessment import FEWEST_IDEAS, MOST_IDEAS, MainIdea
from appliance.summary.lesson import Lesson
from appliance.text.lemmas import find_words
from appliance.text.passage import Passage
from appliance.text.words import count_words

WORDS_FOR_AN_IDEA = 180  # of the lesson, for each beyond the fewest
SHORTEST_IDEA = 5  # words
# Beside the ranking's log odds; chosen on the development lessons.
LIKENESS_COST, PARAGRAPH_COST = 5.0, 0.6
UNLIKE, SAME_IDEA = 0.6, 0.8  # cosines
# What makes a sentence a poor statement on its own, however near it is to a main idea, and what that costs it.
_FAULTS = [
    (cost, re.compile(sign, re.IGNORECASE))
    for cost, sign in (
        (10, r"[?:]\W*$|^\(|https?:|^\s*(?:\S+\s+){0,3}\S*$"),
        (
            3,
            r"\b(?:let['’]s|let us|we (?:will|mentioned|saw)|(?:this|next) (?:chapter|section|lesson|module))\b",
        ),
        (1.5, r"^\W*(?:here|consider|suppose|imagine|notice|note|look|see|for example|for instance)\b"),
        (1, r"^\W*(?:\w+, )?(?:it|its|this|that|these|those|they|their|such|he|she|his|her)\b"),
        (1, r"[\"“].{25}|^(?:\S+\s+){45}"),
    )
]
_CONNECTIVE = re.compile(
    r"^(?:(?:However|Therefore|Thus|Also|Instead|Finally|Still|Conversely|In fact),|And yet,|And|But|Yet|Then) "
)


def propose_ideas(lesson: Lesson, encoder: Encoder) -> tuple[MainIdea, ...]:
    """The most important first: from the section's own summary, and if that has too few, from its text."""
    summary = (text for part in lesson.document.summary for text in Passage.of(part).sentence_texts)
    own = [text for text in dict.fromkeys(summary) if count_words(text) >= SHORTEST_IDEA]
    vectors = encoder.embed(own).reshape(len(own), len(lesson.centre))
    chosen = _choose(10 * vectors @ lesson.centre, vectors, np.arange(len(own)), MOST_IDEAS, vectors[:0])
    ideas = place_ideas(lesson, [_as_statement(own[index]) for index in chosen], encoder)
    if len(ideas) >= FEWEST_IDEAS:
        return ideas
    count = min(FEWEST_IDEAS + lesson.lemmas.total() // WORDS_FOR_AN_IDEA, MOST_IDEAS)
    return (*ideas, *_extract(lesson, count - len(ideas), vectors[chosen]))


def place_ideas(lesson: Lesson, ideas: Sequence[str], encoder: Encoder) -> tuple[MainIdea, ...]:
    """Each with the paragraph that comes nearest to it."""
    return tuple(
        MainIdea(idea, lesson.evidence.find(vector, find_words(idea)).nearest.paragraph)
        for idea, vector in zip(ideas, encoder.embed(ideas), strict=True)
    )


def _extract(lesson: Lesson, count: int, taken: Array) -> Iterable[MainIdea]:
    """A story's come from each part of it, so that they hold its problem, its turning points and its outcome."""
    evidence = lesson.evidence
    ranks = lesson.importance - [
        sum(cost for cost, sign in _FAULTS if sign.search(text)) for text, _ in evidence.sentences
    ]
    parts = np.array_split(np.arange(len(ranks)), min(count, len(ranks)) if lesson.is_story else 1)
    paragraphs, found = np.array([sentence.paragraph for sentence in evidence.sentences]), list[int]()
    for part in parts:
        others = np.vstack([taken, evidence.vectors[found]])
        found += part[
            _choose(ranks[part], evidence.vectors[part], paragraphs[part], count // len(parts), others)
        ].tolist()
    sentences = [evidence.sentences[place] for place in sorted(found, key=lambda place: -ranks[place])]
    return (MainIdea(_as_statement(text), paragraph) for text, paragraph in sentences)


def _choose(scores: Array, vectors: Array, paragraphs: Array, count: int, taken: Array) -> list[int]:
    """Greedily, at a cost for being like one already taken, or from its paragraph."""
    chosen: list[int] = []
    while len(chosen) < min(count, len(scores)):
        likeness = (vectors @ np.vstack([taken, vectors[chosen]]).T).max(axis=1, initial=0)
        costs = LIKENESS_COST * np.maximum(likeness - UNLIKE, 0) + PARAGRAPH_COST * np.isin(
            paragraphs, paragraphs[chosen]
        )
        if (repeats := likeness > SAME_IDEA).all():
            break
        chosen.append(int(np.where(repeats, -np.inf, scores - costs).argmax()))
    return chosen


def _as_statement(sentence: str) -> str:
    bare = _CONNECTIVE.sub("", sentence)
    return bare[:1].upper() + bare[1:]
