"""HTML, less what a browser does not show as the page's text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import BinaryIO

from appliance.readers.documents import mathml, typed, web_parts
from appliance.readers.documents.embedded_pictures import read_without_pictures
from appliance.readers.documents.pieces import Content, Piece, description, ends_sentence
from appliance.readers.documents.superscripts import LOWERED, RAISED
from appliance.readers.documents.tree import LINE_BREAK, Element, Markup, local_name, parse_markup
from appliance.readers.files import decode
from appliance.text.blocks import SHOWN, Part

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer"
_BLOCKS += " form header legend li main ol p pre section summary table ul"
_UNSEEN = "head title script style template noscript select button iframe rt rp del audio video textarea mjx-math"
_REPLACED = {"br": LINE_BREAK} | dict.fromkeys(_UNSEEN.split(), "")
_SPECIAL = {"img", "svg", "hr", "a", "sup", "figcaption", "caption", "nav"}  # even with no attributes
_POSITIONS = {"sup": RAISED, "super": RAISED, "sub": LOWERED}
_DECLARATION = re.compile(r"([a-z-]+)\s*:\s*([a-z]+)")
_SPACE_BEFORE_SIGN = re.compile(r"[.,;)-](?<= .)")  # quicker to look for than the next
_LOOSE_SPACE = re.compile(
    r" (?:(?=[.,;)](?: |$)|-[a-z]{3})|(?<=\( ))"
)  # left by indented markup, or by a mark that is gone


def read(file: BinaryIO) -> Content:
    root = parse(decode(read_without_pictures(file)))
    title = re.sub(
        r"(?<=\S) [-–—|·] [^-–—|·]+$", "", " ".join(root.findtext(".//title", "").split())
    )  # the site's name
    return Content(read_page(root, (), web_parts.find_furniture(root)), property_title=title)


def parse(html: str) -> Element:
    root = parse_markup(html.encode(errors="replace"), html=True)
    for preformatted in root.xpath("//pre[not(ancestor::pre)]"):
        _split_into_paragraphs(preformatted)
    return root


def read_page(root: Element, linked_sheets: tuple[str, ...], furniture: dict[Element, Part]) -> Iterator[Piece]:
    own_sheets = (style.text or "" for style in root.iter("style") if style.get("media") != "print")
    if sheets := (*linked_sheets, *own_sheets):
        from appliance.readers.documents.web_styles import inline_styles

        inline_styles(root, sheets)
    parts = web_parts.find_link_lists(root) | furniture | web_parts.find_exercises(root)
    for piece in WebMarkup(parts).walk(root):
        is_loose = _SPACE_BEFORE_SIGN.search(piece.text) or "( " in piece.text
        yield piece._replace(text=_LOOSE_SPACE.sub("", piece.text)) if is_loose else piece


class WebMarkup(Markup):
    BLOCKS = frozenset({*_BLOCKS.split(), *_HEADINGS})
    ROW = "tr"

    def __init__(self, parts: dict[Element, Part]) -> None:
        self._parts_found = parts

    def replacement(self, element: Element, name: str) -> str | list[Piece] | None:
        if name in _REPLACED:
            return _REPLACED[name]
        if name == "math":
            return mathml.to_text(element)
        if not (name in _SPECIAL or element.keys() or element in self._parts_found):  # most of a book
            return None
        if _is_hidden(element, name):  # beside a formula's picture, a page may keep its MathML out of sight
            is_formula = len(element) == 1 and local_name(element[0]) == "math" and "math" in element.get("class", "")
            return mathml.to_text(element[0]) if is_formula else ""
        if web_parts.is_mark(element, name):
            return ""
        if name in ("img", "svg"):
            return _picture(element)
        if name == "hr":
            return LINE_BREAK * 2 + "***" + LINE_BREAK * 2
        if name == "a" and element.text == "[link]":  # OpenStax's placeholder for a figure's number
            return "see the figure" if (element.tail or "").startswith(")") else "the figure"
        if name == "span" and element.get("class") == "title" and (element.tail or "").strip()[:1].isupper():
            return "".join(element.itertext()).rstrip(" .:") + ". "  # a heading that runs into its paragraph
        return self._set_apart(element, name)

    def style(self, block: Element, inherited: Piece) -> Piece:
        name = local_name(block)
        part = (web_parts.part_of(block) if name == "body" else None) or inherited.part
        level = _HEADINGS.get(name, inherited.heading_level)
        return Piece("", level, inherited.is_item or name in ("li", "dt", "dd"), part)

    def position(self, element: Element, name: str) -> str:
        return _POSITIONS.get(name) or _POSITIONS.get(
            _declarations(element.get("style", "")).get("vertical-align", ""), ""
        )

    def _set_apart(self, element: Element, name: str) -> str | list[Piece] | None:
        part = Part.FIGURE if name in ("figcaption", "caption") else Part.FURNITURE if name == "nav" else None
        part = web_parts.part_of(element) or part or self._parts_found.get(element)
        if part is None or name == "body":
            return None
        if part is Part.FURNITURE and name in ("span", "sup", "a"):
            return ""
        pieces = list(self.walk(element))
        if part is Part.FIGURE:
            *titles, last = [piece.text for piece in pieces if piece.is_text] or [""]
            return [Piece(" ".join([*(text + "." * (not ends_sentence(text)) for text in titles), last]), part=part)]
        overruled = (*SHOWN, Part.CONTENTS) if part is not Part.FURNITURE else Part
        return [piece._replace(part=part) if piece.part in overruled else piece for piece in pieces]


def _picture(element: Element) -> str | list[Piece]:
    text: str = (
        element.get("alt") or element.get("aria-label") or element.findtext("title") or element.findtext("desc", "")
    )
    if element.get("aria-hidden") == "true":
        return ""
    if re.fullmatch(r"[\"“]?[A-Z]", text) or re.search(
        r"math|tex|equation|emoji", element.get("class", "").replace("text", "")
    ):
        return text  # a drop cap or a formula, which stands in its sentence
    figure = next(element.iterancestors("figure"), None)
    return "" if figure is not None and figure.find(".//figcaption") is not None else [description(text)]


def _is_hidden(element: Element, name: str) -> bool:
    if name == "body":  # some pages hide all until a script has run
        return False
    style = _declarations(element.get("style", ""))
    return (
        element.get("hidden") is not None
        or style.get("display") == "none"
        or style.get("visibility") in ("hidden", "collapse")
        or element.get("class") == "katex-html"  # a formula as it is drawn, beside its MathML
    )


@lru_cache(maxsize=1_000)
def _declarations(style: str) -> dict[str, str]:
    return dict(_DECLARATION.findall(style.lower()[-2_000:]))


def _split_into_paragraphs(preformatted: Element) -> None:
    for line_break in preformatted.iter("br"):
        line_break.text = "\n"
    pieces = typed.parse("".join(preformatted.itertext()))
    text = (2 * LINE_BREAK).join(piece.text for piece in pieces)
    preformatted.clear(keep_tail=True)
    preformatted.text = re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", text)  # lxml refuses to store these
