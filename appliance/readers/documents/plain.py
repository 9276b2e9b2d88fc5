"""A .txt file, less the marks that a transcription or a conversion leaves in it."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from appliance.readers.documents import typed
from appliance.readers.documents.pieces import MAX_CHARACTERS, MAX_MARKUP_BYTES, Content, Piece, description
from appliance.readers.files import UnreadableError, decode, too_large
from appliance.text.blocks import Part

_INSET = re.compile(r"\[(Illustration|Sidenote|Footnote|Transcriber'?s [Nn]ote)\b([^\[\]]*(?:\[[^\[\]]*\][^\[\]]*)?)\]")
_PLACE = re.compile("\ufdd4(\\d+)\ufdd4")  # of an inset, between noncharacters
# Each starts with a rare character, which is quick to look for, and only then looks behind.
_PAGE_MARK = re.compile(r"[\[{](?:[Pp]age|[Pp]g\.?) ?[\divxlc]+[\]}]")
_PAGE_LINE = re.compile(r"\n[ \t\f]*(?:[-–] ?\d{1,4} ?[-–]|Page \d{1,4}(?: of \d+)?)[ \t]*(?=\n|\Z)")
_PAGE_IN_SENTENCE = re.compile(
    r"\n(?<=[a-z,]\n)(?=\s)\s{,200}?(?:(?<=\n\n)[ \t\f]{,80}\d{1,4}[ \t]*\n(?=[\n\f])|\f)\s{,200}(?=[a-z])"
)
_NOTE_MARK = re.compile(r"\[(?:(?<=[.,;:!?”\"]\[)(?:\d{1,3}|[A-Z]|citation needed)(?:\]\[\d{1,3})*|(?<=\w\[)edit)\]")
_ANY_NOTE_MARK = re.compile(r"\[(?<=\S\[)(?:\d{1,3}|[A-Z])\]")
_ITALICS = re.compile(r"(?<![\w_])_(?=[^\s_])([^_]{1,500})(?<=\S)_(?![\w_])")
_LONGEST_CAPTION = 3  # lines; more are the words on a map or a title page


def read(file: BinaryIO) -> Content:
    data = file.read(MAX_MARKUP_BYTES)
    if file.read(1):
        raise UnreadableError(too_large(f"{MAX_CHARACTERS:,} characters of text"))
    return Content(_pieces(decode(data)))


def _pieces(text: str) -> Iterator[Piece]:
    insets: list[Piece] = []

    def set_aside(inset: re.Match[str]) -> str:
        words = inset[2].lstrip(":. ")
        is_caption = inset[1] == "Illustration" and words.count("\n") <= _LONGEST_CAPTION
        insets.append(description(words) if is_caption else Piece(words, part=Part.NOTES))
        return f"\ufdd4{len(insets) - 1}\ufdd4"

    text = text.replace("\r\n", "\n").replace("\ufdd4", "")
    if "PROJECT GUTENBERG" in text[:5000]:
        text = re.sub(r"(?<=[^-\n])--(?!-)", "—", _ITALICS.sub(r"\1", text))
    text = (_ANY_NOTE_MARK if "[Footnote" in text or "\n[1] " in text else _NOTE_MARK).sub("", text)
    text = _PAGE_IN_SENTENCE.sub("\n", _PAGE_LINE.sub("\n\f", _PAGE_MARK.sub("", text)))
    for piece in typed.parse(_INSET.sub(set_aside, text)):
        yield piece._replace(text=_PLACE.sub("", piece.text)) if insets else piece
        yield from (insets[int(place)] for place in _PLACE.findall(piece.text))
