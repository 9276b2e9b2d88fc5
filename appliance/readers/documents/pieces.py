"""What every document format yields, and how its pieces of text are recognised."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from appliance.readers.files import MEGABYTE, UnreadableError, too_large
from appliance.text.blocks import Part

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
_LONGEST_HEADING = 12  # words


class Piece(NamedTuple):
    text: str
    heading_level: int = 0
    is_item: bool = False  # of a list, a table or a poem, so never a heading however short
    part: Part = Part.TEXT
    is_description: bool = False  # of a picture, for those who cannot see it

    @property
    def is_text(self) -> bool:
        return self.part is Part.TEXT

    @property
    def length(self) -> int:
        """In words, roughly."""
        return self.text.count(" ") + 1


class Content(NamedTuple):
    pieces: Iterable[Piece]
    title: str = ""  # as its writer or publisher gave it
    property_title: str = ""  # from the file's properties, which are often out of date


def description(text: str) -> Piece:
    return Piece(text, part=Part.FIGURE, is_description=True)


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise UnreadableError(too_large(f"{MAX_CHARACTERS:,} characters of text"))


def check_source_length(text: str) -> None:
    check_length(len(text) - 2 * text.count("  ") - text.count("\t"))


def check_markup_size(data: bytes) -> bytes:
    if len(data) > MAX_MARKUP_BYTES and len(data) - sum(map(data.count, b" \t\r\n")) > MAX_MARKUP_BYTES:
        raise UnreadableError(too_large(f"{MAX_MARKUP_BYTES // MEGABYTE} MB of text and markup, pictures aside"))
    return data


def bounded(pieces: Iterable[Piece]) -> Iterator[Piece]:
    characters = 0
    for piece in pieces:
        characters += len(piece.text)
        check_length(characters)
        yield piece


def single_spaced(text: str) -> str:
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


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
