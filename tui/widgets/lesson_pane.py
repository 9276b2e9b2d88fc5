"""A lesson to read, with its paragraphs numbered."""

from itertools import count

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import NULL_REGION
from textual.widgets import Static

from appliance.text.document import Document
from tui.look import plain


class LessonPane(VerticalScroll):
    """Three labels, however long the lesson: the text before the marked paragraph, that paragraph, and the rest."""

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self._parts = Static(), Static(classes="marked"), Static()
        self._shown: tuple[Document, int] | None = None
        self._revealed = NULL_REGION

    def compose(self) -> ComposeResult:
        yield from self._parts

    def show(self, document: Document, title: str = "Lesson", paragraph: int = 0) -> None:
        self.border_title = plain(title)
        if self._shown != (document, paragraph):
            if self._shown and self._shown[0] != document:
                self.scroll_home(animate=False)
            self._shown = document, paragraph
            groups: list[list[Content]] = [[], [], []]
            numbers = count(1)
            for block in document.blocks:
                group = groups[2 if groups[1] else 0]
                if block.heading_level:
                    group.append(plain(block.text, "bold $focus"))
                elif (number := next(numbers)) == paragraph:
                    groups[1].append(plain(f"» {number} ", "bold") + plain(block.text))
                else:
                    group.append(plain(f"{number} ", "$quiet") + plain(block.text))
            for part, group in zip(self._parts, groups, strict=True):
                part.update(Content("\n\n").join(group))
                part.display = bool(group)
        if paragraph:
            self._revealed = NULL_REGION
            self.call_after_refresh(self._reveal)

    def on_mount(self) -> None:
        self.screen.screen_layout_refresh_signal.subscribe(self, lambda _: self._reveal())

    def _reveal(self) -> None:
        """A newly marked paragraph has no place until the screen is laid out again."""
        marked = self._parts[1]
        if marked.display and marked.virtual_region not in (NULL_REGION, self._revealed):
            self._revealed = marked.virtual_region
            self.scroll_to(y=self._revealed.y, animate=False)
