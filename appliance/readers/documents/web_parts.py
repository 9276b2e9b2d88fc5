"""What a page's tags, roles and class names say that its elements are.

trafilatura and readability-lxml each lost parts of a textbook's section, and kept an article's citation marks.
"""

import re
from collections import Counter
from functools import lru_cache

from lxml import etree

from appliance.readers.documents.tree import Element, local_name
from appliance.text.blocks import Part

# The words of `epub:type`, of `role` without its `doc-`, and of `class`.
_ROLES = {
    Part.CONTENTS: "toc loi lot landmarks table-of-contents",
    Part.REFERENCES: "bibliography references reflist",
    Part.IMPRINT: "copyright-page colophon imprint titlepage halftitlepage",
    Part.PREFACE: "preface foreword",
    Part.CREDITS: "acknowledgments dedication contributors credits",
    Part.GLOSSARY: "glossary",
    Part.OBJECTIVES: "learning-objectives learning-outcomes",
    Part.QUESTIONS: "assessments qna",
    Part.NOTES: "footnote footnotes endnote endnotes rearnote rearnotes marginalia sidenote marginnote margin-note",
    Part.FIGURE: "caption thumbcaption wp-caption-text",
    Part.FURNITURE: "navigation banner contentinfo search dialog related-links",
}
_PARTS = {word: part for part, words in _ROLES.items() for word in words.split()}
_TYPES_ONLY = {"index": Part.INDEX, "annotation": Part.NOTES, "answers": Part.ANSWERS}
_MARKS = re.compile(
    r"page-?(?:break|num|number|no)|noteref|fnanchor|footnote-?(?:ref|anchor|link)|mw-editsection|headerlink|linenum"
)
_FURNITURE_WORDS = (
    "cookies?|consent|advert(?:isement|s)?|ads?|sponsored|promo|newsletter|subscribe|share|sharing|social|breadcrumbs?"
    "|comments?|related|sidebar|nav|navbar|navbox|menu|footer|masthead|noprint|printfooter|catlinks|hatnote|infobox"
    "|ambox|sistersitebox|jump|skip|magnify|sitesub|popup|modal|byline|sr-only|visually-hidden|screen-reader-text"
)
_FURNITURE_CLASS = re.compile(rf"(?:(?:site|page|main|top|post|article|mw)[-_]+)?(?:{_FURNITURE_WORDS})(?:[-_].*)?")
_FURNITURE_ID = re.compile(rf"(?:header|{_FURNITURE_WORDS})(?:[-_]?(?:banner|bar|notice|box))?")
_FEWEST_LINKS = 3


@lru_cache(maxsize=1_000)
def _named(types: str, classes: str) -> Part | None:
    words = f"{types} {classes}".lower().replace("doc-", "").split()
    typed = (_TYPES_ONLY.get(word) for word in types.replace("doc-", "").split())
    return next(filter(None, (*typed, *map(_PARTS.get, words))), None)


def part_of(element: Element) -> Part | None:
    return _named(f"{element.get('epub:type', '')} {element.get('role', '')}", element.get("class", ""))


@lru_cache(maxsize=1_000)
def _names_a_mark(*names: str | None) -> bool:
    return any(_MARKS.search(name.lower()) for name in names if name)


def is_mark(element: Element, name: str) -> bool:
    """A page number, or the sign that leads to a note."""
    if _names_a_mark(element.get("epub:type"), element.get("role"), element.get("class")):
        return _length(element) < 25
    if name == "sup":
        return any("#" in link.get("href", "") for link in element.iter("a"))
    if name == "a" and "#" in element.get("href", ""):
        is_raised = len(element) == 1 and element[0].tag == "sup" and not (element.text or "").strip()
        return is_raised or bool(re.fullmatch(r"\[\w{1,3}\]|[*†‡¶↩#]+", "".join(element.itertext()).strip()))
    return False


def find_exercises(root: Element) -> dict[Element, Part]:
    """A worked example is text. Other exercises, and answers that are folded away, are not."""
    found: dict[Element, Part] = {}
    for element in root.iter("div", "details"):
        kinds = _kinds(element)
        if element.tag == "details" and re.search(r"answer|solution", element.findtext("summary", ""), re.I):
            found |= {element: Part.ANSWERS, element.find("summary"): Part.FURNITURE}
        elif kinds & {"exercise", "solution", "answer"}:
            around = {kind for ancestor in element.iterancestors() for kind in _kinds(ancestor)}
            if "example" not in around and (not kinds & {"solution"} or "exercise" in around):
                found[element] = Part.QUESTIONS if "exercise" in kinds else Part.ANSWERS
    return found


def find_link_lists(root: Element) -> dict[Element, Part]:
    """Blocks that are nearly all links, unless a sentence leads into them."""
    counts: Counter[Element] = Counter()
    lengths: Counter[Element] = Counter()
    for link in root.iter("a", "span"):
        is_link = link.get("href") is not None if link.tag == "a" else "xref" in link.get("class", "")
        if is_link and (holder := next(link.iterancestors("p", "div", "ul", "ol", "table"), None)) is not None:
            counts[holder] += 1
            lengths[holder] += _length(link)
    lists = (holder for holder, count in counts.items() if count >= _FEWEST_LINKS)
    return {
        holder: Part.CONTENTS
        for holder in lists
        if lengths[holder] > 0.75 * _length(holder) and not _is_introduced(holder) and holder.find(".//h2") is None
    }


def find_furniture(root: Element) -> dict[Element, Part]:
    """All that lies outside a web page's article, and the advertisements and menus inside it."""
    half, found = _length(root) / 2, []
    for path in ("//main | //*[@role='main']", "//article[not(ancestor::article)]"):
        candidates = root.xpath(path)
        if len(candidates) == 1 and ("main" in path or _length(candidates[0]) > half / 2):
            for holder in (candidates[0], *candidates[0].iterancestors()):
                found += [*holder.itersiblings("*"), *holder.itersiblings("*", preceding=True)]
            half = _length(candidates[0]) / 2
    for element in root.xpath("//aside | //footer | //header | //dialog | //body//*[@class or @id or @role]"):
        name = local_name(element)
        is_named = any(map(_FURNITURE_CLASS.fullmatch, element.get("class", "").lower().split()))
        is_named |= name == "div" and bool(_FURNITURE_ID.fullmatch(element.get("id", "").lower()))
        is_named |= name == "header" and next(element.iterancestors("main", "article", "section"), None) is None
        is_named |= name in ("aside", "footer", "dialog") or element.get("role") == "complementary"
        if is_named and _length(element) < half and next(element.iterancestors("pre", "code"), None) is None:
            found.append(element)
    titles = root.findall(".//h1")
    kept = {titles[0], *titles[0].iterancestors()} if len(titles) == 1 else set()
    return {element: Part.FURNITURE for element in found if element not in kept}


def _kinds(element: Element) -> set[str]:
    return {*element.get("class", "").split(), element.get("data-type", "")}


def _is_introduced(block: Element) -> bool:
    above = block.getprevious()
    return above is not None and above.tag == "p" and "".join(above.itertext()).rstrip().endswith(":")


def _length(element: Element) -> int:
    """Its letters, without those of scripts and style sheets."""
    whole = etree.tostring(element, method="text", encoding=str, with_tail=False)
    return _letters(whole) - sum(_letters(script.text or "") for script in element.iter("script", "style"))


def _letters(text: str) -> int:
    return len(text) - sum(map(text.count, " \t\n"))
