"""The labels that number a book's divisions: `CHAPTER IV.`, `Part Two`, `Section 3.1`, `XII`."""

import re
from typing import NamedTuple

CHAPTERS = frozenset({"chapter", "stave", "canto", "letter", "lesson", "act"})
VOLUMES = frozenset({"book", "part", "volume", "unit"})
_KINDS = "|".join([*CHAPTERS, *VOLUMES, "section", "subsection", "appendix", "module", "topic"])
_IN_WORDS = (
    "(?:(?:twenty|thirty|forty|fifty)[- ])?(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    "|(?:thir|four|fif|six|seven|eigh|nine)teen|twenty|thirty|forty|fifty"
    "|(?:the )?(?:first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf)th|last))"
)
_ROMAN = "(?=[IVXLC])C{0,3}(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})"
_FIGURES = r"\d{1,3}(?:\.\d+)*"
_END = r"(?![\w'’])[.:)]?(?: ?[-–—]+)? ?"
_LABEL = re.compile(
    rf"(?P<kind>(?i:{_KINDS})) (?:{_FIGURES}|{_ROMAN}|(?i:{_IN_WORDS})|[A-Z]|(?<=[a-z] )[A-Z\d]{{2,6}}){_END}"
    rf"|{_FIGURES}{_END}|{_ROMAN}(?:[.:] ?|$)"
)


class Label(NamedTuple):
    kind: str  # in lower case; empty for a bare number
    name: str  # the rest of the heading, if any


def label_of(heading: str) -> Label | None:
    found = _LABEL.match(heading)
    return Label((found["kind"] or "").lower(), heading[found.end() :]) if found else None


def without_labels(heading: str) -> str:
    for _ in range(2):  # `Chapter 12. Appendix B Licence`
        heading = label.name if (label := label_of(heading)) else heading
    return heading


def is_chapter(heading: str) -> bool:
    return bool((label := label_of(heading)) and label.kind in CHAPTERS)


def heading_key(heading: str) -> str:
    """The same for a heading and for its line in a table of contents."""
    return re.sub(r"[\W_]+", "", heading.casefold())
