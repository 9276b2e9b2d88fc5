"""Marking answers with one key each."""

from string import ascii_lowercase
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.events import Key
from textual.widgets import Static

from appliance.classroom.records import Attempt, Lesson
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.errors import PrecisError
from appliance.kinds.answer.detail import level_of
from appliance.kinds.answer.review import AnswerReview
from appliance.kinds.answer.standing import Source, Standing
from appliance.levels.agreement import LEAST_MARKS, LEAST_QWK
from appliance.levels.question import Level, Question
from tui.answer.panes import fitted_pane
from tui.dialogs import Dialog
from tui.look import counted, lines, link, plain
from tui.page import BACK, Keys, Page
from tui.widgets.text_pane import text_pane


def level_keys(question: Question) -> dict[str, Level]:
    """A level's own digit, or letters if any level needs more than one."""
    if all(0 <= level <= 9 for level in question.scale):
        return {str(level.level): level for level in question.levels}
    return dict(zip(ascii_lowercase, question.levels, strict=False))


def key_list(question: Question, chosen: int | None) -> Content:
    rows = []
    for key, level in level_keys(question).items():
        words = level.description if key.isdigit() else f"{level.level}: {level.description}"
        pointer = ">" if level.level == chosen else " "
        row = plain(f"{pointer}{key}  ", "bold $focus") + plain(words, "bold" * (level.level == chosen))
        rows.append(link(row, f"give({level.level})"))
    return lines(*rows)


def standing_line(standing: Standing, question: Question) -> Content:
    marks, source = counted(standing.marks, "mark"), standing.source(has_ideas=bool(question.ideas))
    if source is Source.RULE:
        return plain(f"{marks}. Levels follow the rule, until your marks teach the box a better way.", "$good")
    if source is Source.MODEL:
        return plain(f"{marks}. Levels follow what the box has learnt.", "$good")
    if question.ideas:
        return plain(f"{marks}. The box disagrees with you too often to give levels. Edit the ideas.", "$care")
    return plain(
        f"{marks}. With no ideas, levels need {LEAST_MARKS} marks and an agreement of {LEAST_QWK:.2f}.", "$care"
    )


class MarkingScreen(Page):
    """Shows neither the writer nor the model's level, so that the marks are a fair test of the model."""

    BINDINGS: ClassVar[Keys] = [
        Binding("right", "step(1)", "Skip", priority=True),
        Binding("left", "step(-1)", "Previous", priority=True),
        BACK,
    ]
    AUTO_FOCUS = ".answer"

    def __init__(self, desk: TeacherDesk, lesson: Lesson) -> None:
        super().__init__()
        self._review, self.place = AnswerReview(desk, lesson.id), f"{lesson.title} › Marking"
        self._question = self._review.lesson.question
        self._seen: list[Attempt] = []  # in the order shown, so that what is on screen never changes under a key
        self._given: dict[int, int] = {}
        self._index = 0

    def body(self) -> ComposeResult:
        yield Static(id="standing", classes="note")
        yield fitted_pane("Question", "question", 25)
        self._answer = text_pane("", id="answer").add_class("answer")
        yield self._answer
        yield fitted_pane("Click its level, or press its key", "levels", 40)

    def reload(self) -> None:
        waiting, seen = self._review.to_mark(), {attempt.id for attempt in self._seen}
        if self._index == len(self._seen):
            self._seen += [attempt for attempt in waiting if attempt.id not in seen][:1]
        attempt = self._current
        done = "That is all for now. Answers appear here as students hand them in. Press Esc to see the agreement."
        self._answer.border_title = f"Answer ({len(waiting):,} unmarked)"
        self.write("#question", self._question.text)
        self.write("#standing", standing_line(self._review.standing(), self._question))
        self.write("#answer", attempt.text if attempt else plain(done, "$quiet"))
        self.write("#levels", key_list(self._question, self._given.get(attempt.id) if attempt else None))

    def on_key(self, event: Key) -> None:
        if level := level_keys(self._question).get((event.character or "").lower()):
            self.action_give(level.level)

    def action_give(self, level: int) -> None:
        if attempt := self._current:
            try:
                self._review.give_level(attempt.id, level)
            except PrecisError as error:
                self.seat.tell(str(error))
            else:
                self._given[attempt.id] = level
                self.action_step(1)

    def action_step(self, by: int) -> None:
        self._index = max(0, min(self._index + by, len(self._seen)))
        self._answer.scroll_home(animate=False)
        self.show_changes()

    @property
    def _current(self) -> Attempt | None:
        return self._seen[self._index] if self._index < len(self._seen) else None


class LevelDialog(Dialog[tuple[int | None]]):
    BINDINGS: ClassVar[Keys] = [Binding("delete,backspace", "answer((None,))", "Leave it to the box")]

    def __init__(self, question: Question, attempt: Attempt) -> None:
        self._keys = level_keys(question)
        excerpt = plain(attempt.text[:400] + "..." * (len(attempt.text) > 400), "$quiet")
        super().__init__("Click its level, or press its key", lines(excerpt, "", key_list(question, level_of(attempt))))

    def on_key(self, event: Key) -> None:
        if level := self._keys.get((event.character or "").lower()):
            event.stop()
            self.action_give(level.level)

    def action_give(self, level: int) -> None:
        self.action_answer((level,))


async def mark_one(page: Page, desk: TeacherDesk, lesson: Lesson, attempt: Attempt) -> None:
    review = AnswerReview(desk, lesson.id)
    if choice := await page.ask(LevelDialog(review.lesson.question, attempt)):
        review.give_level(attempt.id, *choice)
