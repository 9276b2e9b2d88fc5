"""A teacher marks summaries: one at a time, or those nearest the pass mark in turn."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Static

from appliance.classroom.records import Attempt, Lesson, Outcome
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.kinds.summary.calibration import Agreement, Unchecked, agreement, to_check
from appliance.kinds.summary.queries import accepted_in, queries_of
from appliance.summary.scoring.calibration import FEWEST_MARKS
from tui.dialogs import Form, Pick
from tui.look import counted
from tui.page import BACK, Keys, Page, flow
from tui.summary.findings import findings, marked_text
from tui.summary.queries import decide
from tui.teacher.reading import Reading
from tui.widgets.fields import line
from tui.widgets.listing import Cells, Column, Listing
from tui.widgets.text_pane import text_pane

_MARKS = {"Pass it": Outcome.PASSED, "Send it back to revise": Outcome.REVISE, "Leave it to the model": None}
_DECIDE, _SCORE = "Decide on each queried sentence", "Give it a Content score"


async def mark(page: Page, desk: TeacherDesk, lesson: Lesson, attempt: Attempt) -> None:
    accepted = accepted_in(desk.review.attempts(attempt.student_id, attempt.lesson_id))
    rulings = {f"Take back “It is right”: {sentence}": sentence for sentence in accepted if sentence in attempt.text}
    options = [*[_DECIDE] * bool(queries_of(attempt)), *_MARKS, _SCORE, *rulings]
    if (index := await page.ask(Pick(f"Your mark for attempt {attempt.number}", options))) is None:
        return
    if options[index] == _DECIDE:
        await decide(page, desk, attempt)
    elif options[index] == _SCORE:
        await page.ask(_content_form(desk, attempt))
    elif options[index] in rulings:
        desk.review.unaccept(attempt.id, rulings[options[index]])
    else:
        desk.review.override(attempt.id, _MARKS[options[index]])


def describe(found: Agreement) -> str:
    if not found.marked:
        return f"Once you mark {FEWEST_MARKS} summaries, later scores lean towards your marks."
    moved = f"Later Content scores move by {found.offset:+.2f}." if found.offset else "Scores are not adjusted."
    return f"The model agreed with {found.agreed} of your {counted(found.marked, 'mark')}. {moved}"


class CheckScreen(Page):
    BINDINGS: ClassVar[Keys] = [
        Binding("p", "judge('passed')", "Pass"),
        Binding("r", "judge('revise')", "Revise"),
        Binding("s", "score", "Score"),
        Binding("l", "lesson", "Lesson"),
        BACK,
    ]

    def __init__(self, desk: TeacherDesk, lesson: Lesson, class_id: int, names: dict[int, str]) -> None:
        super().__init__()
        self._desk, self._lesson, self._class_id, self._names = desk, lesson, class_id, names
        self.place = f"{lesson.title} › Check the model"
        self._listing = Listing[Unchecked](
            [Column("Student"), Column("Model", 7), Column("", 18)],
            self._cells,
            empty="Every scored summary has your mark. New ones appear here.",
            key=lambda one: one.attempt.id,
            id="attempts",
        )

    def body(self) -> ComposeResult:
        yield Static(id="agreement", classes="note")
        yield self._listing
        yield Horizontal(text_pane("Summary", id="text"), text_pane("Feedback", id="findings"), classes="row")

    def reload(self) -> None:
        self.write("#agreement", describe(self._desk.use(agreement, self._lesson.id)))
        self._listing.show(to_check(self._desk.review, self._class_id, self._lesson.id))
        self.on_listing_moved()

    def on_listing_moved(self) -> None:
        one = self._listing.current
        self.write("#text", marked_text(one.attempt) if one else "")
        self.write("#findings", findings([one.attempt]) if one else "")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("judge", "score") or bool(self._listing.items)

    @flow
    async def action_judge(self, outcome: str) -> None:
        if one := self._listing.current:
            self._desk.review.override(one.attempt.id, Outcome(outcome))

    @flow
    async def action_score(self) -> None:
        if one := self._listing.current:
            await self.ask(_content_form(self._desk, one.attempt))

    @flow
    async def action_lesson(self) -> None:
        await self.ask(Reading(self._desk.library.version(self._lesson.version_id).document))

    def _cells(self, one: Unchecked) -> Cells:
        outcome = one.attempt.outcome
        return self._names.get(one.attempt.student_id, ""), outcome.value if outcome else "", one.remark


def _content_form(desk: TeacherDesk, attempt: Attempt) -> Form[None]:
    content = line("Content", "", "-1 is weak, 0 typical, 1 strong, 2 outstanding.")
    return Form("Your Content score", [content], lambda: desk.review.grade(attempt.id, content.number))
