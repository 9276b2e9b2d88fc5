"""A table of contents that was typed out, whose lines would pass for headings."""

import re
from itertools import groupby

from appliance.readers.documents.labels import heading_key, is_chapter
from appliance.readers.documents.pieces import Piece, ends_sentence
from appliance.text.blocks import Part

_HEADING = re.compile(r"(?:(?:table|list) of |the )?(?:contents|illustrations|figures)(?: and \w+| page)?[.:]?", re.I)
_LEADER = re.compile(r"(?:\. ?\. ?\.|…) ?\d{1,4}$")
_FEWEST_LINES = 3
_LONGEST_LINE = 20  # words


def mark_contents(pieces: list[Piece]) -> None:
    for index, piece in enumerate(pieces):
        if piece.is_text and _HEADING.fullmatch(piece.text):
            stop = _end_of_contents(pieces, index + 1)
            is_last = stop < len(pieces) and not pieces[stop].is_text  # its reader has marked the lines
            if stop > index + 2 or is_last:
                _mark(pieces, range(index, stop))
    for is_line, group in groupby(range(len(pieces)), key=lambda index: _is_line(pieces[index])):
        if is_line and len(run := list(group)) >= _FEWEST_LINES:
            _mark(pieces, range(run[0], _end_of_contents(pieces, run[0], run[-1] + 1)))


def _is_line(piece: Piece) -> bool:
    is_short = piece.is_text and not piece.heading_level and piece.length <= _LONGEST_LINE
    return is_short and (is_chapter(piece.text) or bool(_LEADER.search(piece.text[-12:])))


def _end_of_contents(pieces: list[Piece], start: int, limit: int | None = None) -> int:
    """At a heading, at a line that repeats the first, or one line before the prose that such a line would head."""
    first = ""
    for index in range(start, limit or len(pieces)):
        piece, key = pieces[index], heading_key(pieces[index].text[:200])
        if piece.heading_level or not piece.is_text or (len(key) > 3 and first.startswith(key) and index > start + 1):
            return index
        if piece.length > _LONGEST_LINE and ends_sentence(piece.text) and not is_chapter(piece.text):
            above = pieces[index - 1]
            return index - (index > start and not above.is_item and not above.text[-1].isdigit())
        first = first or (key if key not in ("page", "chapter", "chapterpage") else "")
    return limit or start


def _mark(pieces: list[Piece], places: range) -> None:
    for index in places:
        pieces[index] = pieces[index]._replace(part=Part.CONTENTS)
