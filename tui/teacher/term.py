"""A class's term: its skills week by week, who has stopped improving, and its commonest slips."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from appliance.classroom.people.unfinished import Place
from appliance.classroom.skills import Skill
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.classroom.work.home_comments import MAX_COMMENT, home_comment, set_home_comment
from appliance.classroom.work.proofreading import CommonSlip
from appliance.reports.term import ClassTerm, StudentTerm, Trend
from tui.dialogs import Form
from tui.look import lines, plain
from tui.page import BACK, Keys, Page, flow
from tui.widgets.fields import text_box
from tui.widgets.listing import Cells, Column, Listing

_LABEL, _WEEK = 11, 5  # columns
_ARROWS = {Trend.RISING: ("↑", "$good"), Trend.FALLING: ("↓", "$bad"), Trend.STEADY: ("=", ""), None: ("", "")}
_LEGEND = "First tries, in %. A student's latest three: ↑ rising, = steady, ↓ falling."


class TermScreen(Page):
    """It shows the term as it was when opened, as reading a whole term again at every change would be slow."""

    BINDINGS: ClassVar[Keys] = [
        Binding("enter", "comment", "Comment for home"),
        Binding("s", "slips", "Commonest slips"),
        BACK,
    ]

    def __init__(self, desk: TeacherDesk, class_id: int, label: str, term: ClassTerm) -> None:
        super().__init__()
        self._desk, self._label, self._term, self._names = desk, label, term, desk.review.names(class_id)
        self.place = f"{label} › This term"
        skills = (Column(skill.title.replace("Main i", "I"), 9 if skill is Skill.OWN_WORDS else 8) for skill in Skill)
        self._listing = Listing[int](
            [Column("Student"), *skills, Column("Not improving", 13), Column("Home", 4)],
            self._cells,
            empty="This class has no students yet.",
        )
        self._commented: set[int] = set()

    def body(self) -> ComposeResult:
        yield Static(id="weeks", classes="note")
        yield self._listing
        yield Static(id="student", classes="note")

    def reload(self) -> None:
        students = [student_id for student_id in self._names if student_id in self._term.students]
        comments = {student_id: self._desk.use(home_comment, student_id, self._term.period) for student_id in students}
        self._commented = {student_id for student_id, comment in comments.items() if comment.text}
        self._listing.show(sorted(students, key=lambda student_id: not self._term.students[student_id].stalled))
        self.write("#weeks", self._weeks())
        self.on_listing_moved()

    def on_listing_moved(self) -> None:
        stalled = self._term.students[student_id].stalled if (student_id := self._listing.current) else []
        self.write("#student", f"Not improving at: {_titles(stalled)}." if stalled else _LEGEND)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "comment" or bool(self._listing.items)

    @flow
    async def action_comment(self) -> None:
        if student_id := self._listing.current:
            comment = text_box("", self._desk.use(home_comment, student_id, self._term.period).text, MAX_COMMENT)

            def save() -> bool:
                self._desk.use(set_home_comment, student_id, self._desk.name, comment.value)
                return True

            intro = "It is printed on the report for home, which is saved with the results under Files."
            name = self._names[student_id]
            kept = Place(f"home {student_id}", f"the comment for the family of {name}", student_id)
            if await self.ask(Form(f"For the family of {name}", [comment], save, intro=intro, kept=kept)):
                self._listing.action_move(1)

    @flow
    async def action_slips(self) -> None:
        await self.ask(SlipsScreen(self._label, self._term))

    def _weeks(self) -> Content:
        if not self._term.weeks:
            return plain("The class's skills appear here, week by week, as work comes in.")
        shown = slice(-max((self.app.size.width - _LABEL - 2) // _WEEK, 1), None)
        days = "".join(f"{week.day:>{_WEEK}}" for week in self._term.weeks[shown])
        months = "".join(f"{week:%b}".rjust(_WEEK) for week in self._term.weeks[shown])
        rows = (
            f"{skill.title:<{_LABEL}}" + "".join(_percent(mean).rjust(_WEEK) for mean in means[shown])
            for skill, means in self._term.means.items()
        )
        return lines(plain(f"{'Week of':<{_LABEL}}{days}\n{'':<{_LABEL}}{months}", "bold $focus"), *rows)

    def _cells(self, student_id: int) -> Cells:
        term = self._term.students[student_id]
        skills = (_lately(term, skill) for skill in Skill)
        stalled = plain(_titles(term.stalled), "$care")
        return self._names[student_id], *skills, stalled, "done" * (student_id in self._commented)


class SlipsScreen(Page):
    BINDINGS: ClassVar[Keys] = [BACK]

    def __init__(self, label: str, term: ClassTerm) -> None:
        super().__init__()
        self.place = f"{label} › Commonest slips"
        self._slips = term.slips
        self._listing = Listing[CommonSlip](
            [Column("Slip, in first tries this term"), Column("Students", 8), Column("Times", 5)],
            lambda slip: (slip.name, f"{slip.students:>8}", f"{slip.times:>5}"),
            empty="No slips have been found.",
        )

    def body(self) -> ComposeResult:
        yield self._listing
        yield Static(id="examples", classes="note")

    def reload(self) -> None:
        self._listing.show(self._slips)
        self.on_listing_moved()

    def on_listing_moved(self) -> None:
        slip = self._listing.current
        self.write("#examples", lines(plain("For example", "bold $focus"), *slip.examples) if slip else "")


def _lately(term: StudentTerm, skill: Skill) -> Content:
    arrow, style = _ARROWS[term.recent_trend(skill)]
    return plain(f"{_percent(term.lately(skill)):>3} {arrow}", style)


def _percent(share: float | None) -> str:
    return "·" if share is None else f"{100 * share:.0f}"


def _titles(skills: list[Skill]) -> str:
    return ", ".join(skill.title.lower() for skill in skills)
