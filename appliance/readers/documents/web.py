"""HTML, less what a browser does not show as the page's text."""

import re
from collections.abc import Iterator

from appliance.readers.documents import typed
from appliance.readers.documents.pieces import Piece
from appliance.readers.documents.tree import LINE_BREAK, Element, Tags, local_name, parse_markup, walk
from appliance.readers.files import decode

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer"
_BLOCKS += " form header hr legend li main ol p pre section summary table ul"
_UNSEEN = {"head", "title", "script", "style", "template", "noscript", "nav", "svg", "select", "button", "iframe", "rt"}
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none", re.I)


def read(data: bytes) -> Iterator[Piece]:
    return parse(decode(data))


def parse(html: str) -> Iterator[Piece]:
    root = parse_markup(html.encode(errors="replace"), html=True)
    for preformatted in root.xpath("//pre[not(ancestor::pre)]"):
        _split_into_paragraphs(preformatted)
    main = root.findall(".//main")
    return walk(main[0] if len(main) == 1 else root, _TAGS)


def _split_into_paragraphs(preformatted: Element) -> None:
    for line_break in preformatted.iter("br"):
        line_break.text = "\n"
    pieces = typed.parse("".join(preformatted.itertext()))
    text = (2 * LINE_BREAK).join(piece.text for piece in pieces)
    preformatted.clear(keep_tail=True)
    preformatted.text = re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", text)  # lxml refuses to store these


def _is_hidden(element: Element) -> bool:
    return (
        local_name(element) in _UNSEEN
        or element.get("hidden") is not None
        or element.get("role") == "navigation"
        or bool(_NOT_DISPLAYED.search(element.get("style", "")))
    )


_TAGS = Tags(
    blocks={*_BLOCKS.split(), *_HEADINGS},
    row="tr",
    characters={"br": LINE_BREAK},
    is_hidden=_is_hidden,
    is_item=lambda element: local_name(element) in {"li", "dt", "dd", "caption", "figcaption"},
    heading_level=lambda element: _HEADINGS.get(local_name(element), 0),
)
