"""Texts that are no answer, however many of the right words they have."""

import re
from functools import lru_cache
from itertools import pairwise

from appliance.levels.choices import Choices
from appliance.levels.findings import Flaw
from appliance.levels.question import Question, is_name
from appliance.levels.spelling import LETTERS, TOKEN, AnswerSpeller, normalise
from appliance.text.copying import WordRuns
from appliance.text.lemmas import STOP_WORDS, find_words

MOST_UNKNOWN = 0.5
LONGEST_NAME = 10  # letters that the dictionary may lack, as of a place or a formula
SHORTEST_COPY = 9  # words; fewer may pick out one of the things that the question names
SHORTEST_LIST = 7  # words
MOST_COPIED = 0.85
LEAST_JOINING = 0.1
LEAST_VARIETY = 0.25
_RUN = 4  # words in a row that count as copied
_NO_WORD = re.compile(r"(.)\1+|[^ai]")  # the dictionary has letters and the like
_FORMULA = re.compile(r"\b\w*\d\w*")
_LINK = re.compile(r"[=>←-⇿⟵-⟿➔-➾]")
_JOINING = STOP_WORDS - {"and", "or", "also", "plus", "then", "s", "etc"}  # a list has these too


def find_flaw(mended: str, question: Question, speller: AnswerSpeller) -> Flaw | None:
    """A word or two, a number, a formula, a chain of arrows and an option of the question are all answers."""
    if not TOKEN.search(mended):
        return Flaw.EMPTY
    stem, runs, choices = _read(question)
    if choices.named(mended) is not None:
        return None
    words, is_linked = LETTERS.findall(_FORMULA.sub(" ", mended)), bool(_LINK.search(mended))
    unknown = sum(len(word) for word in words if not speller.knows(word) or _NO_WORD.fullmatch(word))
    if not is_linked and unknown > max(LONGEST_NAME, MOST_UNKNOWN * sum(map(len, words))):
        return Flaw.GIBBERISH
    copied = runs.copied_lengths(find_words(mended)) > 0
    if copied.sum() >= max(min(SHORTEST_COPY, MOST_COPIED * stem), MOST_COPIED * len(copied), 1):
        return Flaw.COPIED
    if is_linked or len(words) < SHORTEST_LIST or _asks_for_names(question):
        return None
    if len(set(words)) < min(LEAST_VARIETY * len(words), 15) or not (_is_joined(words) or _is_terse(mended)):
        return Flaw.LIST
    return None


def _asks_for_names(question: Question) -> bool:
    return bool(question.ideas) and all(is_name(idea.examples[0]) for idea in question.ideas)


def _is_terse(text: str) -> bool:
    """Short sentences can do without joining words: `Algae block light. Plants die.`"""
    lengths = [len(words) for sentence in text.split(".") if (words := LETTERS.findall(sentence))]
    return "." in text and "," not in text and max(lengths) <= 5 and sum(lengths) > 2.2 * len(lengths)


def _is_joined(words: list[str]) -> bool:
    """A few joining words at the start do not make a sentence of the list that follows."""
    joins = [-1, *(place for place, word in enumerate(words) if word in _JOINING), len(words)]
    longest_run = max(after - before - 1 for before, after in pairwise(joins))
    return len(joins) - 2 >= LEAST_JOINING * len(words) and longest_run < max(10, 0.6 * len(words))


@lru_cache(maxsize=16)
def _read(question: Question) -> tuple[int, WordRuns, Choices]:
    """The number of its words, their runs, and its options."""
    choices = Choices.of(question)
    words = find_words(normalise(choices.stem))
    return len(words), WordRuns(words, [_RUN]), choices
