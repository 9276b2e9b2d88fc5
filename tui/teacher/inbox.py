"""Everything that waits for a teacher, in one list."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding

from appliance.classroom.records import Reason
from appliance.classroom.work.flags import Flag
from tui.dialogs import Notice
from tui.look import lines, plain
from tui.page import Keys, flow
from tui.teacher.attempts import REASONS, AttemptsScreen
from tui.teacher.tabs import Tab
from tui.widgets.listing import Column, Listing


class InboxTab(Tab):
    BINDINGS: ClassVar[Keys] = [Binding("enter", "open", "Open"), Binding("d", "done", "Done with it")]
    NEEDS_AN_ITEM: ClassVar[set[str]] = {"open", "done"}

    def content(self) -> ComposeResult:
        self._listing = Listing[Flag](
            [Column("Why", 13), Column("Student"), Column("Lesson"), Column("Note")],
            lambda flag: (plain(*REASONS[flag.reason]), flag.student, flag.lesson, flag.note),
            empty="Nobody is waiting. Requests for help, flagged language and stuck students appear here.",
            key=lambda flag: flag.id,
        )
        yield self._listing

    def fill(self) -> None:
        self._listing.show(self.desk.review.flags())

    @flow
    async def action_open(self) -> None:
        if (flag := self._listing.current) and flag.student_id and flag.lesson_id:
            lesson = self.desk.library.lesson(flag.lesson_id)
            # A student who needs help needs it with their latest work, whichever attempt they asked at.
            start = None if flag.reason in (Reason.HELP, Reason.STUCK) else flag.attempt_id
            await self.ask(AttemptsScreen(self.desk, flag.student_id, flag.student, lesson, start))
        elif flag:
            facts = filter(None, (flag.student, flag.lesson, flag.note))
            await self.ask(Notice(REASONS[flag.reason][0], lines(*facts)))

    @flow
    async def action_done(self) -> None:
        if flag := self._listing.current:
            self.desk.review.dismiss(flag.id)
