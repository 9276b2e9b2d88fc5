"""The lesson's own glossary, for a student who asks what a word means."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from appliance.text.study_aids import Term, look_up
from tui.dialogs import Card, Dialog
from tui.look import plain
from tui.widgets.fields import line


class Glossary(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "answer(None)", "Close"),
        Binding("down,pagedown", "scroll(1)", show=False),
        Binding("up,pageup", "scroll(-1)", show=False),
    ]

    def __init__(self, terms: Sequence[Term]) -> None:
        super().__init__("What does it mean?", large=True)
        self._terms, self._word, self._meanings = terms, line("Type a word"), Static(classes="spaced")

    def body(self) -> ComposeResult:
        yield self._word
        yield self._meanings

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_input_changed(self) -> None:
        found = look_up(self._word.value, self._terms)
        entries = (plain(term.word, "bold $focus") + plain(f": {term.meaning}") for term in found)
        missing = plain("The lesson does not explain that word. You can ask your teacher.")
        self._meanings.update(Content("\n\n").join(entries) if found else missing)

    def action_scroll(self, by: int) -> None:
        self.query_one(Card).scroll_relative(y=3 * by, animate=False)
