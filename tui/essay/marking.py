"""A teacher marks an essay beside its text, with one key for each criterion."""

from collections.abc import Iterator
from typing import ClassVar, cast

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content

from appliance.classroom.grades import grade_of, read_bands
from appliance.classroom.records import Attempt, Lesson, Outcome
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.kinds.essay.drafts import EssaySettings, rubric_mark
from appliance.kinds.essay.rubric import MAX_LEVELS
from tui.look import lines, link, plain
from tui.page import Keys, Page, flow
from tui.widgets.text_pane import text_pane


async def mark(page: Page, desk: TeacherDesk, lesson: Lesson, attempt: Attempt) -> None:
    await page.ask(MarkingScreen(desk, attempt))


class MarkingScreen(Page):
    DEFAULT_CSS = "MarkingScreen #rubric-pane { max-width: 36; }"
    BINDINGS: ClassVar[Keys] = [
        *(Binding(str(level), f"give({level})", show=False) for level in range(1, MAX_LEVELS + 1)),
        Binding("enter", "keep", "Save mark"),
        Binding("backspace,left", "step(-1)", show=False, priority=True),
        Binding("right", "step(1)", show=False, priority=True),
        Binding("p", "judge('passed')", "Just pass"),
        Binding("r", "judge('revise')", "Ask for another draft"),
        Binding("x", "judge('')", "No mark"),
        Binding("escape", "back", "Cancel"),
    ]

    def __init__(self, desk: TeacherDesk, attempt: Attempt) -> None:
        super().__init__()
        self._desk, self._attempt, self._bands = desk, attempt, desk.use(read_bands)
        self._rubric = cast(EssaySettings, attempt.settings_now).rubric
        before = rubric_mark(attempt)
        given = dict(before.points) if before and before.levels == self._rubric.levels else {}
        self._levels = [given.get(criterion.name, 0) for criterion in self._rubric.criteria]
        self._at = 0
        self.place = f"{desk.review.name(attempt.student_id)} › Your mark for draft {attempt.number}"

    def body(self) -> ComposeResult:
        self._pane = text_pane("Rubric", id="rubric")
        self._pane.id, self._pane.can_focus = "rubric-pane", False
        yield Horizontal(text_pane("Essay", plain(self._attempt.text)), self._pane, classes="row")

    def reload(self) -> None:
        self.write("#rubric", lines(*self._rows()))
        self._pane.scroll_to(y=self._at, animate=False)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "keep":
            return all(self._levels)
        return action != "judge" or bool(parameters[0]) or self._attempt.mark.judges

    def action_give(self, level: int) -> None:
        if level <= len(self._rubric.levels):
            self._levels[self._at] = level
            self.action_step(1)

    def action_step(self, by: int) -> None:
        self._at = max(0, min(self._at + by, len(self._levels) - 1))
        self.reload()

    @flow
    async def action_keep(self) -> None:
        self._keep()
        self.action_back()

    @flow
    async def action_judge(self, outcome: str) -> None:
        """A rubric that has been filled in goes with the verdict."""
        if outcome and all(self._levels) and self._rubric.mark(self._levels) != rubric_mark(self._attempt):
            self._keep()
        self._desk.review.override(self._attempt.id, Outcome(outcome) if outcome else None)
        self.action_back()

    def _keep(self) -> None:
        given = self._rubric.mark(self._levels)
        self._desk.review.grade(self._attempt.id, given.percent, given)

    def _rows(self) -> Iterator[Content | str]:
        for position, (criterion, level) in enumerate(zip(self._rubric.criteria, self._levels, strict=True)):
            is_here = position == self._at
            name = plain(f"{'>' if is_here else ' '} {criterion.name}: ", "bold $focus" if is_here else "bold")
            given = plain(self._rubric.levels[level - 1], "$good") if level else ""
            yield link(name + given, f"step({position - self._at})")
            if is_here:
                yield from [plain(criterion.meaning, "$quiet")] * bool(criterion.meaning)
                for number, words in enumerate(self._rubric.levels, 1):
                    yield link(plain(f"    {number} ", "bold $care") + plain(words), f"give({number})")
        yield ""
        if all(self._levels):
            percent = self._rubric.mark(self._levels).percent
            yield plain(f"{percent}%: {grade_of(self._bands, percent)}. Press Save mark.", "bold")
        else:
            yield plain("Press a number for each criterion. ← goes back.", "$quiet")
