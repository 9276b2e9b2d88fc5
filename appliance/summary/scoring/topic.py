"""What a lesson is about, and how well a summary keeps to it: the clues that tell it from the lesson next door.

Sections of one book share their subject's words, so nearness alone says little. The check also hears how alike the
lesson's own sentences are, and whether the summary's words meet in the lesson as they do in the summary.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from math import log, log1p

import numpy as np

from appliance.inference.session import Array
from appliance.text.lemmas import Word

MAIN_TERMS = 50
PASSAGE_SENTENCES = 5
STRETCH_TERMS = 15  # about a sentence and a half; a term counts for its own stretch and the next
DIRECTIONS = 64
_SAMPLED_SENTENCES = 100
_PEOPLE = frozenset(("i", "me", "my", "he", "him", "his", "she", "her"))


class Topic:
    def __init__(self, sentences: Array, words: Sequence[Word]) -> None:
        """From the vectors of the lesson's sentences, and its words."""
        terms = [word.lemma for word in words if not word.is_stop]
        self._uses, self._terms = Counter(terms), len(terms) + 1
        main = {term: log(uses) for term, uses in self._uses.most_common(MAIN_TERMS)}
        total = sum(main.values()) + 1
        self._main = {term: weight / total for term, weight in main.items()}
        stretches: dict[str, set[int]] = defaultdict(set)
        for place, term in enumerate(terms):
            stretches[term].update((place // STRETCH_TERMS, place // STRETCH_TERMS + 1))
        self._stretches = {term: list(found) for term, found in stretches.items()}
        self._stretch_count = len(terms) // STRETCH_TERMS + 2

        starts = range(0, max(len(sentences) - 3, 1), 2)
        passages = np.array([sentences[at : at + PASSAGE_SENTENCES].sum(axis=0) for at in starts])
        self._passages = passages / np.linalg.norm(passages, axis=1, keepdims=True)
        # The directions of meaning that the lesson spans, each as far as it dwells on them.
        _, strengths, directions = np.linalg.svd(sentences, full_matrices=False)
        self._span = (directions * (strengths / np.sqrt(strengths**2 + len(sentences) / 60))[:, None])[:DIRECTIONS]
        self._habits = {
            "lesson_sentences": log(len(sentences)),
            "lesson_cohesion": _cohesion(sentences),
            "lesson_novelty": sum(uses == 1 for uses in self._uses.values()) / self._terms,
            # A story is rightly retold in words that it never uses.
            "lesson_people": log(sum(word.form in _PEOPLE for word in words) / len(words) + 0.005),
        }

    def describe(self, sentences: Array, shares: Array, terms: Sequence[Sequence[str]]) -> dict[str, float]:
        """For each of a summary's sentences: its vector, its share of the words, and its terms."""
        uses = Counter(term for some in terms for term in some)
        count = uses.total() + 1
        spanned = np.einsum("sd,kd->sk", sentences, self._span)
        focus = float(np.linalg.norm(shares @ sentences))
        return self._habits | {
            "main_terms_used": self.main_terms_among(uses),
            "familiarity": sum(log1p(self._uses[term]) for term in uses) / (len(uses) + 1),
            # How much more it harps on its recurring terms than the lesson does.
            "surplus": sum(
                times / count * log(times / count * self._terms / (self._uses[term] + 0.3))
                for term, times in uses.items()
                if times > 1
            ),
            "alignment": shares @ [self._alignment(some) for some in terms],
            "passage_closeness": shares @ np.einsum("sd,pd->sp", sentences, self._passages).max(axis=1),
            "spanned": shares @ (spanned**2).sum(axis=1),
            "centre_spanned": ((shares @ spanned) ** 2).sum() / focus**2,
            "focus": focus,
        }

    def main_terms_among(self, lemmas: Container[str]) -> float:
        """Their share, by weight."""
        return sum(weight for term, weight in self._main.items() if term in lemmas)

    def _alignment(self, terms: Sequence[str]) -> float:
        """How much of one sentence's terms the lesson has in one place. A term that is everywhere counts for little."""
        found = [0.0] * self._stretch_count
        total = 3.0
        for term in dict.fromkeys(terms):
            stretches = self._stretches.get(term, ())
            total += (weight := log1p(self._stretch_count / (len(stretches) + 1)))
            for stretch in stretches:
                found[stretch] += weight
        return max(found) / total


def _cohesion(sentences: Array) -> float:
    """How near a sentence usually comes to another that is not its neighbour."""
    sampled = np.linspace(0, len(sentences) - 1, min(len(sentences), _SAMPLED_SENTENCES)).astype(int)
    apart = abs(sampled[:, None] - np.arange(len(sentences))) > 2
    return float((np.einsum("ad,bd->ab", sentences[sampled], sentences) * apart).max(axis=1).mean())
