"""The key words in their themes, beside the sentences that use the chosen word."""

from typing import NamedTuple

from textual.app import ComposeResult

from tui.essay.graph import Sentences
from tui.essay.view import NO_WORDS, View
from tui.look import plain
from tui.widgets.listing import Cells, Column, Listing


class Entry(NamedTuple):
    """A theme's name, or a word under it."""

    theme: str | None  # None for the key words that are in no theme
    lemma: str = ""
    word: str = ""


class ThemesView(View):
    def compose(self) -> ComposeResult:
        self.listing = Listing[Entry](
            [Column("Themes and their words")], self._cells, empty=NO_WORDS, key=lambda each: each.lemma or each
        )
        self._sentences = Sentences()
        yield from (self.listing, self._sentences)

    def fill(self) -> None:
        study = self.study
        spare = {term.lemma: term.word for term in study.essay.key_lemmas if not study.theme_of(term.lemma)}
        groups = [*study.themes.items(), *([(None, spare)] if spare else [])]
        entries = [Entry(name, *pair) for name, words in groups for pair in [("", ""), *words.items()]]
        self.listing.border_title = "Proposed by Précis" if study.notes.themes is None else "Grouped by the writer"
        self.listing.show(entries)
        self.listing.go_to(self.listing.cursor)

    def on_listing_moved(self) -> None:
        entry = self.listing.current or Entry(None)
        if entry.lemma or entry.theme is None:
            self._sentences.show(self.study, entry.word, entry.lemma)
        else:
            self._sentences.show(self.study, entry.theme, *self.study.themes[entry.theme])

    def _cells(self, entry: Entry) -> Cells:
        if not entry.lemma:
            return [plain(entry.theme, "bold") if entry.theme else plain("In no theme", "$quiet")]
        is_key = any(term.lemma == entry.lemma for term in self.study.essay.key_lemmas)
        word = plain(f"  {entry.word}", self.study.style_of(entry.lemma))
        return [word + plain("" if is_key else "  not a key word", "$quiet")]
