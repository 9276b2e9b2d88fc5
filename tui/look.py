"""Colours, and what a terminal with 16 of them and few glyphs gets instead."""

from rich.segment import Segment
from textual.color import Color
from textual.content import Content
from textual.filter import LineFilter
from textual.theme import Theme

from appliance.classroom.work.progress import State
from appliance.text.terminal import printable

# By role: on a modern terminal, and on the Linux console, where only the eight dark colours can be backgrounds.
_COLOURS = {
    "paper": ("#14181f", "ansi_black"),
    "ink": ("#e2e6ec", "ansi_white"),
    "quiet": ("#98a2b3", "ansi_cyan"),
    "line": ("#465063", "ansi_white"),
    "bar": ("#243450", "ansi_blue"),
    "bar-ink": ("#ffffff", "ansi_bright_white"),
    "focus": ("#7cc4ff", "ansi_bright_cyan"),
    "chosen": ("#7cc4ff", "ansi_cyan"),
    "good": ("#7ddc9a", "ansi_bright_green"),
    "care": ("#f5cd6b", "ansi_bright_yellow"),
    "bad": ("#ff9191", "ansi_bright_red"),
}

STATE_LOOKS = {
    State.LOCKED: ("#", "Locked", "$quiet"),
    State.NEW: ("·", "Not started", "$ink"),
    State.WRITING: ("w", "Writing", "$focus"),
    State.REVISING: ("r", "Revising", "$care"),
    State.STUCK: ("!", "Stuck", "$bad"),
    State.MOVED_ON: (">", "Went on", "$bad"),
    State.HANDED_IN: ("=", "Handed in", "$good"),
    State.PASSED: ("+", "Passed", "$good"),
}


def make_theme(console: bool) -> Theme:
    colour = {role: pair[console] for role, pair in _COLOURS.items()}
    borrowed = {
        "ansi-background": "paper",
        "ansi-foreground": "ink",
        "input-cursor-background": "ink",
        "input-cursor-foreground": "paper",
        "input-selection-background": "chosen",
        "input-selection-foreground": "paper",
    }
    return Theme(
        name="precis",
        ansi=console,
        primary=colour["focus"],
        foreground=colour["ink"],
        background=colour["paper"],
        surface=colour["paper"],
        panel=colour["bar"],
        variables=colour
        | {name: colour[role] for name, role in borrowed.items()}
        | {"input-cursor-text-style": "none"},
    )


def plain(text: str, style: str = "") -> Content:
    """The way that anyone's words reach the screen: with no markup and no control characters."""
    return Content.styled(printable(text).replace("\t", " "), style)


def lines(*parts: Content | str) -> Content:
    return Content("\n").join(plain(part) if isinstance(part, str) else part for part in parts)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


class ConsoleGlyphs(LineFilter):
    """Swaps the punctuation and part blocks that the console's built-in font lacks for ones that it has."""

    _SWAPS = str.maketrans("“”‘’–—−…›▁▂▃▅▆▇▏▎▍▋▊▉\ufffd", "\"\"''---~>   ███   ███?")

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(self._SWAPS), style, control) for text, style, control in segments]
