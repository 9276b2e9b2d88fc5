"""A student's lessons, and how far they have come."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from appliance.classroom.student_desk import Assignment, StudentDesk
from appliance.classroom.work.results import State
from tui.kinds import views_of
from tui.look import STATE_LOOKS, counted, lines, plain
from tui.page import DISPLAY, Keys, Page, flow
from tui.widgets.listing import Cells, Column, Listing

_BAR = 30
_NEW_MESSAGE = plain("New message", "bold $care")
_OWN_WORDS = {  # nobody is told that they are stuck
    State.REVISING: ("Try again", "$care"),
    State.STUCK: ("Try again", "$care"),
    State.MOVED_ON: ("Done for now", "$care"),
    State.WAITING: ("Handed in", "$good"),
}


class Home(Page):
    BINDINGS: ClassVar[Keys] = [
        Binding("enter", "open", "Open"),
        DISPLAY,
        Binding("escape", "app.sign_out", "Sign out"),
    ]
    place = "Your lessons"

    def __init__(self, desk: StudentDesk) -> None:
        super().__init__()
        self._desk = desk
        self._listing = Listing[Assignment](
            [Column("Lesson"), Column("Progress", 13), Column("Tries", 5), Column("", 13)],
            _cells,
            empty="You have no lessons yet. They appear here as soon as your teacher gives you one.",
            key=lambda assignment: assignment.lesson.id,
            one_click=True,
        )

    def on_resize(self) -> None:
        self.call_later(self.show_changes)

    def body(self) -> ComposeResult:
        yield Static(id="progress", classes="note")
        yield self._listing

    def reload(self) -> None:
        # Locked sections go last, or a book's eighty would hide the essay that was set after it.
        assignments = sorted(self._desk.assignments(), key=lambda each: each.progress.state is State.LOCKED)
        first_look = not self._listing.items
        done = [assignment.progress.state.opens_next for assignment in assignments]
        self._listing.row_height = 2 if self.has_class("roomy") else 1
        self._listing.show(assignments)
        if first_look and False in done:
            self._listing.go_to(done.index(False))
        filled = max(_BAR * sum(done) // max(len(done), 1), any(done))  # the first of eighty shows too
        bar = plain("█" * filled, "$good") + plain("░" * (_BAR - filled), "$line")
        count = f"  {sum(done)} of {counted(len(done), 'lesson')} done"
        self.write("#progress", lines("", bar + count, "") if done else "")

    @flow
    async def action_open(self) -> None:
        chosen = self._listing.current
        if chosen and chosen.progress.state is State.LOCKED:
            self.seat.tell("This lesson opens when you finish the one before it.")
            return
        while chosen:
            following = await self.ask(views_of(chosen.lesson.kind).work(self._desk, chosen.lesson.id))
            chosen = self._desk.assignment(following) if following else None


def _cells(assignment: Assignment) -> Cells:
    lesson, state = assignment.lesson, assignment.progress.state
    _, words, style = STATE_LOOKS[state]
    title = plain(lesson.label) + plain(f"  {lesson.book}", "$quiet")
    news = plain("Asked teacher" * assignment.asked, "$quiet")
    progress = plain(*_OWN_WORDS.get(state, (words, style)))
    return title, progress, str(assignment.progress.attempts or ""), _NEW_MESSAGE if assignment.unread else news
