"""One walk over the markup of HTML, Word and OpenDocument, which differ only in their tags."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from lxml import etree

from appliance.readers.documents.pieces import CELL_DIVIDER, MAX_MARKUP_BYTES, TOO_DEEP, Piece
from appliance.readers.files import UnreadableError, too_large

Element: TypeAlias = etree._Element
LINE_BREAK = "\N{LINE SEPARATOR}"
_PLAIN = Piece("")
_BLANK_LINE = re.compile(rf"{LINE_BREAK}[ \t\r\n]*{LINE_BREAK}")


@dataclass(frozen=True)
class Tags:
    """A format's tags, without their namespaces."""

    blocks: Collection[str]
    row: str
    characters: Mapping[str, str]  # empty tags that stand for a character
    is_hidden: Callable[[Element], bool]
    is_item: Callable[[Element], bool]
    heading_level: Callable[[Element], int]
    text: Collection[str] | None = None  # the only tags whose text is shown, if not all


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def parse_markup(data: bytes, *, html: bool = False) -> Element:
    if len(data) > MAX_MARKUP_BYTES:
        raise UnreadableError(too_large(f"{MAX_MARKUP_BYTES:,} bytes of markup"))
    parser = etree.HTMLParser(encoding="utf-8") if html else etree.XMLParser(resolve_entities=False)
    try:
        root = etree.fromstring(data, parser)
    finally:  # at one of its own limits the HTML parser stops without raising, and the rest would be lost
        for error in parser.error_log.filter_from_fatals():
            if "depth" in error.message:
                raise UnreadableError(TOO_DEEP)
            if html:
                raise ValueError(error.message)
    return root if root is not None else etree.Element("html")


def walk(root: Element, tags: Tags, style: Piece = _PLAIN) -> Iterator[Piece]:
    """The paragraphs in an element, in reading order. The parser's limit on depth bounds the recursion."""
    style = Piece("", tags.heading_level(root) or style.heading_level, style.is_item or tags.is_item(root))
    run: list[str] = []
    for part in _parts(root, tags):
        if isinstance(part, str):
            run.append(part)
            continue
        yield from _paragraphs(run, style)
        run = []
        yield from _row(part, tags) if local_name(part) == tags.row else walk(part, tags, style)
    yield from _paragraphs(run, style)


def _parts(element: Element, tags: Tags) -> Iterator[str | Element]:
    """An element's running text, and the blocks that interrupt it."""
    if element.text and (tags.text is None or local_name(element) in tags.text):
        yield element.text
    for child in element:
        name = local_name(child)
        if name in tags.characters:
            yield tags.characters[name]
        elif name and not tags.is_hidden(child):
            yield from [child] if name in tags.blocks or name == tags.row else _parts(child, tags)
        if child.tail and tags.text is None:
            yield child.tail


def _paragraphs(run: list[str], style: Piece) -> Iterator[Piece]:
    return (style._replace(text=text) for text in _BLANK_LINE.split("".join(run)) if text.strip())


def _row(row: Element, tags: Tags) -> list[Piece]:
    """A row of data is one paragraph. A table that only lays out the page keeps the paragraphs in its cells."""
    cells = [list(walk(cell, tags)) for cell in row if local_name(cell) and not tags.is_hidden(cell)]
    pieces = [piece for cell in cells for piece in cell]
    if len(pieces) < 2 or any(len(cell) > 1 for cell in cells):
        return pieces
    return [Piece(CELL_DIVIDER.join(piece.text for piece in pieces), is_item=True)]
