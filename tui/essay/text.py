"""The essay with its key words, key sentences or roles highlighted; and its key sentences alone, as a summary."""

from collections.abc import Iterator
from itertools import groupby
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from appliance.essay.marking import Marked, marked_blocks
from appliance.essay.result import Role
from tui.essay.view import Sheet, View, hanging, starred, wrapped
from tui.look import plain

_WORDS, _SENTENCES, _ROLES = _HIGHLIGHTS = "*Key words*", "«Key sentences»", "Roles"
_ROLE_STYLES = {Role.INTRODUCTION: "$focus", Role.DISCUSSION: "$ink", Role.CONCLUSION: "$good"}
_SHORT_ROLES = {Role.CONTENTS: "contents", Role.WORD_COUNT: "word count", Role.QUESTION: "question"}


class TextView(View):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,right", "turn(1)", "Highlight"),
        Binding("left", "turn(-1)", show=False),
    ]

    def compose(self) -> ComposeResult:
        self._sheet, self._highlight = Sheet(self._draw), _WORDS
        yield self._sheet

    def fill(self) -> None:
        names = (f"({'*' if name == self._highlight else ' '}) {name.strip('*')}" for name in _HIGHLIGHTS)
        self._sheet.border_title = plain("  ".join(names))
        self._sheet.redraw()

    def action_turn(self, by: int) -> None:
        self._highlight = _HIGHLIGHTS[(_HIGHLIGHTS.index(self._highlight) + by) % len(_HIGHLIGHTS)]
        self.fill()

    def _draw(self, width: int) -> Iterator[Content]:
        for block in marked_blocks(self.study.essay):
            number = plain(f"{block[0].paragraph or '':>2} ", "$quiet")
            if self._highlight == _ROLES:
                for role, run in groupby(block, key=lambda sentence: sentence.role):
                    style, text = _ROLE_STYLES.get(role, "$quiet"), " ".join("".join(each.parts) for each in run)
                    name = plain(f"{_SHORT_ROLES.get(role, role.value):<13}", f"bold {style}")
                    yield from hanging(number + name, plain(text, style), width)
            else:
                yield from hanging(number, Content(" ").join(map(self._marked, block)), width)
            if block[0].paragraph in self.study.essay.loose_paragraphs:
                yield plain("   ↑ This paragraph seems to be about something else.", "$care")
            yield Content()

    def _marked(self, sentence: Marked) -> Content:
        text = "".join(sentence.parts)
        if not sentence.role.is_own:
            return plain(text, "bold" if sentence.role in (Role.TITLE, Role.HEADING) else "$quiet")
        if self._highlight == _WORDS:
            return starred(sentence)
        return plain(f"«{text}»", "$care") if sentence.is_key else plain(text)


class SummaryView(View):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "reorder", "Order")]

    def compose(self) -> ComposeResult:
        self._sheet, self._by_rank = Sheet(self._draw), False
        yield self._sheet

    def fill(self) -> None:
        self._sheet.border_title = f"Key sentences, {'most connected first' if self._by_rank else 'as written'}"
        self._sheet.redraw()

    def action_reorder(self) -> None:
        self._by_rank = not self._by_rank
        self.fill()

    def _draw(self, width: int) -> Iterator[Content]:
        essay = self.study.essay
        if not essay.key_sentences:
            yield from wrapped("There are no key sentences yet. Write a few sentences, and hand them in.", width)
            return
        counts = ", ".join(f"{essay.key_sentences_in(role)} in the {role.value}" for role in _ROLE_STYLES)
        yield from wrapped(plain(f"Do these read as a summary of the essay?\n{counts}.\n", "$quiet"), width)
        for position in essay.key_sentences if self._by_rank else sorted(essay.key_sentences):
            sentence, rank = essay.sentences[position], essay.key_sentences.index(position) + 1
            where = plain(f"  {sentence.role.value}, paragraph {sentence.paragraph}", "$quiet")
            yield from hanging(plain(f"#{rank:<3}", "bold $care"), plain(essay.quote(position)) + where, width)
            yield Content()
