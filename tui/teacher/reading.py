"""A lesson's text, as students see it, and the study aids that are kept beside it."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding

from appliance.text.document import Block, Document
from tui.page import BACK, Keys, Page
from tui.widgets.lesson_pane import LessonPane


class Reading(Page):
    DEFAULT_CSS = "Reading { align-horizontal: center; } Reading LessonPane { max-width: 100; }"
    BINDINGS: ClassVar[Keys] = [Binding("s", "turn", "Text or study aids"), BACK]

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._aids, self._shows_aids = _study_aids(document), False
        self.place = document.name

    def body(self) -> ComposeResult:
        yield LessonPane()

    def on_mount(self) -> None:
        self.query_one(LessonPane).show(self._document)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "turn" or bool(self._aids.blocks)

    def action_turn(self) -> None:
        self._shows_aids = not self._shows_aids
        document, title = (self._aids, "Beside the lesson") if self._shows_aids else (self._document, "Lesson")
        self.query_one(LessonPane).show(document, title)


def _study_aids(lesson: Document) -> Document:
    aids = {
        "Objectives": lesson.objectives,
        "Summary": lesson.summary,
        "Glossary": [f"{term.word}: {term.meaning}" for term in lesson.glossary],
        "Review questions": [
            f"{one.text} Answer: {one.answer}" if one.answer else one.text for one in lesson.questions
        ],
    }
    sections = ((Block(heading, 1), *map(Block, texts)) for heading, texts in aids.items() if texts)
    return Document(lesson.name, tuple(block for section in sections for block in section))
