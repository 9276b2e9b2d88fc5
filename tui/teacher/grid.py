"""A live grid of students by lessons."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.events import Click
from textual.widgets import Static

from appliance.classroom.kind import kind_named
from appliance.classroom.people.classes import SchoolClass
from appliance.classroom.records import Lesson
from appliance.classroom.review import Grid, GridRow
from appliance.classroom.work.results import Result, State
from appliance.errors import PrecisError
from tui.dialogs import Pick
from tui.kinds import views_of
from tui.look import STATE_LOOKS, counted, plain
from tui.page import Keys, flow
from tui.teacher.attempts import AttemptsScreen
from tui.teacher.tabs import Tab
from tui.widgets.listing import Listing, fit

_NAME_WIDTH, _NARROWEST, _WIDEST = 22, 6, 18
_MARGIN = 3  # cells to the left of the lessons in which a click is on «
_WORDS_FROM = 16  # cells this wide spell the state out


class GridView(Listing[GridRow]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "slide(-1)", show=False),
        Binding("right", "slide(1)", show=False),
        Binding("tab", "skip_book", "Next book"),
    ]

    def __init__(self) -> None:
        super().__init__([], lambda _: (), key=lambda student: student.id)
        self.lessons: list[Lesson] = []
        self.column = self._first = 0
        self._progress: Callable[[int], dict[int, Result]] = lambda _: {}

    def show_grid(self, grid: Grid, progress: Callable[[int], dict[int, Result]]) -> None:
        self.lessons, self._progress = grid.lessons, cache(progress)
        self.column = max(0, min(self.column, len(self.lessons) - 1))
        self.show(grid.students if grid.lessons else [])

    def progress(self, student: GridRow, lesson: Lesson) -> Result:
        try:
            return self._progress(student.id).get(lesson.id, Result())
        except PrecisError:  # drawing must go on; the seat's tick reports the fault
            return Result()

    def action_slide(self, by: int) -> None:
        self.column = max(0, min(self.column + by, len(self.lessons) - 1))
        self.go_to(self.cursor)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "skip_book" or 1 < len(self._starts()) < len(self.lessons)

    def action_skip_book(self) -> None:
        self.action_slide(next((start for start in self._starts() if start > self.column), 0) - self.column)

    def _starts(self) -> list[int]:
        """The columns that do not carry on the book before them."""
        book_of = {lesson.uid: lesson.book for lesson in self.lessons}
        books = ["", *(book_of.get(lesson.part_of, lesson.book) for lesson in self.lessons)]
        return [column for column, (before, book) in enumerate(pairwise(books)) if not book or book != before]

    def on_click(self, event: Click) -> None:
        """A click on « or » shows the lessons beyond it."""
        if (offset := event.get_content_offset(self)) and offset.x >= _NAME_WIDTH - _MARGIN * (offset.y == 0):
            cell, columns = self._in_sight(self.scrollable_content_region.width)
            column = columns.start + (offset.x - _NAME_WIDTH) // cell
            if column not in columns:
                column = columns.start - len(columns) if column < columns.start else columns.stop + len(columns) - 1
            self.action_slide(column - self.column)

    def header(self, width: int) -> Content:
        cell, columns = self._in_sight(width)
        titles = (f" {n + 1} {self.lessons[n].label}" if cell > 9 else f" {n + 1}" for n in columns)
        more = "»" if columns.stop < len(self.lessons) else ""
        corner = fit("  Student", _NAME_WIDTH - 1) + ("«" if columns.start else " ")
        return corner + Content("").join(fit(title, cell) for title in titles) + more

    def row(self, index: int, width: int) -> Content:
        student, (cell, columns) = self.items[index], self._in_sight(width)
        left = " (left)" * student.has_left
        name = fit(f"{'>' if index == self.cursor else ' '} {student.name}", _NAME_WIDTH - len(left)) + left
        parts = [name.stylize(self.look("listing--row")) if index == self.cursor else name]
        for column in columns:
            progress = self.progress(student, self.lessons[column])
            sign, words, style = STATE_LOOKS[progress.state]
            text = f"{sign}{progress.attempts or ''}{'?' if self.lessons[column].id in student.flagged else ''}"
            if cell >= _WORDS_FROM and progress.state is not State.NEW:
                text = f"{text:<4}{words}"
            if (index, column) == (self.cursor, self.column):
                parts.append(fit(f"[{text:<{cell - 2}}]", cell).stylize(self.look("listing--cursor")))
            else:
                parts.append(fit(plain(f" {text}", style), cell))
        return Content("").join(parts)

    def _in_sight(self, width: int) -> tuple[int, range]:
        room = max(width - _NAME_WIDTH - 1, _NARROWEST)
        cell = max(_NARROWEST, min(room // max(len(self.lessons), 1), _WIDEST))
        count = room // cell
        self._first = max(min(self._first, self.column, max(len(self.lessons) - count, 0)), self.column - count + 1)
        return cell, range(self._first, min(self._first + count, len(self.lessons)))


class GridTab(Tab):
    BINDINGS: ClassVar[Keys] = [
        Binding("enter", "open", "Attempts"),
        Binding("i", "insights", "Lesson insights"),
        Binding("t", "term", "Term"),
        Binding("c", "choose_class", "Class"),
    ]
    NEEDS_AN_ITEM: ClassVar[set[str]] = {"open", "insights", "term"}

    def content(self) -> ComposeResult:
        self._grid = GridView()
        self._groups: list[SchoolClass] = []
        yield self._grid
        yield Static(id="cell", classes="note")
        yield Static(id="legend", classes="note")

    def fill(self) -> None:
        self._groups = self.desk.classes.all()
        group = next((g for g in self._groups if g.id == self.desk.class_id), next(iter(self._groups), None))
        if group is None:
            self._grid.empty = "There is no class yet. Press 4 to add students, then 3 to add a lesson."
        else:
            self.desk.class_id = group.id
            advice = "has no lesson yet. Press 3 to add or assign one" if group.size else "is empty. Press 4 to fill it"
            self._grid.empty = f"{group.name} {advice}."
            self._grid.border_title = plain(class_label(group))
            self._grid.show_grid(self.desk.review.grid(group.id), self.desk.review.progress)
        self.write("#legend", _legend(self._grid.lessons))
        self.on_listing_moved()

    def on_listing_moved(self) -> None:
        text = ""
        if student := self._grid.current:
            lesson = self._grid.lessons[self._grid.column]
            progress = self._grid.progress(student, lesson)
            state = f"{STATE_LOOKS[progress.state][1].lower()}, {counted(progress.attempts, 'attempt')}"
            text = f"{student.name}: {state}, at {lesson.label}"
        self.write("#cell", fit(text, self.app.size.width - 2))

    @flow
    async def action_open(self) -> None:
        if student := self._grid.current:
            await self.ask(AttemptsScreen(self.desk, student.id, student.name, self._grid.lessons[self._grid.column]))

    @flow
    async def action_insights(self) -> None:
        lesson = self._grid.lessons[self._grid.column]
        await self.ask(views_of(lesson.kind).insights(self.desk, lesson, self.desk.class_id))

    @flow
    async def action_term(self) -> None:
        from appliance.reports.term import this_term
        from tui.teacher.term import TermScreen

        group = next(group for group in self._groups if group.id == self.desk.class_id)
        term = await self.wait_for("Reading the term's work", lambda: self.desk.use(this_term, group.id))
        await self.ask(TermScreen(self.desk, group.id, group.label, term))

    @flow
    async def action_choose_class(self) -> None:
        if groups := self._groups:
            start = [group.id for group in groups].index(self.desk.class_id)
            if (index := await self.ask(Pick("Which class?", list(map(class_label, groups)), start))) is not None:
                self.desk.class_id = groups[index].id


def _legend(lessons: list[Lesson]) -> Content:
    kinds = {kind_named(lesson.kind) for lesson in lessons}
    hidden = {State.LOCKED, State.NEW}
    if all(kind.box_judges for kind in kinds):
        hidden.add(State.HANDED_IN)
    if not any(kind.may_wait for kind in kinds):
        hidden.add(State.WAITING)
    looks = (look for state, look in STATE_LOOKS.items() if state not in hidden)
    signs = [plain(f"{sign} {words.lower()}", style) for sign, words, style in looks]
    return Content("  ").join([*signs, plain("? needs you"), plain("r2: 2 tries", "$quiet")])


def class_label(group: SchoolClass) -> str:
    return f"{group.label}, {counted(group.size, 'student')}"
