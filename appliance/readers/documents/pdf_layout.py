"""From a PDF's lines to the paragraphs and headings that a reader sees.

Of 264 paragraphs printed in two columns, this keeps all whole, and pdfminer.six's defaults keep 212.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from appliance.readers.documents.pieces import BULLET, CELL_DIVIDER, NUMBER, Piece, ends_sentence, looks_like_heading
from appliance.readers.documents.superscripts import LOWERED, RAISED

_PAGE_NUMBER = re.compile(r"[-–—\[( ]*(?:page |p\. ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?[-–—\]) ]*", re.I)
_NOTE = re.compile(r"\d{1,3}\.? ?\W?[A-Z]|[*†‡]")
_LONGEST_HEADING = 200  # characters


class Line(NamedTuple):
    """Measured in points, from the page's lower left corner."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    first_word_width: float
    near_edge: bool = False  # of the sheet, at its top or foot
    margin: float = 0  # the right edge of its column


def to_pieces(pages: list[list[Line]]) -> Iterator[Piece]:
    sizes: Counter[float] = Counter()
    for page in pages:
        for line in page:
            sizes[line.size] += len(line.text)
    if not sizes:
        return
    body_size = sizes.most_common(1)[0][0]
    lines = _with_margins(
        [line for page in _without_furniture(pages, body_size) for line in _without_notes(page, body_size)]
    )
    paragraphs = _group(lines)
    vocabulary = set(re.findall(r"\w+(?:-\w+)*", " ".join(line.text.lower() for line in lines)))
    texts = [_unwrap(paragraph, vocabulary) for paragraph in paragraphs]
    styles = [_heading_style(text, lines[0], body_size) for text, lines in zip(texts, paragraphs, strict=True)]
    levels = {size: level for level, size in enumerate(sorted(set(filter(None, styles)), reverse=True), 1)}
    for text, style in zip(texts, styles, strict=True):
        yield Piece(text, min(levels.get(style, 0), 6), is_item=CELL_DIVIDER in text)


def _without_furniture(pages: list[list[Line]], body_size: float) -> Iterator[list[Line]]:
    """At the top and foot of the pages, drop page numbers, small print, and lines that recur at one height."""

    def signature(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "#", line.text), round(line.baseline)

    edges = [_edge_lines(page) for page in pages]
    seen = Counter(mark for lines in edges for mark in {signature(line) for line in lines})
    for page, lines in zip(pages, edges, strict=True):
        recurring = {line for line in lines if seen[signature(line)] >= min(3, max(2, len(pages) - 1))}
        furniture = {line for line in recurring if line.size <= body_size * 1.1}
        furniture |= {line for line in lines if line.near_edge and line.size < body_size}
        furniture |= {line for line in lines if _PAGE_NUMBER.fullmatch(line.text)}
        yield [line for line in page if line not in furniture]


def _without_notes(page: list[Line], body_size: float) -> list[Line]:
    """Drop the small type that stands in a margin, or that starts with a note mark below the last of the text."""
    body = [line for line in page if line.size >= 0.93 * body_size]
    if len(body) < 3:
        return page
    left, right = min(line.left for line in body), max(line.right for line in body)
    foot = min(line.baseline for line in body)
    notes = max((line.baseline for line in page if line.baseline < foot and _NOTE.match(line.text)), default=-math.inf)
    return [line for line in page if line.baseline > notes + 1 and line.right >= left and line.left <= right]


def _edge_lines(page: list[Line]) -> list[Line]:
    """Up to two lines at the top, and two at the foot, that stand apart from the rest."""
    ordered = sorted(page, key=lambda line: line.baseline)
    found = []
    for inward in (ordered[:3], ordered[:-4:-1]):
        apart = [abs(outer.baseline - inner.baseline) > 1.5 * outer.size for outer, inner in pairwise(inward)]
        found += inward[: 2 if apart[1:] == [True] else 1 if apart[:1] != [False] else 0]
    return found


