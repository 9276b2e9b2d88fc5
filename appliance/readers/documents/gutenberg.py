"""Project Gutenberg's books, which have a header and a licence around them in every format."""

import re

from appliance.readers.documents.pieces import Piece
from appliance.text.blocks import Part

_START = re.compile(r"\*{3} ?START OF TH(?:E|IS) PROJECT GUTENBERG E-?(?:BOOK|TEXT),? ?(?P<title>[^*]*)", re.I)
_END = re.compile(r"\W{,6}END OF (?:TH(?:E|IS) )?PROJECT GUTENBERG", re.I)
_TITLE = re.compile(r"Project Gutenberg(?:'s| e-?(?:Book|text) of|,) (.+?)(?:, by .*)?$", re.I)
_CREDIT = re.compile(r"(?:Produced|E-?text prepared|Transcribed|This e-?(?:text|book) was \w+) (?:by|from) ", re.I)


def mark_wrapper(pieces: list[Piece]) -> str:
    """Returns the book's title, if it is one of theirs."""
    starts = ((index, found) for index, piece in enumerate(pieces[:100]) if (found := _START.search(piece.text[-300:])))
    index, start = next(starts, (-1, None))
    if start is None:
        return ""
    named = _TITLE.search(pieces[0].text[:300])
    end = next((at for at in range(index + 1, len(pieces)) if _END.match(pieces[at].text)), len(pieces))
    for at in (*range(index + 1), *range(end, len(pieces))):
        pieces[at] = Piece(pieces[at].text, part=Part.LICENCE)
    if index + 1 < end and _CREDIT.match(pieces[index + 1].text):
        pieces[index + 1] = Piece(pieces[index + 1].text, part=Part.LICENCE)
    return (named[1] if named and index else start["title"]).strip()
