"""Rows that add up the others."""

import re
from collections.abc import Sequence

_SUMS = {"total", "totals", "subtotal", "sum", "count", "average", "avg", "mean", "median"}
_COUNTED = {"students", "pupils", "learners", "children", "boys", "girls", "male", "female", "answers", "responses"}
_OTHERS = {"grand", "sub", "overall", "class", "group", "roll", "number", "no", "rows", "of", "for", "in", "on", "all"}
_OTHERS |= {"mark", "marks", "score", "points", "level"}
_KNOWN = _SUMS | _COUNTED | _OTHERS
_WORD = re.compile(r"(?<!\w)[^\W\d]{2,}")
_LONGEST = 1_000  # characters in the row


def is_total(cells: Sequence[str]) -> bool:
    """Figures, with no words but such as `Total pupils` or `Class average`. `Total Eclipse` may be a name."""
    if sum(map(len, cells)) > _LONGEST:
        return False
    text = " ".join(cells).casefold()
    if (first := _WORD.search(text)) is None or first[0] not in _KNOWN:
        return False
    words = set(_WORD.findall(text))
    return words <= _KNOWN and bool(words & _SUMS or (words & _COUNTED and re.search(r"\d", text)))


def is_subtotal(cells: Sequence[str]) -> bool:
    """Amid a table, where `Average` may be a student's whole answer, a row has to start by saying so."""
    return "total" in next(filter(None, cells), "")[:40].casefold() and is_total(cells)
