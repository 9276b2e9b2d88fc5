"""Text to read, in a titled frame that scrolls."""

from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tui.look import plain


def text_pane(title: str, text: Content | None = None, *, id: str | None = None) -> VerticalScroll:
    """`id` names the label inside, for `Page.write`."""
    pane = VerticalScroll(Static(text or Content(), id=id), classes="pane")
    pane.border_title = plain(title)
    return pane
