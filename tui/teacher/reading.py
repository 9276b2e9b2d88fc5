"""A lesson's text, as students see it."""

from typing import ClassVar

from textual.app import ComposeResult

from appliance.text.document import Document
from tui.page import BACK, Keys, Page
from tui.widgets.lesson_pane import LessonPane


class Reading(Page):
    DEFAULT_CSS = "Reading { align-horizontal: center; } Reading LessonPane { max-width: 100; }"
    BINDINGS: ClassVar[Keys] = [BACK]

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.place = document.name

    def body(self) -> ComposeResult:
        yield LessonPane()

    def on_mount(self) -> None:
        self.query_one(LessonPane).show(self._document)
