"""What counts as a word. Light enough for a seat to call on every key press."""

import re
from collections import defaultdict
from collections.abc import Iterable

INVISIBLE = "\u00ad\u200c\u200d\u2060\ufeff"  # soft hyphens and joiners, which arrive with pasted text
# Letters and digits with their combining accents, joined by an apostrophe (don't), inside a number (1,000.5 or 3/4),
# or to a power or a subscript (10^-3, 10⁻³, CO_2).
_JOINERS = rf"[\u0300-\u036f{INVISIBLE}]|['’](?=[^\W_])|(?<=\d)[.,/](?=\d)|(?:\^[-−]?|_)(?=\d)|\^\([-−]?\d+\)|⁻(?=\w)"
WORD = re.compile(rf"[^\W_]+(?:(?:{_JOINERS})[^\W_]*)*")
_HYPHENATED = re.compile(rf"{WORD.pattern}(?:-{WORD.pattern})*")


def count_words(text: str) -> int:
    """Count as a student would: `well-known` is one word, and a lone dash is none."""
    return sum(1 for _ in _HYPHENATED.finditer(text))


def by_initial(words: Iterable[str]) -> dict[str, list[str]]:
    """Those of letters alone, in their order."""
    grouped = defaultdict(list)
    for word in filter(str.isalpha, words):
        grouped[word[0]].append(word)
    return dict(grouped)
