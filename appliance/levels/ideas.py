"""Which of the rubric's ideas an answer has. It needs no marks: only the teacher's examples."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from appliance.inference.session import Array
from appliance.levels.features import Reader, unit_rows
from appliance.levels.marks import MAX_MARKS
from appliance.levels.question import Question
from appliance.levels.spelling import normalise
from appliance.text.lemmas import find_words

LEAST_COVERED = 0.5
UNRELATED, SAME = 0.3, 0.7  # cosines between two words' states
QUESTION_WORD = 0.6  # what a word counts for if the question itself supplies it
_DOUBTFUL = 0.3  # the range of coverage over which an idea comes to count in full
_STEM = 6


class _Words(NamedTuple):
    stems: list[str]
    states: Array


class IdeaFinder:
    """An idea is there if the answer has half of one example's words, or words that mean the same."""

    def __init__(self, question: Question, reader: Reader) -> None:
        self._reader, self._coverage = reader, lru_cache(maxsize=MAX_MARKS)(self._cover)
        self._examples = [[self._words(normalise(text)) for text in idea.examples] for idea in question.ideas]
        asked = {word.lemma[:_STEM] for word in find_words(question.text)}
        uses = Counter(stem for idea in self._examples for stem in {stem for one in idea for stem in one.stems})
        # A word that several ideas share is weak evidence for any one of them.
        self._weights = {stem: (QUESTION_WORD if stem in asked else 1) / count**0.5 for stem, count in uses.items()}

    def found(self, mended: str) -> list[bool]:
        return [covered >= LEAST_COVERED for covered in self._coverage(mended)]

    def count(self, mended: str) -> float:
        """An idea that is nearly there, or only just, counts in part."""
        return float(((np.array(self._coverage(mended)) - LEAST_COVERED) / _DOUBTFUL + 0.5).clip(0, 1).sum())

    def _cover(self, mended: str) -> list[float]:
        if not self._examples:
            return []
        answer = self._words(mended)
        return [max(self._covered(example, answer) for example in idea) for idea in self._examples]

    def _covered(self, example: _Words, answer: _Words) -> float:
        if not example.stems or not answer.stems:
            return 0.0
        covered = 0.0
        for stem, cosine in zip(example.stems, (example.states @ answer.states.T).max(axis=1).tolist(), strict=True):
            alike = 1 if stem in answer.stems else min(max((cosine - UNRELATED) / (SAME - UNRELATED), 0), 1)
            covered += alike * self._weights[stem]
        return covered / sum(self._weights[stem] for stem in example.stems)

    def _words(self, text: str) -> _Words:
        every = find_words(text)
        words = [word for word in every if not word.is_stop] or every
        states = self._reader.encode(text).states_at([word.start for word in words])
        return _Words([word.lemma[:_STEM] for word in words], unit_rows(states))


@lru_cache(maxsize=8)
def idea_finder(question: Question, reader: Reader) -> IdeaFinder:
    """Shared by feedback, training and marking, so that each answer is read once."""
    return IdeaFinder(question, reader)
