"""Draft against draft: what entered and left the key words, and what changed in the text."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from appliance.essay.drafts import compare_drafts, paired_paragraphs
from appliance.kinds.essay.drafts import Draft
from tui.essay.view import Sheet, View, heading, wrapped
from tui.look import plain
from tui.teacher.attempts import differences
from tui.widgets.listing import fit


class DraftsView(View):
    DEFAULT_CSS = "DraftsView > #changes { max-width: 32; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(1)", "Earlier", key_display="←"),
        Binding("right", "step(-1)", "Later", key_display="→"),
        Binding("tab", "app.focus_next", "Other pane"),
    ]

    def compose(self) -> ComposeResult:
        self._words, self._text = Sheet(self._draw_words), Sheet(self._draw_text)
        self._words.id = "changes"
        self._back = 1
        self._earlier: Draft | None = None
        yield from (self._words, self._text)

    def fill(self) -> None:
        before, number = self.study.before, self.study.draft.attempt.number
        self._back = max(1, min(self._back, len(before)))
        self._earlier = Draft.of(before[-self._back]) if before else None
        self._words.border_title = f"Draft {before[-self._back].number} → {number}" if before else "Key words"
        self._text.border_title = plain("Text: [-cut-] [+new+]")
        self._words.redraw()
        self._text.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "step" or len(self.study.before) > 1

    def action_step(self, by: int) -> None:
        self._back += by
        self.fill()

    def _draw_words(self, width: int) -> Iterator[Content]:
        if self._earlier is None:
            yield from wrapped("There is no earlier draft to compare with. Revise this one and hand it in.", width)
            return
        earlier, later = self._earlier.essay, self.study.essay
        change = compare_drafts(earlier, later)
        was, now = ({term.lemma: at for at, term in enumerate(each.key_lemmas, 1)} for each in (earlier, later))
        yield plain(f"{earlier.word_count:,} → {later.word_count:,} words", "$quiet")
        groups = ("Entered", "+", "$good", change.entered), ("Left", "-", "$bad", change.left)
        for title, sign, style, terms in (*groups, ("Stayed", " ", "", change.kept)):
            yield heading(f"{title:<{width - 7}}{'place' if terms else 'none':>7}")
            for term in terms:
                places = f"{was.get(term.lemma, '·'):>2} → {now.get(term.lemma, '·'):>2}"
                yield fit(plain(f"{sign} {term.word}", style), width - 7) + plain(places, "$quiet")

    def _draw_text(self, width: int) -> Iterator[Content]:
        if self._earlier is None:
            return
        before, after = (draft.essay.text.split("\n\n") for draft in (self._earlier, self.study.draft))
        for old, new in paired_paragraphs(before, after):
            if old == new:
                yield fit(plain(f"Same: {new}", "$quiet"), width)
            else:
                yield from wrapped(differences(old, new), width)
            yield Content()
