"""Offensive words, matched whole, through the usual disguises."""

import re
from collections.abc import Container
from pathlib import Path

from appliance.text.lemmas import find_words, is_english

_DISGUISES = {"a": "@4*", "e": "3*", "i": "1!*", "o": "0*", "s": "$5", "u": "*", "c": "*", "h": "*"}


def _pattern(entry: str) -> str:
    first, rest = entry[0], entry[1:]
    letters = (r"\s" if letter == " " else f"[{letter}{_DISGUISES.get(letter, '')}]" for letter in rest)
    return f"[{first}{_DISGUISES.get(first, '').rstrip('*')}]" + "".join(f"{letter}{{1,4}}" for letter in letters)


_ENTRIES = Path(__file__).with_name("offensive.txt").read_text(encoding="utf-8").splitlines()
_WORDS = frozenset(entry for entry in _ENTRIES if not entry.startswith("#"))
_OFFENSIVE = re.compile(
    rf"(?<![^\W_])({'|'.join(map(_pattern, sorted(_WORDS)))})(?:e?s|ed|ing)?(?![^\W_])", re.IGNORECASE
)


def find_offensive(text: str, allowed: Container[str]) -> str | None:
    """The first offensive word, unless its lemma is `allowed`: a student may repeat what the lesson says."""
    for match in _OFFENSIVE.finditer(text):
        stem = match[1].lower()
        is_another_word = stem.isalpha() and stem not in _WORDS and is_english(match[0].lower())  # Shiite
        if not is_another_word and not all(word.lemma in allowed for word in find_words(match[0])):
            return match[0]
    return None
