"""What every document format yields, and the last step that makes them all read alike."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from appliance.readers.files import MEGABYTE, UnreadableError, too_large
from appliance.text.document import Block

MAX_CHARACTERS = 2_000_000
MAX_MARKUP_BYTES = 30 * MEGABYTE
CELL_DIVIDER = " | "
TOO_DEEP = "is nested too deeply to read. Copy its text into a new document."

# The second range holds the bullets of Word's symbol fonts.
BULLET = re.compile(r"[•◦▪▫■●○‣\u2043·\uf000-\uf0ff]\s*|[-*+–]\s+")
NUMBER = re.compile(r"\(?(\d{1,3}|[a-z])[.)]\s+")
CAPTION = re.compile(r"(?:fig(?:ure)?|table|chart|graph|diagram|map|image|photo|picture|plate)\.? ?\d+[a-z]?\b", re.I)
_SENTENCE_END = re.compile(r"[.!?:…][\"'”’)\]]*(?:\[?\d{1,3}\]?)?$")
_FIELD = re.compile(r"(?:by |(?:name|date|class|teacher|student|source|word count|words) ?:)", re.I)
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_AS_SEEN = _LIGATURES | dict.fromkeys(map(ord, "\N{SOFT HYPHEN}\u200b\u2060\ufeff\x1a"), "")
_LONGEST_HEADING = 12  # words


class Piece(NamedTuple):
    text: str
    heading_level: int = 0
    is_item: bool = False  # of a list or a table, so never a heading however short


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise UnreadableError(too_large(f"{MAX_CHARACTERS:,} characters of text"))


def bounded(pieces: Iterable[Piece]) -> Iterator[Piece]:
    characters = 0
    for piece in pieces:
        characters += len(piece.text)
        check_length(characters)
        yield piece


def to_blocks(pieces: Iterable[Piece]) -> tuple[Block, ...]:
    kept = []
    for piece in bounded(pieces):
        text = " ".join(unicodedata.normalize("NFC", piece.text.translate(_AS_SEEN)).split())
        if text.strip("-_=*~ "):  # a rule across the page is not a paragraph
            kept.append(piece._replace(text=text))
    _unmark_lists(kept)
    if not any(piece.heading_level for piece in kept[1:]):
        _guess_headings(kept)
    return tuple(Block(piece.text, piece.heading_level) for piece in kept)


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-12:]))


def looks_like_heading(text: str) -> bool:
    return (
        len(text.split(maxsplit=_LONGEST_HEADING)) <= _LONGEST_HEADING
        and text[0].isalnum()
        and not text[0].islower()
        and any(map(str.isalpha, text))
        and not text.rstrip("\"'”’").endswith((".", "!", ",", ";", ":", "…"))
        and not re.search(r"[a-z]{3}[.!?] |[=|]|://", text)
        and not CAPTION.match(text)
        and not _FIELD.match(text)
    )


def _unmark_lists(pieces: list[Piece]) -> None:
    """A typed bullet or number is no more part of the text than one that a word processor adds."""
    numbers = [None if piece.heading_level else NUMBER.match(piece.text) for piece in pieces]
    places = [number and (int(number[1]) if number[1].isdigit() else ord(number[1])) for number in numbers]
    followed = {index for index, (place, then) in enumerate(pairwise(places)) if place and then == place + 1}
    for index, piece in enumerate(pieces):
        marker = numbers[index] if {index, index - 1} & followed else BULLET.match(piece.text)
        if marker and (text := piece.text[marker.end() :].removeprefix("| ")):
            pieces[index] = Piece(text, piece.heading_level, is_item=True)


def _guess_headings(pieces: list[Piece]) -> None:
    """Where the writer used no styles, a heading is a short line with no full stop, above some text."""
    short = [not piece.is_item and looks_like_heading(piece.text) for piece in pieces]
    for is_short, group in groupby(range(len(pieces)), key=short.__getitem__):
        run = list(group)
        start, stop = run[0], run[-1] + 1
        if not is_short or stop == len(pieces):
            continue
        introduced = start > 0 and pieces[start - 1].text.endswith(":")
        if introduced or len(run) > 2:  # a list without bullets, a table's cells, or a cover's lines
            run = [] if start else sorted({0, run[-1]})
        for index in run:
            pieces[index] = pieces[index]._replace(heading_level=pieces[index].heading_level or (2 if index else 1))
