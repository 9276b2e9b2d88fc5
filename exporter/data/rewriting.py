"""The same summary as another student might write it. None of these should move Content."""

import random
import re
from collections.abc import Callable, Mapping
from pathlib import Path

from appliance.text.words import WORD

TYPO_SHARE = 0.1  # of the words


def _pairs(name: str) -> dict[str, str]:
    entries = Path(__file__).with_name(name).read_text(encoding="utf-8").split()
    return dict(entry.replace("_", " ").split("=") for entry in entries)


def _swap(text: str, others: Mapping[str, str]) -> str:
    def other(match: re.Match[str]) -> str:
        word = others.get(match[0].lower(), match[0])
        return word[0].upper() + word[1:] if match[0].istitle() else word

    return WORD.sub(other, text)


def with_typos(text: str, chance: random.Random) -> str:
    """A letter dropped, doubled, changed or swapped with the next."""
    long = [match for match in WORD.finditer(text) if len(match[0]) >= 4 and match[0].isalpha()]
    count = min(round(TYPO_SHARE * len(WORD.findall(text))), len(long))
    for match in sorted(chance.sample(long, count), key=lambda match: -match.start()):
        at = chance.randrange(match.start() + 1, match.end() - 1)
        this, following = text[at : at + 2][0], text[at + 1]
        slips = (following, this * 2 + following, chance.choice("aeiou") + following, following + this)
        text = text[:at] + chance.choice(slips) + text[at + 2 :]
    return text


def in_plain_english(text: str, _: random.Random) -> str:
    return _swap(text, _PLAINER)


def in_british_spelling(text: str, _: random.Random) -> str:
    text = re.sub(r"(?<=\w{3})([iy])z(?=e[sd]?\b|ing\b|ation)", r"\1s", text)
    text = re.sub(r"\b(lab|col|behavi|fav|hon|neighb|od|flav|hum|rum|harb|vap)or(?!ator|ous|ary)", r"\1our", text)
    text = re.sub(r"\b(cent|met|lit|theat|fib)er(?=s?\b)", r"\1re", text)
    text = re.sub(r"\b(travel|label|model|cancel|fuel)(?=ed|ing|er)", r"\1l", text)
    return _swap(text, {"mold": "mould", "moldy": "mouldy", "gray": "grey", "defense": "defence", "toward": "towards"})


def without_capitals(text: str, _: random.Random) -> str:
    return text.lower()


_PLAINER = _pairs("plain_words.txt")
REWRITINGS: dict[str, Callable[[str, random.Random], str]] = {
    "Typos in one word of ten": with_typos,
    "Plain English": in_plain_english,
    "British spelling": in_british_spelling,
    "No capitals": without_capitals,
}
