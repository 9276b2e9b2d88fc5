"""How each token of a summary stands to the lesson. A network cannot learn to see copying from a few sources."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from appliance.inference.session import Array
from appliance.text.copying import RUN_LENGTHS, WordRuns
from appliance.text.lemmas import find_words, is_english

MARKS = len(RUN_LENGTHS) + 8  # packs hold weights for these columns, so never change them
TERM_COLUMN = 0  # a word of the lesson that is no stop word


class TokenMarker:
    def __init__(self, lesson: str) -> None:
        words = find_words(lesson)
        self._runs, self._lemmas = WordRuns(words), Counter(word.lemma for word in words)

    def mark(self, summary: str, spans: Sequence[tuple[int, int]]) -> Array:
        """A row for each token, given as its span of characters. A token outside every word has zeros."""
        words = find_words(summary)
        copied = self._runs.copied_lengths(words)
        uses = np.array([self._lemmas[word.lemma] for word in words])
        is_content = np.array([not word.is_stop for word in words], dtype=bool)
        is_known = (uses > 0) | np.array([is_english(word.form) for word in words], dtype=bool)
        first_use = {word.lemma: word for word in reversed(words)}
        is_first = np.array([first_use[word.lemma] is word for word in words], dtype=bool)
        columns = [is_content & (uses > 0), is_content & (uses > 2), is_content & (uses == 0) & is_known, ~is_known]
        columns += [is_content & is_first, self._runs.patched(words), *(copied >= length for length in RUN_LENGTHS)]
        by_character = np.zeros((len(summary) + 1, MARKS), dtype=np.float32)
        for word, row in zip(words, np.column_stack(columns), strict=True):
            by_character[word.start : word.end] = [*row, 1, 0]
            by_character[word.start, -1] = 1
        return by_character[[start if end > start else -1 for start, end in spans]]
