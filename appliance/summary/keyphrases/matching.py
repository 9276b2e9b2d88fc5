"""Finding phrases in a lesson and in a summary, by lemma: `cells` has `cell`, and `particle` has no `art`."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rapidfuzz.distance import OSA

from appliance.summary.assessment import KeyPhrase
from appliance.text.document import Document
from appliance.text.lemmas import Word, find_words, is_english


def locate_phrase(document: Document, phrase: str) -> KeyPhrase:
    return locate_phrases(document, [phrase])[0]


def locate_phrases(document: Document, phrases: Iterable[str]) -> list[KeyPhrase]:
    """Each phrase with the paragraphs that have it: those that say it most first, then in the lesson's order."""
    paragraphs = [_lemma_line(paragraph) for paragraph in document.paragraphs]
    located = []
    for phrase in phrases:
        sought = _lemma_line(phrase)
        counts = {number: line.count(sought) for number, line in enumerate(paragraphs, 1) if sought and sought in line}
        located.append(KeyPhrase(phrase, tuple(sorted(counts, key=lambda number: -counts[number]))))
    return located


def mentioned(phrases: Iterable[KeyPhrase], summary: Sequence[Word]) -> set[KeyPhrase]:
    """The phrases whose words are all in the summary, in any order."""
    lemmas = {word.lemma for word in summary}
    # Spelling is mended towards the lesson's own forms, which misses a slip in a plural that it lacks: vizers.
    unknown = [word.form[:-1] for word in summary if word.form.endswith("s") and not is_english(word.form)]

    def has(lemma: str) -> bool:
        return lemma in lemmas or (len(lemma) > 4 and any(OSA.distance(lemma, form) <= 1 for form in unknown))

    return {key for key in phrases if all(has(word.lemma) for word in _needed_words(key.phrase))}


@lru_cache(maxsize=1000)
def _needed_words(phrase: str) -> list[Word]:
    words = find_words(phrase)
    return [word for word in words if not word.is_stop] or words


def _lemma_line(text: str) -> str:
    return "".join(f"<{word.lemma}>" for word in find_words(text))
