"""Which of the rubric's ideas an answer has. It needs no marks: only the teacher's examples."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from appliance.inference.session import Array
from appliance.levels.features import Reader, unit_rows
from appliance.levels.question import Question
from appliance.levels.spelling import normalise
from appliance.text.lemmas import find_words

LEAST_COVERED = 0.5
UNRELATED, SAME = 0.3, 0.7  # cosines between two words' states
QUESTION_WORD = 0.6  # what a word counts for if the question itself supplies it
_STEM = 6


class _Words(NamedTuple):
    stems: Array
    states: Array


class IdeaFinder:
    """An idea is there if the answer has half of one example's words, or words that mean the same."""

    def __init__(self, question: Question, reader: Reader) -> None:
        self._reader = reader
        self._examples = [[self._words(normalise(text)) for text in idea.examples] for idea in question.ideas]
        asked = {word.lemma[:_STEM] for word in find_words(question.text)}
        uses = Counter(stem for idea in self._examples for stem in {stem for one in idea for stem in one.stems})
        # A word that several ideas share is weak evidence for any one of them.
        self._weights = {stem: (QUESTION_WORD if stem in asked else 1) / count**0.5 for stem, count in uses.items()}

    def found(self, mended: str) -> list[bool]:
        if not self._examples:
            return []
        answer = self._words(mended)
        return [any(self._covered(example, answer) >= LEAST_COVERED for example in idea) for idea in self._examples]

    def _covered(self, example: _Words, answer: _Words) -> float:
        if not len(example.stems) or not len(answer.stems):
            return 0.0
        alike = ((example.states @ answer.states.T - UNRELATED) / (SAME - UNRELATED)).clip(0, 1)
        best = np.maximum(alike, example.stems[:, None] == answer.stems).max(axis=1)
        return float(np.average(best, weights=[self._weights[stem] for stem in example.stems]))

    def _words(self, text: str) -> _Words:
        every = find_words(text)
        words = [word for word in every if not word.is_stop] or every
        states = self._reader.encode(text).states_at([word.start for word in words])
        return _Words(np.array([word.lemma[:_STEM] for word in words]), unit_rows(states))
