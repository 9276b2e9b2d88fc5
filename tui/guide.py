"""The help behind F1: the student's guide or the teacher's."""

from pathlib import Path
from typing import ClassVar

from markdown_it import MarkdownIt
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from tui.look import plain
from tui.widgets.key_bar import KeyBar

GUIDES = Path(__file__).with_name("guides")


class Guide(ModalScreen[None]):
    DEFAULT_CSS = "Guide { align-horizontal: center; } Guide .pane { max-width: 100; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "app.focus_next", "Scroll", key_display="↑↓"),
        Binding("escape,f1", "dismiss", "Close"),
    ]

    def __init__(self, reader: str) -> None:
        super().__init__()
        self._source = (GUIDES / f"{reader}.md").read_text(encoding="utf-8")

    def compose(self) -> ComposeResult:
        yield VerticalScroll(Static(_typeset(self._source)), classes="pane")
        yield KeyBar()


def _typeset(source: str) -> Content:
    """Headings, paragraphs, lists and keys, in glyphs that the console has."""
    parts, style = [], ""
    for token in MarkdownIt().parse(source):
        if token.type == "list_item_open":
            parts.append(plain("- "))
        elif token.type == "inline":
            for child in token.children or ():
                parts.append(plain(child.content or " ", "bold $care" if child.type == "code_inline" else style))
        elif token.nesting < 0 and token.type != "paragraph_close":
            parts.append(plain("\n"))
        elif token.type == "paragraph_close" and not token.hidden:
            parts.append(plain("\n\n"))
        style = "bold $focus" if token.type == "heading_open" else ""
    return Content("").join(parts)
