"""Every name that the box knows or knew, so that an export with pseudonyms can hide them all.

Names that are gone are kept word by word as short digests. Whoever has the store could test guesses against these,
but they lead to no student and no work.
"""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby

from appliance.classroom.names import name_key
from appliance.store.codec import encode
from appliance.store.database import Store

# How a plain keyboard spells the letters that are more than a letter and an accent.
_PLAIN = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "\u0131": "i"})
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_ASCII_WORD = re.compile("[A-Za-z]+")
_STUDENTS = """SELECT name, username FROM students WHERE id IN ({0}) UNION ALL
    SELECT school_username, '' FROM students WHERE id IN ({0}) UNION ALL
    SELECT was, value FROM edits WHERE student_id IN ({0}) AND field IN ('name', 'username')"""
_TEACHERS = "SELECT name FROM teachers UNION SELECT teacher FROM marks UNION SELECT teacher FROM messages"


def known_digests(store: Store) -> set[int]:
    present = _digests([*store.rows(_STUDENTS.format("SELECT id FROM students")), *store.rows(_TEACHERS)])
    return present | {row[0] for row in store.rows("SELECT digest FROM former_names")}


def remember_students(store: Store, selected_ids: str) -> None:
    """Those that the query selects, who are about to be erased."""
    remember_digests(store, _digests(store.rows(_STUDENTS.format(selected_ids))))


def remember_teachers(store: Store) -> None:
    remember_digests(store, _digests(store.rows(_TEACHERS)))


def remember_digests(store: Store, digests: Iterable[int]) -> None:
    store.run("INSERT OR IGNORE INTO former_names SELECT value FROM json_each(?)", encode(sorted(digests)))


def digest(spelling: str) -> int:
    return int.from_bytes(hashlib.blake2b(spelling.encode(), digest_size=5).digest(), "big")


def spelling(word: str) -> str:
    """Without case, accents or the vowel marks that Arabic and Hebrew may leave out."""
    if word.isascii():
        return word.lower()
    bare = "".join(letter for letter in name_key(word) if not unicodedata.combining(letter))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN)


def spellings(name: str) -> set[str]:
    """Each word, and each two run together, as in `obrien`. Initials would hide too much."""
    found = set()
    for form in (name, unicodedata.normalize("NFC", name).lower().translate(_UMLAUTS)):
        words = [spelling(form[start:end]) for start, end in find_words(form)]
        found |= {*words, *map(str.__add__, words, words[1:])}
    for word in [word for word in found if word and _is_wide(word[0]) and len(word) <= 4]:
        found |= {word[:2], word[-2:]}  # Chinese, Japanese and Korean names are written with no space
    return {word for word in found if len(word) > 1 or (word and _is_wide(word))}


def find_words(text: str) -> Iterator[tuple[int, int]]:
    """Runs of letters with their marks. A run ends where a script with capitals meets one without."""
    if text.isascii():
        yield from (match.span() for match in _ASCII_WORD.finditer(text))
        return
    start, last = 0, ""

    def kind(letter: str) -> str:
        nonlocal last
        category = unicodedata.category(letter)
        if category[0] != "M" and category != "Cf":
            last = "" if category[0] != "L" else "cased" if letter.lower() != letter.upper() else "caseless"
        return last

    for is_word, run in groupby(text, kind):
        end = start + len(list(run))
        if is_word:
            yield start, end
        start = end


def _digests(rows: Iterable[Iterable[str]]) -> set[int]:
    return {digest(word) for names in rows for name in names for word in spellings(name)}


def _is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) == "W"
