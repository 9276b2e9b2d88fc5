"""OpenDocument's .odt, with tracked changes accepted, and without comments, footnotes or page headers."""

import posixpath
import re
from functools import cache
from typing import BinaryIO
from zipfile import ZipFile

from lxml import etree

from appliance.readers.documents import mathml
from appliance.readers.documents.pieces import Content, Piece, description
from appliance.readers.documents.superscripts import LOWERED, RAISED
from appliance.readers.documents.tree import LINE_BREAK, Element, Markup, local_name, parse_markup
from appliance.readers.documents.typed import rejoin
from appliance.readers.files import open_zip, read_part
from appliance.text.blocks import Part

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_UNSEEN = "tracked-changes annotation note note-ref binary-data desc title number hidden-text ruby-text page-number"
_REPLACED = {"line-break": LINE_BREAK, "tab": " ", "s": " "} | dict.fromkeys(_UNSEEN.split(), "")
_PARTS = {
    "table-of-content": Part.CONTENTS,
    "illustration-index": Part.CONTENTS,
    "alphabetical-index": Part.INDEX,
    "bibliography": Part.REFERENCES,
}


def read(file: BinaryIO) -> Content:
    archive = open_zip(file)
    content = parse_markup(read_part(archive, "content.xml"))
    styles, meta = (
        parse_markup(read_part(archive, name, optional=True) or b"<none/>") for name in ("styles.xml", "meta.xml")
    )
    (body,) = content.iterfind("{*}body/{*}text")
    markup = _OpenDocumentMarkup(
        archive, [*styles.iterfind(f"{{*}}styles/{_STYLE}style"), *content.iter(f"{_STYLE}style")]
    )
    return Content(rejoin(markup.walk(body)), markup.title(body), meta.findtext(".//{*}title", ""))


class _OpenDocumentMarkup(Markup):
    BLOCKS = frozenset({"p", "h", "list-item", *_PARTS})
    ROW = "table-row"

    def __init__(self, archive: ZipFile, styles: list[Element]) -> None:
        self._archive = archive
        self._styles = {style.get(f"{_STYLE}name"): style for style in styles}
        self._named = cache(self._style_properties)
        self._formula = cache(self._read_formula)

    def title(self, body: Element) -> str:
        opening = (block for block in body[:20] if "Title" in self._properties(block))
        return next((piece.text for block in opening for piece in self.walk(block)), "")

    def replacement(self, element: Element, name: str) -> str | list[Piece] | None:
        if name in _REPLACED:
            return _REPLACED[name]
        if name.endswith("-source") or self._is_hidden(element):
            return ""
        if name == "math":
            return mathml.to_text(element)
        return self._frame(element) if name in ("frame", "custom-shape") else None

    def style(self, block: Element, inherited: Piece) -> Piece:
        name, properties = local_name(block), self._properties(block)
        headings = (re.fullmatch(r"Title|Heading_20_(\d)", style) for style in properties)
        level = next((int(found[1] or 1) for found in headings if found), inherited.heading_level)
        return Piece(
            "",
            int(block.get(f"{_TEXT}outline-level", 1)) if name == "h" else level,
            inherited.is_item or name == "list-item",
            Part.FIGURE if "Caption" in properties else _PARTS.get(name, inherited.part),
        )

    def position(self, element: Element, name: str) -> str:
        height = self._properties(element).get("text-position", "0").split()[0].rstrip("%")
        return "" if not height.strip("0.") else LOWERED if height.startswith(("sub", "-")) else RAISED

    def _is_hidden(self, element: Element) -> bool:
        """A section under a condition counts as hidden: whether it is depends on variables that are not worked out."""
        display = element.get(f"{_TEXT}display") or self._properties(element).get("display")
        field = element.find(f"{_TEXT}hidden-paragraph") if element.tag == f"{_TEXT}p" else None
        return display in ("none", "condition") or (field is not None and field.get(f"{_TEXT}is-hidden") != "false")

    def _frame(self, frame: Element) -> str | list[Piece]:
        if (embedded := frame.find("{*}object")) is not None:
            if (math := embedded.find("{*}math")) is not None:
                return mathml.to_text(math)
            if formula := self._formula(embedded.get("{http://www.w3.org/1999/xlink}href", "")):
                return formula
        pieces = list(self.walk(frame))
        if any(piece.part is Part.FIGURE and not piece.is_description for piece in pieces):
            return pieces[:1]  # the picture stands inside its caption, so its description comes second
        return pieces or [description(frame.findtext("{*}desc") or frame.findtext("{*}title", ""))]

    def _read_formula(self, folder: str) -> str:
        data = read_part(self._archive, posixpath.normpath(f"{folder}/content.xml"), optional=True)
        root = parse_markup(data or b"<none/>")
        return mathml.to_text(root) if local_name(root) == "math" else ""

    def _properties(self, element: Element) -> dict[str, str]:
        return self._named(element.get(f"{_TEXT}style-name"))

    def _style_properties(self, name: str | None) -> dict[str, str]:
        """The text properties, and with empty values the names of the style and of those that it is based on."""
        found: dict[str, str] = {}
        while name and name not in found:
            found[name] = ""
            if (style := self._styles.get(name)) is None:
                break
            for settings in style.iterfind(f"{_STYLE}text-properties"):
                for key, value in settings.attrib.items():
                    found.setdefault(etree.QName(key).localname, value)
            name = style.get(f"{_STYLE}parent-style-name")
        return found
