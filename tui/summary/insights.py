"""How a class did at one lesson: the spread of scores, the ideas most missed, and summaries that nearly match."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from appliance.classroom.records import Lesson
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.kinds.summary.bands import BAND, band_name
from appliance.kinds.summary.calibration import agreement
from appliance.kinds.summary.insights import Insights, NearMatch, lesson_insights
from appliance.kinds.summary.settings import SummarySettings
from appliance.text.differences import word_differences
from tui.look import lines, plain
from tui.page import BACK, Keys, Page, flow
from tui.summary.marking import CheckScreen, describe
from tui.widgets.listing import Cells, Column, Listing, fit
from tui.widgets.text_pane import text_pane

_BAR = 10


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
        with Horizontal(classes="row") as row:
            row.styles.min_height = 12
            for name, title in (("spread", "Content scores"), ("missed", "Ideas most missed")):
                yield text_pane(title, id=name)
        yield self._matches

    def reload(self) -> None:
        found = lesson_insights(self._desk, self._class_id, self._lesson.id)
        pass_mark = SummarySettings.of(self._desk.library.version(self._lesson.version_id)).rules.pass_mark
        self._names = found.names
        count = f"{found.handed_in} of {len(found.names)} have handed in; {found.scored} of their latest have a score."
        self.write("#count", f"{count}\n{describe(self._desk.use(agreement, self._lesson.id))}")
        self.write("#spread", _spread(found, pass_mark) if found.scored else "Scores appear as work comes in.")
        room = min(self.app.size.width // 2 - _BAR - 12, 32)
        missed = (fit(phrase, room) + " " + _bar(n, found.scored, "$care") for phrase, n in found.missed)
        self.write("#missed", lines(*missed) if found.missed else "None so far.")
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


def _spread(found: Insights, pass_mark: float) -> Content:
    rows = []
    for edge in reversed(found.spread):
        style = "$good" if edge >= pass_mark else "$care" if edge + BAND > pass_mark else "$bad"
        rows.append(plain(f"{band_name(edge):>12} ") + _bar(found.spread[edge], max(found.spread.values()), style))
    return lines(*rows, plain(f"The pass mark is {pass_mark:+.2f}.", "$quiet"))
