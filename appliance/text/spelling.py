"""Reading a text as its writer meant it, so that spelling moves neither its scores nor the ideas that it covers."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from appliance.text.lemmas import STOP_WORDS, Word, find_words, is_english
from appliance.text.passage import Passage
from appliance.text.sentences import Span
from appliance.text.words import by_initial

SHORTEST_MENDED = 3
TWO_SLIPS = 7  # letters, from which a word of the lesson is still known with two slips in it
LEAST_LIKENESS = 0.66
_BRITISH = {"our": "or", "is": "iz", "ys": "yz", "re": "er", "ae": "e", "oe": "e", "ence": "ense", "ph": "f"}
_BRITISH_PLACES = re.compile(
    r"(?<=\w\w)(?:our|[iy]s(?=e|ing|ation)|(?<=[tb])re(?=s?$)|ence(?=s?$)|(?<=sul)ph)|[ao]e(?=[mtcs]\w\w)"
)
_SOUNDS = ((r"z|c(?=[eiy])", "s"), (r"ck?(?!h)", "k"), (r"ea|ie|ei", "ee"), (r"([^aeiou])\1", r"\1"))


class Speller:
    """Mends words that the dictionary lacks, towards a vocabulary. Of two that are as near, the earlier wins.

    A `loose` one allows a slip in every third letter, the first too. That suits the few words of one question.
    """

    def __init__(self, vocabulary: Sequence[str], *, loose: bool = False) -> None:
        self.words, self._known, self._loose = list(vocabulary), frozenset(vocabulary), loose
        self._own = by_initial([*vocabulary, *sorted(STOP_WORDS)])
        self._by_american = {american(form): form for form in vocabulary}
        self._by_sound = {_sound(form): form for form in reversed(vocabulary) if len(form) > 3}

    @classmethod
    def of_lesson(cls, words: Sequence[Word]) -> "Speller":
        uses = Counter(word.form for word in words)
        return cls([form for form, _ in uses.most_common()])

    def knows(self, form: str) -> bool:
        return form in self._known or is_english(form)

    def respell(self, typed: Passage, common: Mapping[str, Sequence[str]]) -> Passage:
        """Word for word and sentence for sentence, so that what is found in one can be shown in the other."""
        changes = [(word, form) for word in typed.words if (form := self.correct(word.form, common)) != word.form]
        if not changes:
            return typed
        growth = [0, *accumulate(len(form) - (word.end - word.start) for word, form in changes)]
        ends = [word.end for word, _ in changes]
        kept = zip([0, *ends], [*(word.start for word, _ in changes), None], strict=True)
        text = "".join(
            typed.text[start:end] + form for (start, end), (_, form) in zip(kept, [*changes, (0, "")], strict=True)
        )

        def moved(place: int) -> int:
            return place + growth[bisect_right(ends, place)]

        mended = {word: find_words(form)[0] for word, form in changes}
        words = [Word(*mended.get(word, word)[:3], moved(word.start), moved(word.end)) for word in typed.words]
        return Passage(text, words, [Span(moved(start), moved(end)) for start, end in typed.sentences])

    def correct(self, form: str, common: Mapping[str, Sequence[str]]) -> str:
        """`common` has everyday words by their initial, for slips that the vocabulary does not explain."""
        if form in self._known or len(form) < SHORTEST_MENDED + self._loose or not form.isalpha():
            return form
        if self._loose:
            alike = (
                None
                if is_english(form)
                else extractOne(form, self.words, scorer=OSA.normalized_similarity, score_cutoff=LEAST_LIKENESS)
            )
            return alike[0] if alike else form
        if len(form) > 4 and (variant := self._by_american.get(american(form))):
            return variant
        if is_english(form):
            meant = self._by_sound.get(_sound(form))  # prise, for price
            return meant if meant and form not in common.get(form[0], ()) else form
        tries = ((self._own, 1), (common, 1), (self._own, 1 + (len(form) >= TWO_SLIPS)))
        for words, slips in tries:
            if found := extractOne(form, words.get(form[0], ()), scorer=OSA.distance, score_cutoff=slips):
                return found[0]
        return form


def american(form: str) -> str:
    return _BRITISH_PLACES.sub(lambda match: _BRITISH[match[0]], form)


@lru_cache(maxsize=20_000)
def _sound(form: str) -> str:
    for letters, sound in _SOUNDS:
        form = re.sub(letters, sound, form)
    return form
