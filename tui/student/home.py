"""A student's lessons, and how far they have come."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from appliance.classroom.student_desk import Assignment, StudentDesk
from appliance.classroom.work.results import State
from tui.kinds import views_of
from tui.look import STATE_LOOKS, counted, lines, plain
from tui.page import Keys, Page, flow
from tui.widgets.listing import Cells, Column, Listing

_BAR = 30
_OWN_WORDS = {State.STUCK: "Revising", State.MOVED_ON: "Done for now"}  # nobody is told that they are stuck


class Home(Page):
    BINDINGS: ClassVar[Keys] = [Binding("enter", "open", "Open"), Binding("escape", "app.sign_out", "Sign out")]
    place = "Your lessons"

    def __init__(self, desk: StudentDesk) -> None:
        super().__init__()
        self._desk = desk
        self._listing = Listing[Assignment](
            [Column("Lesson"), Column("Progress", 13), Column("Attempts", 8), Column("", 15)],
            _cells,
            empty="You have no lessons yet. They appear here as soon as your teacher assigns one.",
            key=lambda assignment: assignment.lesson.id,
            one_click=True,
        )

    def body(self) -> ComposeResult:
        yield Static(id="progress", classes="note")
        yield self._listing

    def reload(self) -> None:
        # Locked sections go last, or a book's eighty would hide the essay that was set after it.
        assignments = sorted(self._desk.assignments(), key=lambda each: each.progress.state is State.LOCKED)
        first_look = not self._listing.items
        done = [assignment.progress.state.opens_next for assignment in assignments]
        self._listing.show(assignments)
        if first_look and False in done:
            self._listing.go_to(done.index(False))
        filled = max(_BAR * sum(done) // max(len(done), 1), any(done))  # the first of eighty shows too
        bar = plain("█" * filled, "$good") + plain("░" * (_BAR - filled), "$line")
        count = f"  {sum(done)} of {counted(len(done), 'lesson')} done"
        self.write("#progress", lines("", bar + count, "") if done else "")

    @flow
    async def action_open(self) -> None:
        if chosen := self._listing.current:
            if chosen.progress.state is State.LOCKED:
                self.seat.tell("This section opens when you finish the one before it.")
            else:
                await self.ask(views_of(chosen.lesson.kind).work(self._desk, chosen.lesson.id))


def _cells(assignment: Assignment) -> Cells:
    lesson, state = assignment.lesson, assignment.progress.state
    _, words, style = STATE_LOOKS[state]
    title = plain(lesson.label) + plain(f"  {lesson.book}", "$quiet")
    news = "Help requested" if assignment.asked else "Teacher's note" if assignment.unread else ""
    progress = plain(_OWN_WORDS[state], "$care") if state in _OWN_WORDS else plain(words, style)
    return title, progress, str(assignment.progress.attempts or ""), plain(news, "$focus")
