"""The help behind the Help button: the student's guide or the teacher's."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import ClassVar

from markdown_it import MarkdownIt
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from tui.look import plain
from tui.widgets.button_bar import ButtonBar

GUIDES = Path(__file__).with_name("guides")


class Guide(ModalScreen[None]):
    DEFAULT_CSS = """
    Guide { align-horizontal: center; }
    Guide .pane { max-width: 100; }
    Guide Horizontal { height: auto; padding-right: 1; }
    Guide Static { width: 1fr; }
    Guide .bullet { width: 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,ctrl+g,f1", "dismiss", "Close"),
    ]

    def __init__(self, reader: str) -> None:
        super().__init__()
        self._source = (GUIDES / f"{reader}.md").read_text(encoding="utf-8")

    def compose(self) -> ComposeResult:
        yield VerticalScroll(*_typeset(self._source), classes="pane")
        yield ButtonBar()


def _typeset(source: str) -> Iterator[Widget]:
    """Headings, paragraphs, lists and keys, in glyphs that the console has."""
    for opening, token in pairwise(MarkdownIt().parse(source)):
        if token.type == "inline":
            style = "bold $focus" if opening.type == "heading_open" else ""
            text = Content("").join(
                plain(child.content or " ", "bold $care" if child.type == "code_inline" else style)
                for child in token.children or ()
            )
            in_list = opening.hidden
            yield Horizontal(Static("-", classes="bullet"), Static(text)) if in_list else Static(text, classes="block")
