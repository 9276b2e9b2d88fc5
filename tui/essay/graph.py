"""Pictures in which one moves from word to word, above the sentences that use the chosen one."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.events import Click

from appliance.essay.marking import marked_sentences
from appliance.essay.notes import spans_of
from tui.essay.canvas import Canvas
from tui.essay.pictures import draw_cloud, draw_graph, draw_neighbours
from tui.essay.view import NO_WORDS, Sheet, Study, View, hanging, starred, wrapped
from tui.look import counted, plain


class Sentences(Sheet):
    """Those that use a word, or any word of a theme."""

    def __init__(self) -> None:
        super().__init__(self._rows)
        self._sentences: list[tuple[int, Content]] = []

    def show(self, study: Study, name: str, *lemmas: str) -> None:
        spans = (span for lemma in lemmas for span in spans_of(study.essay, lemma))
        using = (each for each in marked_sentences(study.essay, spans) if len(each.parts) > 1)
        self._sentences = [(each.paragraph, starred(each)) for each in using]
        self.border_title = plain(f"{name}: {counted(len(self._sentences), 'sentence')}" if name else "")
        self.scroll_home(animate=False)
        self.redraw()

    def _rows(self, width: int) -> Iterator[Content]:
        for paragraph, text in self._sentences:
            yield from hanging(plain(f"{paragraph:>2} ", "$quiet"), text, width)


class PictureView(View):
    DEFAULT_CSS = "PictureView { layout: vertical; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1, 0)", show=False, priority=True),
        Binding("right", "step(1, 0)", show=False, priority=True),
        Binding("up", "step(0, -1)", show=False, priority=True),
        Binding("down", "step(0, 1)", show=False, priority=True),
        Binding("space", "next", "Next"),
        Binding("enter", "follow", "Its links"),
        Binding("pagedown,shift+down", "page(1)", show=False, priority=True),
        Binding("pageup,shift+up", "page(-1)", show=False, priority=True),
    ]

    def compose(self) -> ComposeResult:
        self.picture, self._sentences = Sheet(self._draw), Sentences()
        self._sentences.can_focus = False
        self._sentences.styles.height = "30%"
        self.chosen, self._canvas = "", Canvas(0, 0)
        yield from (self.picture, self._sentences)

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def fill(self) -> None:
        terms = self.study.essay.terms
        if self.chosen not in terms:
            self.chosen = next(iter(terms), "")
        self._sentences.show(self.study, terms[self.chosen].word if terms else "", self.chosen)
        self._sentences.border_subtitle = plain(self.study.theme_of(self.chosen))
        self.picture.redraw()

    def choose(self, lemma: str) -> None:
        self.chosen = lemma
        self.fill()

    def action_step(self, across: int, down: int) -> None:
        if self.chosen in self._canvas.spots:
            self.choose(self._canvas.towards(self.chosen, across, down))
        else:
            self.action_next()

    def action_next(self) -> None:
        if lemmas := list(self._canvas.spots):
            self.choose(lemmas[(lemmas.index(self.chosen) + 1) % len(lemmas) if self.chosen in lemmas else 0])

    def action_follow(self) -> None:
        if self.chosen:
            self.post_message(self.Follow(self.chosen))

    def action_page(self, pages: int) -> None:
        self._sentences.scroll_relative(y=pages * max(self._sentences.size.height - 1, 1), animate=False)

    def on_click(self, event: Click) -> None:
        if lemma := event.style.meta.get("lemma"):
            self.choose(lemma)
            if event.chain == 2:
                self.action_follow()

    def _draw(self, width: int) -> Iterator[Content]:
        self._canvas = Canvas(width, self.picture.size.height)
        if not self.chosen:
            return wrapped(NO_WORDS, width)
        self.paint(self._canvas)
        return self._canvas.rows()


class CloudView(PictureView):
    def paint(self, canvas: Canvas) -> None:
        self.picture.border_title = "The larger a word, the more central it is"
        draw_cloud(canvas, self.study, self.chosen)


class GraphView(PictureView):
    """The whole graph, or one word's neighbours. The trail is the way that was taken from word to word."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("backspace", "retrace", "Step back", key_display="Bksp"),
        Binding("w", "whole", "Whole graph"),
    ]
    _trail: tuple[str, ...] = ()

    def follow(self, lemma: str) -> None:
        self._walk((*self._trail, lemma) if self._trail[-1:] != (lemma,) else self._trail, lemma)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("retrace", "whole") or bool(self._trail)

    def action_retrace(self) -> None:
        self._walk(self._trail[:-1], self._trail[-1])

    def action_whole(self) -> None:
        self._walk((), self.chosen)

    def fill(self) -> None:
        terms = self.study.essay.terms
        self._trail = tuple(lemma for lemma in self._trail if lemma in terms)  # the draft may be another
        if not self._trail and self.chosen not in self.study.draft.places:
            self.chosen = ""
        way = " → ".join(terms[lemma].word for lemma in self._trail[-4:])
        self.picture.border_title = plain(way or "Lines join words that follow one another")
        self.picture.border_subtitle = "a number counts how often two words meet" if way else ""
        super().fill()

    def paint(self, canvas: Canvas) -> None:
        if self._trail:
            draw_neighbours(canvas, self.study, self.chosen, self._trail[-1])
        else:
            draw_graph(canvas, self.study, self.chosen)

    def _walk(self, trail: tuple[str, ...], chosen: str) -> None:
        self._trail = trail
        self.choose(chosen)
        self.refresh_bindings()
