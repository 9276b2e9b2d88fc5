"""Colours by role, and what a terminal with 16 of them and few glyphs gets instead."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

LIGHT, DARK, CONTRAST, CONSOLE = THEMES = "light", "dark", "contrast", "console"

# In the order of THEMES. On the Linux console, only the eight dark colours can be backgrounds.
_COLOURS = {
    "paper": ("#ffffff", "#14181f", "#000000", "ansi_black"),
    "ink": ("#1b2430", "#e2e6ec", "#ffffff", "ansi_white"),
    "quiet": ("#505b6d", "#a3adbd", "#e0e0e0", "ansi_cyan"),
    "line": ("#8a94a6", "#5c677c", "#ffffff", "ansi_white"),
    "bar": ("#dde7f6", "#243450", "#333333", "ansi_blue"),
    "bar-ink": ("#14233c", "#ffffff", "#ffffff", "ansi_bright_white"),
    "focus": ("#1a56a8", "#7cc4ff", "#5cf2ff", "ansi_bright_cyan"),
    "chosen": ("#1a56a8", "#7cc4ff", "#5cf2ff", "ansi_cyan"),
    "good": ("#17692f", "#7ddc9a", "#7dff8f", "ansi_bright_green"),
    "care": ("#8a4b00", "#f5cd6b", "#ffee33", "ansi_bright_yellow"),
    "bad": ("#b3261e", "#ff9191", "#ffb8b8", "ansi_bright_red"),
    "button": ("#1a56a8", "#2f5ea3", "#ffffff", "ansi_blue"),
    "focused-button": ("#0b2a57", "#7cc4ff", "#5cf2ff", "ansi_cyan"),
    "button-ink": ("#ffffff", "#ffffff", "#000000", "ansi_bright_white"),
    "button-key": ("#c9dcfa", "#d3e3fb", "#333333", "ansi_bright_yellow"),
}
_TEXTUALS_OWN = {
    "ansi-background": "paper",
    "ansi-foreground": "ink",
    "input-cursor-background": "ink",
    "input-cursor-foreground": "paper",
    "input-selection-background": "chosen",
    "input-selection-foreground": "paper",
}


def colours_of(theme: str) -> dict[str, str]:
    return {role: colours[THEMES.index(theme)] for role, colours in _COLOURS.items()}


def make_theme(name: str) -> Theme:
    colour = colours_of(name)
    return Theme(
        name=name,
        ansi=name == CONSOLE,
        dark=name != LIGHT,
        primary=colour["focus"],
        foreground=colour["ink"],
        background=colour["paper"],
        surface=colour["paper"],
        panel=colour["bar"],
        variables=colour
        | {variable: colour[role] for variable, role in _TEXTUALS_OWN.items()}
        | {"input-cursor-text-style": "none"},
    )


class ConsoleGlyphs(LineFilter):
    """Swaps the punctuation and part blocks that the console's built-in font lacks for ones that it has."""

    _SWAPS = str.maketrans("“”‘’–—−…›▁▂▃▅▆▇▏▎▍▋▊▉▗▖▝▘\ufffd", "\"\"''---~>   ███   ███    ?")

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(self._SWAPS), style, control) for text, style, control in segments]
