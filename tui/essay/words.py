"""The key words and key phrases as lists, beside the ideas of the question and the lesson."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from appliance.essay.result import Idea, Term
from tui.essay.view import NO_WORDS, Sheet, View, bar, hanging, heading, wrapped
from tui.look import plain
from tui.widgets.listing import Cells, Column, Listing

_BAR = 10


class WordsView(View):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "follow", "Its links"),
        Binding("tab", "app.focus_next", "Other pane"),
    ]

    def compose(self) -> ComposeResult:
        columns = [Column("Word"), Column("Weight", _BAR), Column("Uses", 4)]
        self._listing = Listing[Term](columns, self._cells, empty=NO_WORDS, key=lambda term: term.lemma)
        self._listing.border_title = "Key words"
        self._sheet = Sheet(self._draw, "Phrases and ideas")
        yield from (self._listing, self._sheet)

    def fill(self) -> None:
        self._listing.show(self.study.essay.key_lemmas)
        self._sheet.redraw()

    def action_follow(self) -> None:
        if term := self._listing.current:
            self.post_message(self.Follow(term.lemma))

    def _cells(self, term: Term) -> Cells:
        share = term.centrality / self.study.essay.key_lemmas[0].centrality
        return term.word, bar(share, _BAR, self.study.style_of(term.lemma)), f"{term.count:>4}"

    def _draw(self, width: int) -> Iterator[Content]:
        essay = self.study.essay
        yield heading("Key phrases")
        for phrase in essay.key_phrases:
            yield from hanging(plain(f"{len(phrase.spans):>2}x ", "$quiet"), plain(phrase.text), width)
        if not essay.key_phrases:
            yield from wrapped("None yet: no two key words stand side by side.", width)
        yield from _ideas("question", essay.question_ideas, width)
        yield from _ideas("lesson", essay.lesson_ideas, width)


def _ideas(source: str, ideas: Sequence[Idea], width: int) -> Iterator[Content]:
    if ideas:
        yield from (Content(), heading(f"Ideas of the {source}"))
    for idea in sorted(ideas, key=lambda idea: idea.covered):
        state = plain("Taken up ", "$good") if idea.covered else plain("Not yet  ", "$care")
        where = plain(f" (paragraph {idea.paragraph})" if source == "lesson" else "", "$quiet")
        yield from hanging(state, plain(idea.label) + where, width)
