"""PDF: the lines on each page, with their places and their type."""

import cmath
import ctypes
import math
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby, pairwise
from typing import BinaryIO

import pypdfium2  # type: ignore[import-untyped]
from pypdfium2 import raw

from appliance.readers.documents.pdf_layout import Line, to_pieces
from appliance.readers.documents.pieces import CELL_DIVIDER, Content, check_length
from appliance.readers.documents.superscripts import LOWERED, RAISED, mark
from appliance.readers.documents.symbol_fonts import as_shown
from appliance.readers.files import LOCKED, UnreadableError, too_large

MAX_PAGES = 1_000
_PAGES_AT_ONCE = 50
_ISOTOPE = re.compile(r"\d{1,3}[A-Z][a-z]?[.,]?")
_MAY_HAVE_SCRIPT = re.compile(r".[\d+−–*†]|\d.")
_LINE_END_HYPHEN = "\x02"  # how PDFium reports one
_WORD = re.compile(rf"[^\s{_LINE_END_HYPHEN}]+{_LINE_END_HYPHEN}?")
_EDGE = 50  # points
_FEWEST_WORDS = 12  # a picture with fewer beside it is a scan with a stamp or a page number


def read(file: BinaryIO) -> Content:
    with closing(_open(file)) as document:
        count, title = len(document), document.get_metadata_value("Title")
    if count > MAX_PAGES:
        raise UnreadableError(too_large(f"{MAX_PAGES:,} pages"))
    pages, scans, characters = [], 0, 0
    for page in _pages(file, count):
        text = page.get_textpage()
        characters += text.count_chars()
        check_length(characters)
        _, foot, _, top = page.get_bbox()
        pages.append([_placed(line, foot, top) for line in _lines(text)])
        if sum(len(line.text.split()) for line in pages[-1]) < _FEWEST_WORDS:
            scans += any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    if scans * 2 > len(pages):
        raise UnreadableError(
            "is a scan: its pages are pictures, not text. Use the original document, or run text recognition (OCR)."
        )
    return Content(to_pieces(pages), property_title=title)


def _open(file: BinaryIO) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(file)
    except pypdfium2.PdfiumError as fault:
        if fault.err_code in {raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY}:
            raise UnreadableError(LOCKED) from fault
        raise


def _pages(file: BinaryIO, count: int) -> Iterator[pypdfium2.PdfPage]:
    """PDFium keeps every picture that it has met until the document is closed."""
    for first in range(0, count, _PAGES_AT_ONCE):
        with closing(_open(file)) as document:
            for number in range(first, min(first + _PAGES_AT_ONCE, count)):
                with closing(document[number]) as page:
                    yield page


def _placed(line: Line, foot: float, top: float) -> Line:
    return line._replace(near_edge=0 < min(line.baseline - foot, top - line.baseline) < _EDGE)


def _lines(page: pypdfium2.PdfTextPage) -> Iterator[Line]:
    codes = (raw.FPDFText_GetUnicode(page.raw, index) for index in range(page.count_chars()))
    text = "".join(chr(code) if 0 < code <= 0x10FFFF else " " for code in codes)
    words: list[Line] = []
    for match in _WORD.finditer(text):
        word = _word(page, match)
        if words and abs(word.baseline - words[-1].baseline) > 0.6 * max(word.size, words[-1].size):
            yield _join(words)
            words = []
        words.append(word)
    if words:
        yield _join(words)


def _word(page: pypdfium2.PdfTextPage, match: re.Match[str]) -> Line:
    first, last = match.start(), match.end() - 1
    level = last if _ISOTOPE.fullmatch(match[0]) else first  # a character that stands on the line
    matrix, font = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    raw.FPDFText_GetMatrix(page.raw, level, matrix)
    raw.FPDFText_GetFontInfo(page.raw, level, font, len(font), None)
    size = raw.FPDFText_GetFontSize(page.raw, level) * math.hypot(matrix.c, matrix.d)
    # Measure along the text, which on a page in landscape may run up the sheet.
    turn = cmath.rect(1, -math.atan2(matrix.b, matrix.a))
    box = page.get_charbox(last, loose=True)
    origin = _origin(page, first) * turn
    right = max((complex(*corner) * turn).real for corner in (box[:2], box[2:]))
    # Characters beyond the first plane, such as emoji, arrive as two halves.
    text = match[0].replace(_LINE_END_HYPHEN, "-").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    baseline = origin.imag
    if len(text) == last - first + 1 and _MAY_HAVE_SCRIPT.search(text):
        heights = [(_origin(page, index) * turn).imag for index in range(first, last + 1)]
        baseline = heights[level - first]
        runs = groupby(zip(text, heights, strict=True), key=lambda placed: _position(placed[1] - baseline, size))
        text = "".join(mark("".join(letter for letter, _ in run), position) for position, run in runs)
    if not text.isascii() and b"Symbol" in font.value:
        text = re.sub("[\uf020-\uf0ff]+", lambda signs: as_shown(signs[0], "Symbol"), text)
    bold = bool(re.search(rb"bold|black|cmbx|-medi\b", font.value, re.I))
    return Line(text, origin.real, right, baseline, round(size * 2) / 2, bold, first_word_width=right - origin.real)


def _origin(page: pypdfium2.PdfTextPage, index: int) -> complex:
    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(page.raw, index, x, y)
    return complex(x.value, y.value)


def _position(rise: float, size: float) -> str:
    return RAISED if rise > 0.15 * size else LOWERED if rise < -0.08 * size else ""


def _join(words: list[Line]) -> Line:
    gaps = [after.left - before.right for before, after in pairwise(words)]
    size = sorted(word.size for word in words)[len(words) // 2]
    # Justified text stretches every space alike, and a table only some.
    wide = 1.5 * size if len(gaps) < 4 else max(1.5 * size, 2 * min(gaps))
    baseline = next(word.baseline for word in words if word.size == size)
    text = words[0].text
    for gap, word in zip(gaps, words[1:], strict=True):
        position = _position(word.baseline - baseline, size) if word.size < 0.9 * size else ""
        text += (CELL_DIVIDER if gap > wide else " " if gap > 0.12 * size else "") + mark(word.text, position)
    bold = all(word.bold for word in words)
    return words[0]._replace(text=text, right=words[-1].right, baseline=baseline, size=size, bold=bold)
