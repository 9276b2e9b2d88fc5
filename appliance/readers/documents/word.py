"""Word's .docx, with tracked changes accepted, and without comments, footnotes or page headers."""

import io
import re
from collections.abc import Iterator

import docx

from appliance.readers.documents.pieces import MAX_MARKUP_BYTES, Piece
from appliance.readers.documents.tree import LINE_BREAK, Element, Tags, local_name, walk
from appliance.readers.documents.typed import rejoin
from appliance.readers.files import open_archive

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_BODY_TEXT = 10  # the outline level that means "not a heading"
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr"}  # Fallback repeats a text box for older programs


def read(data: bytes) -> Iterator[Piece]:
    open_archive(data, max_markup_bytes=MAX_MARKUP_BYTES)
    document = docx.Document(io.BytesIO(data))
    styles = {style.get(f"{_W}styleId"): style for style in document.styles.element.iter(f"{_W}style")}
    levels = {name: _style_level(name, styles) for name in styles}

    def heading_level(paragraph: Element) -> int:
        return (_outline_level(paragraph) or levels.get(_value(paragraph, "pPr/pStyle"), 0)) % _BODY_TEXT

    tags = Tags(
        blocks={"p"},
        row="tr",
        characters={"br": LINE_BREAK, "cr": LINE_BREAK, "tab": " ", "ptab": " ", "noBreakHyphen": "-"},
        is_hidden=_is_hidden,
        is_item=_is_item,
        heading_level=heading_level,
        text={"t"},
    )
    return rejoin(walk(document.element.body, tags))


def _value(element: Element, path: str) -> str | None:
    """A property's value: None if it is absent, and empty if it is only switched on."""
    found = element.find(_W + path.replace("/", f"/{_W}"))
    return None if found is None else str(found.get(f"{_W}val", ""))


def _outline_level(element: Element) -> int:
    level = _value(element, "pPr/outlineLvl")
    return int(level) + 1 if level else 0


def _style_level(name: str | None, styles: dict[str | None, Element]) -> int:
    for _ in range(10):  # a style may be based on itself
        if (style := styles.get(name)) is None:
            break
        # A style's id is translated with Word, but its name is not.
        if named := re.fullmatch(r"title|heading ([1-9])", _value(style, "name") or "", re.I):
            return int(named[1] or 1)
        if level := _outline_level(style):
            return level
        name = _value(style, "basedOn")
    return 0


def _is_hidden(element: Element) -> bool:
    name = local_name(element)
    return name in _UNSEEN or (name == "r" and _value(element, "rPr/vanish") in {"", "1", "true", "on"})


def _is_item(paragraph: Element) -> bool:
    listed = _value(paragraph, "pPr/numPr/numId") not in {None, "0"}
    return listed or (_value(paragraph, "pPr/pStyle") or "").startswith(("List", "Caption"))
