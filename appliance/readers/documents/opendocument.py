"""OpenDocument's .odt, with tracked changes accepted, and without comments, footnotes or page headers."""

import re
from collections.abc import Iterator

from appliance.readers.documents.pieces import MAX_MARKUP_BYTES, Piece
from appliance.readers.documents.tree import LINE_BREAK, Element, Tags, local_name, parse_markup, walk
from appliance.readers.documents.typed import rejoin
from appliance.readers.files import open_archive

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_UNSEEN = {"tracked-changes", "annotation", "note", "table-of-content-source", "binary-data", "desc", "title", "number"}


def read(data: bytes) -> Iterator[Piece]:
    content = parse_markup(open_archive(data, max_markup_bytes=MAX_MARKUP_BYTES).read("content.xml"))
    parents = {
        style.get(f"{_STYLE}name"): style.get(f"{_STYLE}parent-style-name") for style in content.iter(f"{_STYLE}style")
    }

    def heading_level(element: Element) -> int:
        if element.tag == f"{_TEXT}h":
            return int(element.get(f"{_TEXT}outline-level", 1))
        style = element.get(f"{_TEXT}style-name", "")
        named = re.fullmatch(r"Title|Heading_20_(\d)", parents.get(style) or style)
        return int(named[1] or 1) if named else 0

    tags = Tags(
        blocks={"p", "h", "list-item"},
        row="table-row",
        characters={"line-break": LINE_BREAK, "tab": " ", "s": " "},
        is_hidden=lambda element: local_name(element) in _UNSEEN,
        is_item=lambda element: local_name(element) == "list-item",
        heading_level=heading_level,
    )
    (body,) = content.iterfind("{*}body/{*}text")
    return rejoin(walk(body, tags))
