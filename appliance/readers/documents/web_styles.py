"""The few things in a page's style sheets that change what its text says: what is hidden, raised or lowered."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import cssselect2
import tinycss2

from appliance.readers.documents.tree import Element, local_name

_PROPERTIES = ("display", "visibility", "vertical-align")
_FOR_SCREENS = re.compile(r"@media\s+(?:screen|all)\s*\{", re.I)
_MATTERS = re.compile(r"none|hidden|collapse|super|sub")


def inline_styles(root: Element, sheets: tuple[str, ...]) -> None:
    """Write those properties into each element's own `style`, where the last one for a property wins."""
    if (matcher := _matcher(sheets)) is None:
        return
    waiting = [cssselect2.ElementWrapper.from_html_root(root)]
    while waiting:
        wrapper = waiting.pop()
        element = wrapper.etree_element
        if matches := [style for _, _, pseudo, style in matcher.match(wrapper) if not pseudo]:
            ordinary, important = ("".join(styles) for styles in zip(*matches, strict=True))
            element.set("style", f"{ordinary}{element.get('style', '')};{important}")
        if local_name(element) != "math":
            waiting += wrapper.iter_children()


@lru_cache(maxsize=4)  # a book's pages share their sheets
def _matcher(sheets: tuple[str, ...]) -> Any:
    matcher, matters = cssselect2.Matcher(), False
    for sheet in sheets:
        for rule in _screen_rules(tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True)):
            styles = ["", ""]
            for item in tinycss2.parse_blocks_contents(rule.content):
                if item.type == "declaration" and item.lower_name in _PROPERTIES:
                    styles[item.important] += (
                        f"{item.lower_name}:{re.sub('[^a-z]', '', tinycss2.serialize(item.value).lower())};"
                    )
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude) if any(styles) else []
            except cssselect2.SelectorError:  # a browser too passes over a rule that it does not understand
                continue
            for selector in selectors:
                matcher.add_selector(selector, styles)
                matters |= bool(_MATTERS.search("".join(styles)))
    return matcher if matters else None


def _screen_rules(rules: Iterable[Any]) -> Iterator[Any]:
    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.content and _FOR_SCREENS.match(rule.serialize()):
            yield from _screen_rules(tinycss2.parse_rule_list(rule.content))
