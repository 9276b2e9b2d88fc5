"""One walk over the markup of HTML, Word and OpenDocument."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import ClassVar, TypeAlias

from lxml import etree

from appliance.readers.documents.pieces import CELL_DIVIDER, TOO_DEEP, Piece, check_markup_size, single_spaced
from appliance.readers.documents.superscripts import mark
from appliance.readers.files import UnreadableError

Element: TypeAlias = etree._Element
LINE_BREAK = "\N{LINE SEPARATOR}"
_PLAIN = Piece("")
_BLANK_LINE = re.compile(rf"{LINE_BREAK}[ \t\r\n]*{LINE_BREAK}")


def local_name(element: Element) -> str:
    return _without_namespace(element.tag)


@lru_cache(maxsize=1_000)
def _without_namespace(tag: object) -> str:
    return tag.rpartition("}")[2].rpartition(":")[2] if isinstance(tag, str) else ""


def parse_markup(data: bytes, *, html: bool = False) -> Element:
    parser = etree.HTMLParser(encoding="utf-8") if html else etree.XMLParser(resolve_entities=False)
    try:
        root = etree.fromstring(check_markup_size(data), parser)
    finally:  # at one of its own limits the HTML parser stops without raising, and the rest would be lost
        for error in parser.error_log.filter_from_fatals():
            if "depth" in error.message:
                raise UnreadableError(TOO_DEEP)
            if html:
                raise ValueError(error.message)
    return root if root is not None else etree.Element("html")


class Markup:
    """A format says what its tags mean. They are named without their namespaces."""

    BLOCKS: ClassVar[Collection[str]]
    ROW: ClassVar[str]
    TEXT: ClassVar[Collection[str] | None] = None  # the only tags whose text is shown, if not all

    def replacement(self, element: Element, name: str) -> str | list[Piece] | None:
        """What stands for the whole element: text, which is empty if it is hidden; or pieces, such as a text box's,
        that follow the paragraph. None if it is to be read as usual."""
        raise NotImplementedError

    def style(self, block: Element, inherited: Piece) -> Piece:
        raise NotImplementedError

    def position(self, element: Element, name: str) -> str:
        """`RAISED`, `LOWERED` or empty."""
        raise NotImplementedError

    def walk(self, root: Element, inherited: Piece = _PLAIN) -> Iterator[Piece]:
        """The paragraphs in an element, in reading order. The parser's limit on depth bounds the recursion."""
        style = self.style(root, inherited)
        run: list[str] = []
        floating: list[Piece] = []
        for part in self._parts(root, local_name(root)):
            if isinstance(part, str):
                run.append(part)
            elif isinstance(part, Piece):
                floating.append(part if style.is_text else part._replace(part=style.part))
            else:
                yield from _paragraphs(run, style)
                yield from floating
                run, floating = [], []
                yield from self._row(part, style) if local_name(part) == self.ROW else self.walk(part, style)
        yield from _paragraphs(run, style)
        yield from floating

    def _parts(self, element: Element, name: str) -> Iterator[str | Piece | Element]:
        """An element's running text, the pieces that float beside it, and the blocks that interrupt it."""
        if element.text and (self.TEXT is None or name in self.TEXT):
            yield element.text
        for child in element:
            name = local_name(child)
            if (replacement := self.replacement(child, name) if name else "") is not None:
                yield from [replacement] if isinstance(replacement, str) else replacement
            elif name in self.BLOCKS or name == self.ROW:
                yield child
            elif position := self.position(child, name):
                yield from (
                    mark(part, position) if isinstance(part, str) else part for part in self._parts(child, name)
                )
            else:
                yield from self._parts(child, name)
            if child.tail and self.TEXT is None:
                yield child.tail

    def _row(self, row: Element, inherited: Piece) -> list[Piece]:
        """A row of data is one paragraph. A table that only lays out the page keeps the paragraphs in its cells."""
        style = Piece("", part=inherited.part)
        shown = (cell for cell in row if (name := local_name(cell)) and self.replacement(cell, name) != "")
        cells = [list(self.walk(cell, style)) for cell in shown]
        pieces = [piece for cell in cells for piece in cell]
        if (
            len(pieces) < 2
            or any(len(cell) > 1 for cell in cells)
            or any(piece.part is not style.part for piece in pieces)
        ):
            return pieces
        return [Piece(CELL_DIVIDER.join(piece.text for piece in pieces), is_item=True, part=style.part)]


def _paragraphs(run: list[str], style: Piece) -> list[Piece]:
    if not (whole := "".join(run).strip()):
        return []
    return [Piece(text, *style[1:]) for text in map(single_spaced, _BLANK_LINE.split(whole)) if text]
