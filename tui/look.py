"""Text as it is shown. Colours are named by role, such as $good; themes.py has them."""

import re

from textual.content import Content
from textual.style import Style

from appliance.classroom.work.results import State
from appliance.text.terminal import printable

_NUMBER = re.compile(r"\b[1-9][0-9]{0,3}\b")
_PARAGRAPHS = re.compile(r"\b[Pp]aragraph(?: [0-9]+|s [0-9]+(?:(?:,| and| or| to) [0-9]+)*)")

STATE_LOOKS = {
    State.LOCKED: ("#", "Locked", "$quiet"),
    State.NEW: ("·", "Not started", "$ink"),
    State.WRITING: ("w", "Writing", "$focus"),
    State.WAITING: ("~", "Waiting", "$focus"),
    State.REVISING: ("r", "Revising", "$care"),
    State.STUCK: ("!", "Stuck", "$bad"),
    State.MOVED_ON: (">", "Went on", "$bad"),
    State.HANDED_IN: ("=", "Handed in", "$good"),
    State.PASSED: ("+", "Passed", "$good"),
}


def plain(text: str, style: str = "") -> Content:
    """The way that anyone's words reach the screen: with no markup and no control characters."""
    return Content.styled(printable(text).replace("\t", " "), style)


def lines(*parts: Content | str) -> Content:
    return Content("\n").join(plain(part) if isinstance(part, str) else part for part in parts)


def feedback_title(number: int, tries: int) -> str:
    """Not "try 1 of 1", which reads as if no other try were allowed."""
    return f"Feedback on try {number}" + f" of {tries}" * (number < tries)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def link(text: Content | str, action: str) -> Content:
    """A click or a tap on it runs that action of the screen."""
    return (plain(text) if isinstance(text, str) else text).stylize(_clicking(action))


def link_paragraphs(text: Content) -> Content:
    """Each number of "paragraph 2" or "paragraphs 2 and 3" in it runs the screen's action, as `paragraph(2)`."""
    for found in _PARAGRAPHS.finditer(text.plain):
        for index, number in enumerate(_NUMBER.finditer(text.plain, *found.span())):
            start = number.start() if index else found.start()
            text = text.stylize(_clicking(f"paragraph({number[0]})"), start, number.end())
    return text


def _clicking(action: str) -> Style:
    return Style.from_meta({"@click": f"screen.{action}"})
