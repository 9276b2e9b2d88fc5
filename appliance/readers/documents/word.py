"""Word's .docx, Transitional or Strict, with tracked changes accepted, and without comments, notes or page headers."""

import posixpath
import re
from functools import cache
from typing import BinaryIO
from zipfile import ZipFile

from appliance.readers.documents import symbol_fonts, word_equations
from appliance.readers.documents.pieces import Content, Piece, description
from appliance.readers.documents.superscripts import LOWERED, RAISED
from appliance.readers.documents.tree import LINE_BREAK, Element, Markup, local_name, parse_markup
from appliance.readers.documents.typed import rejoin
from appliance.readers.files import open_zip, read_part
from appliance.text.blocks import Part

_BODY_TEXT = 10  # the outline level that means "not a heading"
_ON = ("", "1", "true", "on")
_REPLACED = {"br": LINE_BREAK, "cr": LINE_BREAK, "tab": " ", "ptab": " ", "noBreakHyphen": "-"}
# Fallback repeats a text box for older programs, and rt is the reading aid above a word.
_REPLACED |= dict.fromkeys(("del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "tblPr", "trPr", "tcPr", "rt"), "")
_POSITIONS = {"superscript": RAISED, "subscript": LOWERED}
_STYLE_PARTS = {
    Part.CONTENTS: re.compile(r"toc (?:\d|heading)|table of figures"),
    Part.INDEX: re.compile(r"index (?:\d|heading)"),
    Part.REFERENCES: re.compile("bibliography"),
    Part.FIGURE: re.compile("(?:image )?caption"),
}
Properties = dict[str, str]  # by tag; one that is only switched on has an empty value


def read(file: BinaryIO) -> Content:
    archive = open_zip(file)
    main = _related(archive, "", "officeDocument")
    (body,) = parse_markup(read_part(archive, main)).iterfind("{*}body")
    styles, properties = (
        parse_markup(read_part(archive, _related(archive, *relation), optional=True) or b"<none/>")
        for relation in ((main, "styles"), ("", "core-properties"))
    )
    markup = _WordMarkup(body, styles)
    markup.join_paragraphs(body)
    return Content(rejoin(markup.walk(body)), markup.title(body), properties.findtext("{*}title", ""))


def _related(archive: ZipFile, part: str, kind: str) -> str:
    """The name of the part of that kind which `part` refers to, or an empty one."""
    folder, name = posixpath.split(part)
    relations = read_part(archive, posixpath.join(folder, "_rels", f"{name}.rels"), optional=True)
    for relation in parse_markup(relations or b"<none/>"):
        if relation.get("Type", "").endswith(f"/{kind}"):
            return posixpath.normpath(posixpath.join(folder, relation.get("Target"))).lstrip("/")
    return ""


class _WordMarkup(Markup):
    BLOCKS = ("p",)
    ROW = "tr"
    TEXT = ("t",)

    def __init__(self, body: Element, styles: Element) -> None:
        self._w = body.tag.removesuffix("body")  # Strict has a namespace of its own
        self._styles = {style.get(f"{self._w}styleId"): style for style in styles.iter(f"{self._w}style")}
        self._named = cache(self._style_properties)
        self._inherited: Properties = {}  # what the paragraph's style gives its runs
        self._position = ""

    def title(self, body: Element) -> str:
        opening = (block for block in body[:20] if self._properties(block, "pPr").get("name") == "title")
        return next((piece.text for block in opening for piece in self.walk(block)), "")

    def join_paragraphs(self, body: Element) -> None:
        """A drop cap, or a paragraph whose mark was deleted or hidden, runs on into the next."""
        w = self._w
        marks = body.iter(f"{w}framePr", f"{w}del", f"{w}moveFrom", f"{w}vanish")
        holders = (mark.getparent() for mark in marks if not mark.tag.endswith("Pr") or self._is_drop_cap(mark))
        settings = (holder.getparent() if holder.tag == f"{w}rPr" else holder for holder in holders)
        cut = dict.fromkeys(found.getparent() for found in settings if found.tag == f"{w}pPr")
        carried: list[Element] = []
        for paragraph in cut:
            following = next(paragraph.itersiblings(f"{w}p", f"{w}tbl", f"{w}sdt"), None)
            own = self._properties(paragraph, "pPr")
            if (
                following is None
                or following.tag != f"{w}p"
                or "specVanish" in own
                or "vanish" in self._named(own.get("pStyle"))
            ):
                paragraph[1:1], carried = carried, []
                continue
            carried += paragraph[1:]
            del paragraph[1:]
            if following not in cut:
                at = int(following.find(f"{w}pPr") is not None)
                following[at:at], carried = carried, []

    def replacement(self, element: Element, name: str) -> str | list[Piece] | None:
        if name in _REPLACED:
            return _REPLACED[name]
        match name:
            case "r":
                return self._run(element)
            case "oMath":
                return word_equations.to_text(element) + " " * (
                    element.getnext() is not None and local_name(element.getnext()) == name
                )
            case "sym":
                return symbol_fonts.as_shown(
                    chr(int(element.get(f"{self._w}char"), 16)), element.get(f"{self._w}font", "")
                )
            case "txbxContent":
                inherited = self._inherited
                pieces = [
                    piece._replace(is_item=piece.is_item or (not piece.heading_level and piece.length < 4))
                    for piece in self.walk(element)
                ]
                self._inherited = inherited
                return pieces
            case "docPr" if text := element.get("descr") or element.get("title"):
                return [description(text)]
            case "tr" if element.find(f"{self._w}trPr/{self._w}del") is not None:
                return ""
            case "sdt" if "Contents" in self._properties(element, "sdtPr").get("docPartGallery", ""):
                return list(self.walk(element, Piece("", part=Part.CONTENTS)))
        return None

    def style(self, block: Element, inherited: Piece) -> Piece:
        if local_name(block) != "p":
            return inherited
        own = self._properties(block, "pPr")
        self._inherited = self._named(own.get("pStyle"))
        name = own.get("name", "")
        level = (int(own["outlineLvl"]) + 1) % _BODY_TEXT if own.get("outlineLvl") else 0
        part = next((part for part, pattern in _STYLE_PARTS.items() if pattern.fullmatch(name)), inherited.part)
        return Piece("", level, own.get("numId", "0") != "0" or name.startswith("list"), part)

    def position(self, element: Element, name: str) -> str:
        return self._position if name == "r" else ""

    def _run(self, run: Element) -> str | None:
        own = self._inherited | self._properties(run, "rPr")
        if own.get("vanish") in _ON or own.get("name", "").endswith("note reference"):
            return ""
        self._position = _POSITIONS.get(own.get("vertAlign", ""), "")
        if symbol_fonts.is_symbol_font(font := own.get("rFonts", "")):
            for text in run.iterfind(f"{self._w}t"):
                text.text = symbol_fonts.as_shown(text.text or "", font)
        return None

    def _is_drop_cap(self, frame: Element) -> bool:
        return frame.get(f"{self._w}dropCap") in ("drop", "margin")

    def _properties(self, element: Element, tag: str) -> Properties:
        """A paragraph's or a run's own, over those of its style."""
        own = self._values(element[0]) if len(element) and element[0].tag == self._w + tag else {}
        return self._named(style) | own if (style := own.get("pStyle" if tag == "pPr" else "rStyle")) else own

    def _values(self, settings: Element) -> Properties:
        values: Properties = {}
        value, font = f"{self._w}val", f"{self._w}ascii"
        for setting in settings:
            name = local_name(setting)
            if not name.endswith("Change"):  # which holds the settings from before a tracked change
                values |= self._values(setting) if len(setting) else {name: setting.get(value) or setting.get(font, "")}
        return values

    def _style_properties(self, style_id: str | None) -> Properties:
        found: Properties = {"name": (style_id or "").casefold()} if style_id and style_id not in self._styles else {}
        for _ in range(10):  # a style may be based on itself
            if (style := self._styles.get(style_id)) is None:
                break
            values = self._values(style)
            values["name"] = values.get("name", "").casefold()  # a style's id is translated with Word; its name is not
            if heading := re.fullmatch(r"title|heading ([1-9])", values["name"]):
                values["outlineLvl"] = str(int(heading[1] or 1) - 1)
            found, style_id = values | found, values.get("basedOn")
        return found
