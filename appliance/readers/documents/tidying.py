"""The steps that make the pieces of every format read alike."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise

from appliance.readers.documents.labels import label_of
from appliance.readers.documents.pieces import BULLET, CAPTION, NUMBER, Piece, bounded, single_spaced
from appliance.readers.documents.superscripts import resolve_marks
from appliance.text.blocks import FIGURE_LABEL, Part

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_AS_SEEN = _LIGATURES | dict.fromkeys(map(ord, "\N{SOFT HYPHEN}\u200b\u2060\ufeff\x1a"), "")
_CHANGED = re.compile(f"[{''.join(map(chr, _AS_SEEN))}]")
_TYPED_CAPTION = re.compile(rf"(?i:{CAPTION.pattern})(?:[.-]\d+)*(?:[.:]? [-–—A-Z]|[:—])")
_LONGEST_CAPTION = 80  # words
_MACHINE_NOTE = re.compile(r" ?(?:Description automatically generated|AI-generated content may be incorrect).*")
_SAYS_NOTHING = re.compile(
    r"(?:image|picture|photo|figure|graphic|illustration|img|alt|spacer|decoration|ornament)?[\W\d]*"
    r"|(?:book |front )?cover(?: image)?"
    r"|.*\.(?:png|jpe?g|gif|svg|webp|bmp|tiff?)|.*\b(?:logo|icon|avatar|QR code)\b.{0,20}|\w+://\S+",
    re.I,
)
_DROP_CAP = re.compile(r"[\"'“‘]?[A-Z]")


def clean(pieces: Iterable[Piece]) -> list[Piece]:
    kept = []
    for piece in bounded(pieces):
        text = piece.text if piece.text.isascii() and piece.text.isprintable() else _CHANGED.sub(_as_seen, piece.text)
        text = single_spaced(unicodedata.normalize("NFC", resolve_marks(text)))
        if text.strip("-_=*~⁂ "):
            kept.append(piece if text == piece.text else piece._replace(text=text))
        elif text:
            kept.append(Piece("* * *", part=Part.BREAK))
    return kept


def _as_seen(letter: re.Match[str]) -> str:
    return _AS_SEEN[ord(letter[0])]


def unmark_lists(pieces: list[Piece]) -> None:
    """A typed bullet or number is no more part of the text than one that a word processor adds."""
    numbers = [None if piece.heading_level else NUMBER.match(piece.text) for piece in pieces]
    places = [number and (int(number[1]) if number[1].isdigit() else ord(number[1])) for number in numbers]
    followed = {index for index, (place, then) in enumerate(pairwise(places)) if place and then == place + 1}
    for index, piece in enumerate(pieces):
        marker = numbers[index] if {index, index - 1} & followed else BULLET.match(piece.text)
        if marker and piece.part is not Part.BREAK and (text := piece.text[marker.end() :].removeprefix("| ")):
            pieces[index] = piece._replace(text=text, is_item=True)


def label_figures(pieces: list[Piece]) -> Iterator[Piece]:
    """A picture leaves its caption or, if it has none, its description."""
    pieces = [piece._replace(part=Part.FIGURE) if _is_typed_caption(piece) else piece for piece in pieces]
    for piece, following in pairwise([*pieces, Piece("")]):
        if piece.part is not Part.FIGURE:
            yield piece
            continue
        text = _MACHINE_NOTE.sub("", piece.text)
        has_caption = following.part is Part.FIGURE and not following.is_description
        if not (piece.is_description and (has_caption or _SAYS_NOTHING.fullmatch(text))):
            yield Piece(text if CAPTION.match(text) else FIGURE_LABEL + text, part=Part.FIGURE)


def mend_sentences(pieces: Iterable[Piece]) -> list[Piece]:
    """Join a drop cap to its word, and the halves of a sentence that a figure or a note came between."""
    mended: list[Piece] = []
    last = -1  # the place of the latest text
    for piece in pieces:
        if piece.is_text and last >= 0 and not piece.heading_level and not piece.is_item:
            before = mended[last]
            if _is_drop_cap(before.text, piece.text):
                mended[last] = piece._replace(text=before.text + piece.text)
                continue
            if last < len(mended) - 1 and _runs_on(before, piece):
                mended[last] = before._replace(text=f"{before.text} {piece.text}")
                continue
        if piece.is_text:
            last = len(mended)
        mended.append(piece)
    return mended


def _is_typed_caption(piece: Piece) -> bool:
    return piece.is_text and bool(_TYPED_CAPTION.match(piece.text)) and piece.length <= _LONGEST_CAPTION


def _runs_on(before: Piece, piece: Piece) -> bool:
    is_open = before.text[-1].isalnum() or before.text[-1] == ","
    return is_open and piece.text[0].islower() and not before.heading_level and not label_of(before.text)


def _is_drop_cap(letter: str, text: str) -> bool:
    if not (_DROP_CAP.fullmatch(letter) and (rest := re.match(r"[a-z]+", text))):
        return False
    from appliance.text.lemmas import is_english  # loads a dictionary, which most documents never need

    return is_english(letter[-1].lower() + rest[0]) or not is_english(rest[0])
