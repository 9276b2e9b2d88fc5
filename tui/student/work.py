"""The frame around any kind of writing: the headline, the teacher's news, a draft that saves itself, and handing in."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.events import Key
from textual.timer import Timer
from textual.widgets import Static

from appliance.classroom.records import Attempt, Outcome
from appliance.classroom.student_desk import Assignment, StudentDesk
from appliance.classroom.work.results import State
from appliance.errors import PrecisError
from appliance.proofreading.note import Note
from tui.dialogs import Discard
from tui.look import counted, link, plain
from tui.page import DISPLAY, Keys, Page, flow
from tui.student.asking import AskTeacher, news
from tui.student.draft import Draft
from tui.student.headline import headline
from tui.student.proofreading import AllNotes, NotesPane
from tui.widgets.editor import Editor

SAVE_SECONDS = 2.0
_FROM_ELSEWHERE = "You also wrote on another computer. That writing is here now."


class WorkPage(Page):
    """Answers with the id of the lesson to open next, if the student goes on."""

    BINDINGS: ClassVar[Keys] = [
        Binding("ctrl+d", "submit", "Hand in"),
        Binding("ctrl+s", "keep", show=False),
        Binding("ctrl+e", "go_on", "Next lesson"),
        Binding("ctrl+r", "quick_check", "Quick checks"),
        Binding("ctrl+p", "notes", "Notes"),
        Binding("ctrl+k,f4", "ask_teacher", "Ask teacher"),
        DISPLAY,
        Binding("escape", "leave", "Back"),
    ]
    AUTO_FOCUS = "Editor"

    def __init__(self, desk: StudentDesk, lesson_id: int, placeholder: str = "") -> None:
        super().__init__()
        self.desk, self.lesson_id = desk, lesson_id
        self.assignment = desk.assignment(lesson_id)
        self.attempts: list[Attempt] = []
        self.place = self.assignment.lesson.title
        limit = desk.most_characters(lesson_id)
        self.editor = Editor(desk.draft(lesson_id), limit=limit, may_paste=self._may_paste, placeholder=placeholder)
        self._draft = Draft(desk, lesson_id, self.editor)
        self._notes = NotesPane(self.editor)
        self._save_timer: Timer | None = None
        self._has_failed = False
        self._shown: object = None
        self._next: int | None = None
        self._checks: list[Assignment] = []  # of this reading

    def banners(self) -> ComposeResult:
        yield from (Static(id="news"), Static(id="headline", classes="note"))

    def on_mount(self) -> None:
        self.mount(self._notes)
        self.editor.move_cursor(self.editor.document.end)

    def reload(self) -> None:
        if self._draft.follow():
            self.seat.tell(_FROM_ELSEWHERE)
        work = self.desk.assignment(self.lesson_id), self.desk.attempts(self.lesson_id)
        if work != self._shown:  # most changes to the store are other students' drafts
            self._shown = self.assignment, self.attempts = work
            self.place = self.assignment.lesson.title
            self._show_banners()
            self.show_work()
            self._show_status()
        self._show_notes()

    def show_work(self) -> None:
        """Show `assignment` and `attempts`, which have changed."""

    def status(self) -> Content:
        """What stands under the editor, such as a word count."""
        return Content()

    def handed_in(self) -> None:
        """Called once an attempt is saved. The focus should stay in the editor, as the student may type on."""

    def takes_key(self, key: str) -> bool:
        """Whether the screen has its own use for a key that is typed outside the editor."""
        return False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "quick_check":
            return bool(self._checks)
        if action == "notes":
            return bool(self._notes.first)
        return action != "go_on" or self._next is not None

    def on_key(self, event: Key) -> None:
        """A student who starts typing while reading means to write."""
        is_typing = event.is_printable or event.key in ("backspace", "enter")
        if is_typing and self.focused is not self.editor and not self.takes_key(event.key):
            event.stop()
            self.set_focus(self.editor)
            if event.key == "backspace":
                self.editor.action_delete_left()
            elif event.key != "enter":
                self.editor.insert(event.character or "")

    def on_text_area_changed(self) -> None:
        self._save_soon()
        self._notes.follow()
        self._show_status()

    def unsaved(self) -> Callable[[], object] | None:
        return self._draft.unsaved()

    def save(self) -> bool:
        """Whether the draft is on the disk. If it is not, this goes on trying."""
        try:
            if self._draft.save():
                self.seat.tell(_FROM_ELSEWHERE)
            if self._has_failed:
                self.app.clear_notifications()
            self._has_failed = False
        except PrecisError:  # the teachers' screens say why
            if not self._has_failed:
                self.seat.tell("Your writing is not saved yet. Keep this open, and tell your teacher.")
            self._has_failed = True
            self._save_soon()
        self._show_status()
        return self._draft.is_saved

    def action_keep(self) -> None:
        self._has_failed = False  # so that a failure is told again
        if self.save():
            self.seat.tell("Saved. When you are ready, press Hand in.")

    def action_submit(self) -> None:
        try:
            attempt_id = self._draft.hand_in()
        except PrecisError as error:
            self._has_failed = False
            if self.save():
                self.seat.tell(str(error))
            return
        if attempt_id is None:
            self.seat.tell(f"{_FROM_ELSEWHERE} Read it, and press Hand in again.")
            return
        self.seat.await_feedback(attempt_id)
        self.app.clear_notifications()
        self.set_focus(self.editor)
        self.show_changes()
        self.handed_in()

    @flow
    async def action_leave(self, to: int | None = None) -> None:
        if (self.save() or await self.ask(Discard("Your latest writing could not be saved."))) and self.is_active:
            self.dismiss(to)

    def action_quick_check(self) -> None:
        self.action_leave(min(self._checks, key=lambda check: check.progress.state.opens_next).lesson.id)

    def action_go_on(self) -> None:
        self.action_leave(self._next)

    @flow
    async def action_ask_teacher(self) -> None:
        self.save()
        if await self.ask(AskTeacher(self.desk, self.lesson_id, self.place)):
            self.seat.tell("Your teacher has been asked. You can keep working.")

    @flow
    async def action_notes(self) -> None:
        if note := await self.ask(AllNotes(self.editor.text, self._notes.standing())):
            self._go_to(note)

    def action_slip(self, place: int) -> None:
        for note in self._notes.first[place : place + 1]:
            self._go_to(note)

    def _go_to(self, note: Note) -> None:
        self.set_focus(self.editor)
        self.editor.go_to(note.end)

    def _show_notes(self) -> None:
        """They follow the feedback on meaning, so a try that has none gets no notes."""
        latest = self.attempts[-1] if self.attempts else None
        if latest and latest.analysis and latest.outcome is not Outcome.REJECTED:
            self._notes.show(latest.text, self.desk.proofreading(latest))
        else:
            self._notes.show("", ())

    def _show_banners(self) -> None:
        thread = self.desk.thread(self.lesson_id) if self.assignment.unread else []
        self.write("#news", news(thread, self.attempts, self.app.size.width))
        assignments = self.desk.assignments()
        self._checks = [each for each in assignments if each.lesson.part_of == self.assignment.lesson.uid]
        self._next = self._next_lesson(assignments) if self.assignment.progress.state.opens_next else None
        offer = Content() if self._next is None else plain(" ") + link("Next lesson", "go_on")
        if not self.attempts and (to_do := sum(not check.progress.state.opens_next for check in self._checks)):
            offer = link(f"{counted(to_do, 'quick check')} to answer as you read", "quick_check")
        self.write("#headline", headline(self.assignment, self.attempts) + offer)
        self.refresh_bindings()

    def _next_lesson(self, assignments: list[Assignment]) -> int | None:
        """After a quick check come the others of its reading, and then that reading."""
        after = [each.lesson.id for each in assignments].index(self.lesson_id) + 1
        in_turn = assignments[after:] + assignments[:after]
        if reading := self.assignment.lesson.part_of:
            in_turn.sort(key=lambda each: reading not in (each.lesson.uid, each.lesson.part_of))
        to_do = (each for each in in_turn if not each.progress.state.opens_next)
        return next((each.lesson.id for each in to_do if each.progress.state is not State.LOCKED), None)

    def _save_soon(self) -> None:
        def save() -> None:
            self._save_timer = None
            self.save()

        self._save_timer = self._save_timer or self.set_timer(SAVE_SECONDS, save)

    def _may_paste(self) -> bool:
        try:
            return self.desk.may_bring_text(self.lesson_id)
        except PrecisError:  # the lesson has been withdrawn
            return self.desk.may_paste

    def _show_status(self) -> None:
        if self._has_failed and not self._draft.is_saved:
            self.editor.border_subtitle = plain("NOT saved", "bold $bad")
        else:
            self.editor.border_subtitle = self.status() + " · saved" * bool(self._draft.is_saved and self.editor.text)