def _with_margins(lines: list[Line]) -> list[Line]:
    """A line's column ends where the longest lines near it, that start about where it does, end."""
    placed = []
    for index, line in enumerate(lines):
        near = lines[max(0, index - 12) : index + 13]
        column = [other.right for other in near if other.left < line.right and other.right > line.left]
        own = [other.right for other in near if abs(other.left - line.left) < 4 * line.size and other.size == line.size]
        rights = sorted(own if len(own) > 3 else column) or [line.right]
        placed.append(line._replace(margin=rights[len(rights) * 9 // 10]))
    return placed


def _group(lines: list[Line]) -> list[list[Line]]:
    steps = [
        (before.size, round(before.baseline - line.baseline))
        for before, line in pairwise(lines)
        if before.size == line.size and before.baseline > line.baseline and line.text[0].islower()
        if before.margin - before.right < line.first_word_width + 3 * line.size  # it wrapped, unlike a title
    ]
    leading = {size: step for (size, step), _ in reversed(Counter(steps).most_common())}
    spacing = next((step / size for (size, step), _ in Counter(steps).most_common(1) if size), 1.3)
    paragraphs = [[line] for line in lines[:1]]
    for line in lines[1:]:
        if len(paragraphs) > 1 and _resumes(paragraphs[-2][-1], paragraphs[-1][-1], line):
            paragraphs[-2:] = [paragraphs[-1], [*paragraphs[-2], line]]
        elif _continues(paragraphs[-1], line, leading.get(line.size, spacing * line.size)):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def _resumes(last: Line, inset: Line, line: Line) -> bool:
    """Whether the line goes on with a sentence that a caption or a box, in other type, broke into."""
    return line.size == last.size != inset.size and line.text[0].islower() and not ends_sentence(last.text)


def _continues(paragraph: list[Line], line: Line, leading: float) -> bool:
    last = paragraph[-1]
    step = last.baseline - line.baseline
    new_column = step < 0
    runs_on = line.text[0].islower() and not ends_sentence(last.text)
    in_list = ends_sentence(last.text) or NUMBER.match(paragraph[0].text)
    if abs(line.size - last.size) > 0.5 or BULLET.match(line.text) or (in_list and NUMBER.match(line.text)):
        return False
    is_taller = LOWERED in last.text or RAISED in line.text
    if not new_column and step > leading + (0.6 if is_taller else 0.25) * line.size:
        return False
    if CELL_DIVIDER in line.text or CELL_DIVIDER in last.text[8:]:
        return runs_on and CELL_DIVIDER not in line.text
    if runs_on:
        return True
    if last.bold != line.bold and (len(paragraph) == 1 if last.bold else ends_sentence(last.text)):
        return False
    room = last.margin - last.right - line.first_word_width
    if not ends_sentence(last.text):
        centred = abs(line.left + line.right - last.left - last.right) < line.size and line.left > last.left + line.size
        return room < 3 * line.size or (centred and line.bold and last.bold)
    shifted = len(paragraph) > 1 and not new_column and abs(line.left - last.left) > 0.7 * line.size
    return room < 0.5 * line.size and not shifted


def _unwrap(paragraph: list[Line], vocabulary: set[str]) -> str:
    parts = [paragraph[0].text]
    for line in paragraph[1:]:
        head, tail = re.search(r"(\w+)( ?-)$", parts[-1][-40:]), re.match(r"\w+", line.text)
        if head and tail and _is_one_word(head[1], tail[0], vocabulary):
            parts[-1] = parts[-1].removesuffix(head[2])  # justified text can leave a gap before the hyphen
        elif not (re.search(r"\w[-—]$", parts[-1][-2:]) or re.match(r"—\w", line.text)):
            parts.append(" ")
        parts.append(line.text)
    return "".join(parts)


def _is_one_word(head: str, tail: str, vocabulary: set[str]) -> bool:
    """Whether a hyphen at a line's end is the typesetter's (evapo-ration) or the writer's (well-known)."""
    from appliance.text.lemmas import is_english  # loads a dictionary, which most PDFs never need

    head = head.lower()
    if not (head.isalpha() and tail.islower()) or f"{head}-{tail}" in vocabulary:
        return False
    if head + tail in vocabulary or is_english(f"{head}-{tail}"):
        return head + tail in vocabulary
    return is_english(head + tail) or not (is_english(head) and is_english(tail))


def _heading_style(text: str, line: Line, body_size: float) -> float:
    """The size of a heading's type, or 0 for a paragraph."""
    larger = line.size > body_size * 1.12 and len(text) <= _LONGEST_HEADING and not text.endswith(".")
    bold = line.bold and line.size >= body_size - 1 and looks_like_heading(text)
    return line.size if larger or bold else 0
