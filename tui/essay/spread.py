"""Where each key word appears, from the start of the essay to its end."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import astuple
from textual.app import ComposeResult
from textual.content import Content

from appliance.essay.result import Essay
from tui.essay.view import NO_WORDS, Sheet, View, hanging, heading, wrapped
from tui.look import plain
from tui.widgets.listing import fit

_LABEL = 14
_SHORT = {"introduction": "intro", "discussion": "body", "conclusion": "end"}


class SpreadView(View):
    def compose(self) -> ComposeResult:
        self._sheet = Sheet(self._draw, "Where the key words appear")
        self._sheet.border_subtitle = "■ once  █ more often"
        yield self._sheet

    def fill(self) -> None:
        self._sheet.redraw()

    def _draw(self, width: int) -> Iterator[Content]:
        essay, columns = self.study.essay, max(width - _LABEL - 1, 1)
        if not essay.key_lemmas:
            yield from wrapped(NO_WORDS, width)
            return
        own = [sentence for sentence in essay.sentences if sentence.role.is_own]
        start, length = own[0].start, own[-1].end - own[0].start

        def column_of(offset: int) -> int:
            return (offset - start) * columns // length

        firsts = [column_of(sentence.start) for sentence in own]
        under = [own[bisect_right(firsts, column) - 1] for column in range(columns)]
        sections = [(role.value, len(list(run))) for role, run in groupby(each.role for each in under)]
        paragraphs = [(str(number), len(list(run))) for number, run in groupby(each.paragraph for each in under)]
        yield fit("", _LABEL) + heading("".join(_section_label(*section) for section in sections) + "│")
        numbers = "".join((number if len(number) < size else "").ljust(size) for number, size in paragraphs)
        yield plain("paragraph".ljust(_LABEL) + numbers, "$quiet")
        ground = "".join("│".ljust(size, "·") for _, size in sections) + "│"
        for term in essay.key_lemmas:
            uses, style = Counter(column_of(offset) for offset, _ in term.spans), self.study.style_of(term.lemma)
            cells = (
                plain("■█"[uses[column] > 1], style) if uses[column] else plain(blank, "$line")
                for column, blank in enumerate(ground)
            )
            yield fit(term.word, _LABEL - 1) + " " + Content("").join(cells)
        yield from _echo(essay, width)


def _section_label(name: str, size: int) -> str:
    return f"│{name if len(name) < size else _SHORT.get(name, name)}"[:size].ljust(size)


def _echo(essay: Essay, width: int) -> Iterator[Content]:
    yield from (Content(), heading("Do the introduction and the conclusion speak of the same things?"))
    if essay.echo is None:
        yield from wrapped("This shows once the draft has both.", width)
        return
    labels = "In both", "Introduction only", "Conclusion only"
    for label, lemmas in zip(labels, astuple(essay.echo), strict=True):
        words = ", ".join(essay.terms[lemma].word for lemma in lemmas) or "none"
        yield from hanging(plain(f"{label:<19}", "$quiet"), plain(words), width)
