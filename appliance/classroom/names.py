"""Names and notes as people type them, and the keys by which two spellings are the same name."""

import re
import unicodedata
from collections.abc import Container
from itertools import count, pairwise

from anyascii import anyascii

from appliance.errors import PrecisError
from appliance.text.terminal import printable

MAX_NAME = 120
MAX_NOTE = 2_000
_IN_NAMES = "’´·・（）、，،׳״"  # noqa: RUF001
# What stands where an old Mac's file had a vowel: `Lšffler`, `Mac’as`, `ƒlise`. `Elżbieta` and `O’Bell` are names.
_LOST_VOWEL = re.compile(r"\b(?i:{0})+[šśźż]{0}|{0}’[a-z]|[ƒˆ]".format("[b-df-hj-np-tv-xz]"))


def clean_name(typed: str, what: str = "name") -> str:
    name = printable(" ".join(unicodedata.normalize("NFC", typed).split()))
    if not name_key(name):
        raise PrecisError(f"The {what} is empty. Type one.")
    if len(name) > MAX_NAME:
        raise PrecisError(f"The {what} “{name[:20]}...” has {len(name)} characters. Shorten it to {MAX_NAME}.")
    return name


def clean_username(typed: str) -> str:
    username = clean_name(typed, "username")
    if "\N{REPLACEMENT CHARACTER}" in username:
        raise PrecisError(f"The username “{username}” has a character that cannot be typed. Retype it.")
    return username


def is_garbled(name: str) -> bool:
    """Whether it has what no name does, as `JosÃ©`, `MŸller` and `Lšffler` have."""
    if _LOST_VOWEL.search(name):
        return True

    def is_strange(before: str, letter: str) -> bool:
        is_symbol = unicodedata.category(letter)[0] not in "LMZ" and letter not in _IN_NAMES
        return is_symbol or (letter.isupper() and before.isalpha())

    words = (word.lower() if word.isupper() else word for word in name.split())
    return any(is_strange(*pair) for word in words for pair in pairwise(f" {word}") if not pair[1].isascii())


def clean_note(typed: str) -> str:
    if len(typed) > MAX_NOTE:
        raise PrecisError(f"That has {len(typed):,} characters. Shorten it to {MAX_NOTE:,}.")
    return printable(typed.strip())


def name_key(name: str) -> str:
    """Without case, spacing, invisible characters or the accents that a classroom keyboard may lack."""
    letters = unicodedata.normalize("NFKD", printable(name)).casefold().replace("’", "'")
    kept = (letter for letter in letters if not "\u0300" <= letter <= "\u036f" and unicodedata.category(letter) != "Cf")
    return " ".join("".join(kept).split())


def split_names(typed: str) -> tuple[str, ...]:
    """The classes in `7A, Science club`."""
    return tuple(clean_name(part, "class") for part in re.split("[,;]", typed) if part.strip())


def plain_key(name: str) -> str:
    """As `name_key`, but in the letters of an English keyboard, and with `Lopez, Maria` as `maria lopez`."""
    return " ".join(" ".join(reversed(typeable(name_key(name)).lower().split(",", 1))).split())


def typeable(text: str) -> str:
    return text if text.isascii() else anyascii(text)


def invent_username(name: str, taken: Container[str]) -> str:
    """`Maria Lopez` or `Lopez, Maria` becomes `mlopez`, or `mlopez2` if that plain key is taken."""
    *given, family = re.findall("[a-z0-9]+", re.sub(r"['`-]|(?<=\w) ?\(.*\)", "", plain_key(name))) or ["student"]
    stem = (given[0][0] if given else "") + family[:20]
    return next(username for n in count(1) if (username := f"{stem}{n if n > 1 else ''}") not in taken)
