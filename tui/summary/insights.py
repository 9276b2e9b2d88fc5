"""How a class did at one lesson: its results, the ideas missed or queried, and summaries that nearly match."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from appliance.classroom.kind import PASS_PERCENT
from appliance.classroom.records import Lesson
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.kinds.summary.calibration import agreement
from appliance.kinds.summary.insights import BANDS, Insights, NearMatch, lesson_insights
from appliance.text.differences import word_differences
from tui.look import lines, plain
from tui.page import BACK, Keys, Page, flow
from tui.summary.findings import heading
from tui.summary.marking import CheckScreen, describe
from tui.widgets.listing import Cells, Column, Listing
from tui.widgets.text_pane import text_pane

_BAR, _RESULTS_WIDTH, _MOST_MISREAD = 10, 28, 3


class InsightsScreen(Page):
    BINDINGS: ClassVar[Keys] = [
        Binding("enter", "compare", "Compare the two"),
        Binding("m", "check", "Check the model"),
        BACK,
    ]
    AUTO_FOCUS = "Listing"

    def __init__(self, desk: TeacherDesk, lesson: Lesson, class_id: int) -> None:
        super().__init__()
        self._desk, self._lesson, self._class_id = desk, lesson, class_id
        self._names: dict[int, str] = {}
        self.place = " › ".join([*(group.label for group in desk.classes.all() if group.id == class_id), lesson.title])
        self._matches = Listing[NearMatch](
            [Column("Handed in first"), Column("Handed in later"), Column("In common", 9)],
            self._cells,
            empty="No two summaries are nearly the same.",
            key=lambda match: match.second.id,
        )
        self._matches.border_title = "Summaries that nearly match"

    def body(self) -> ComposeResult:
        yield Static(id="count", classes="note")
        results = text_pane("Results", id="spread")
        results.styles.width, self._matches.styles.max_height = _RESULTS_WIDTH, "30%"
        yield Horizontal(results, text_pane("To teach again", id="missed"), classes="row")
        yield self._matches

    def reload(self) -> None:
        found = lesson_insights(self._desk, self._class_id, self._lesson.id)
        self._names = found.names
        count = f"{found.handed_in} of {len(found.names)} have handed in. Scored so far: {found.scored}."
        self.write("#count", f"{count}\n{describe(self._desk.use(agreement, self._lesson.id))}")
        self.write("#spread", _spread(found) if found.scored else "Scores appear as work comes in.")
        self.write("#missed", Content("\n\n").join(_to_teach(found)) or "Nothing so far.")
        self._matches.show(found.matches)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "compare" or bool(self._matches.items)

    @flow
    async def action_compare(self) -> None:
        if match := self._matches.current:
            await self.ask(SideBySide(match, self._names))

    @flow
    async def action_check(self) -> None:
        await self.ask(CheckScreen(self._desk, self._lesson, self._class_id, self._names))

    def _cells(self, match: NearMatch) -> Cells:
        return self._names[match.first.student_id], self._names[match.second.student_id], f"{match.share:.0%}"


class SideBySide(Page):
    BINDINGS: ClassVar[Keys] = [BACK]
    place = "Summaries that nearly match"

    def __init__(self, match: NearMatch, names: dict[int, str]) -> None:
        super().__init__()
        self._match, self._names = match, names

    def body(self) -> ComposeResult:
        yield Static(plain("What they share is «marked». A likeness is a reason to ask, not proof."), classes="note")
        first, second = self._match.first, self._match.second
        with Horizontal(classes="row"):
            for own, other in ((first, second), (second, first)):
                runs = (run for run in word_differences(other.text, own.text) if run[0] != "removed")
                text = (plain(f"«{words}»", "$care") if change == "same" else plain(words) for change, words in runs)
                yield text_pane(self._names[own.student_id], Content(" ").join(text))


def _bar(count: int, most: int, style: str) -> Content:
    return plain("■" * -(-_BAR * count // most), style) + plain(f" {count}" if count else "")


def _spread(found: Insights) -> Content:
    rows = []
    for edge, following in zip(BANDS, (*BANDS[1:], 101), strict=True):
        bar = _bar(found.spread[edge], max(found.spread.values()), "$good" if edge >= PASS_PERCENT else "$care")
        rows.append(plain(f"{edge}–{following - 1}% ".rjust(8)) + bar)
    return lines(*reversed(rows), plain(f"{PASS_PERCENT}% is a pass.", "$quiet"))


def _to_teach(found: Insights) -> Iterator[Content]:
    """Each with its number of students."""
    for title, counts in (
        ("Sentences that students may have misread", found.misread[:_MOST_MISREAD]),
        ("Ideas most missed", found.missed),
    ):
        if counts:
            yield lines(heading(title), *(plain(f"{count} x ", "bold $care") + plain(text) for text, count in counts))
