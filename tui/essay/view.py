"""What the views of an essay share: the draft that they show, and a pane that lays out its own lines."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

from appliance.classroom.records import Attempt
from appliance.essay.marking import Marked
from appliance.essay.notes import Notes, Themes, theme_numbers
from appliance.essay.reflection import reflective_questions
from appliance.essay.result import Essay
from appliance.kinds.essay.drafts import Draft
from tui.look import plain

CHOSEN = "$paper on $chosen"
THEME_STYLES = ("$focus", "$care", "$good", "$bad")
NO_WORDS = "There are no key words yet. They appear once the draft has a few sentences."


@dataclass(frozen=True)
class Study:
    draft: Draft
    before: Sequence[Attempt]
    notes: Notes

    @property
    def essay(self) -> Essay:
        return self.draft.essay

    @cached_property
    def themes(self) -> Themes:
        return self.notes.themes_of(self.essay)

    @cached_property
    def questions(self) -> list[str]:
        return [question.text for question in reflective_questions(self.essay, self.notes.answers)]

    def theme_of(self, lemma: str) -> str:
        return next((name for name, words in self.themes.items() if lemma in words), "")

    def style_of(self, lemma: str) -> str:
        number = theme_numbers(self.themes).get(lemma)
        return "$ink" if number is None else THEME_STYLES[number % len(THEME_STYLES)]


class View(Widget):
    """One way of looking at a draft. Subclasses fill themselves in `fill`."""

    DEFAULT_CSS = "View { height: 1fr; layout: horizontal; }"
    study: Study

    class Follow(Message):
        """Asks for the graph around a word."""

        def __init__(self, lemma: str) -> None:
            super().__init__()
            self.lemma = lemma

    def show(self, study: Study) -> None:
        if study is not getattr(self, "study", None):
            self.study = study
            self.fill()

    def fill(self) -> None:
        raise NotImplementedError


class Sheet(VerticalScroll):
    """A pane whose lines depend on its size. It is drawn again when that changes."""

    DEFAULT_CSS = "Sheet { scrollbar-gutter: stable; } Sheet > Static { text-wrap: nowrap; text-overflow: clip; }"

    def __init__(self, draw: Callable[[int], Iterable[Content]], title: str = "") -> None:
        super().__init__(classes="pane")
        self._draw, self._label = draw, Static()
        self._wanted = False
        self.border_title = title

    def compose(self) -> ComposeResult:
        yield self._label

    def redraw(self) -> None:
        self._wanted = True
        self.on_resize()

    def on_resize(self) -> None:
        if self._wanted and (width := self.size.width - 2) > 0:
            self._label.update(Content("\n").join(self._draw(width)))


def hanging(margin: Content, text: Content, width: int) -> Iterator[Content]:
    """Wrapped text, with something in the margin of its first line."""
    for row, line in enumerate(text.wrap(max(width - margin.cell_length, 8))):
        yield (Content(" " * margin.cell_length) if row else margin) + line


def wrapped(text: Content | str, width: int) -> Iterator[Content]:
    return hanging(Content(), plain(text) if isinstance(text, str) else text, width)


def heading(text: str) -> Content:
    return plain(text, "bold $focus")


def starred(sentence: Marked) -> Content:
    parts = enumerate(sentence.parts)
    return Content("").join(plain(f"*{part}*", "bold $care") if index % 2 else plain(part) for index, part in parts)


def bar(share: float, width: int, style: str) -> Content:
    return plain("■" * max(1, round(share * width)), style)
