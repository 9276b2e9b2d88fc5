"""What writing any kind of assignment involves: a draft that saves itself, handing in, and asking for help."""

from typing import ClassVar

from textual.binding import Binding
from textual.content import Content
from textual.timer import Timer

from appliance.classroom.records import Attempt
from appliance.classroom.student_desk import StudentDesk
from appliance.errors import PrecisError
from tui.dialogs import Discard, Form
from tui.page import Keys, Page, flow
from tui.widgets.editor import Editor
from tui.widgets.fields import line

SAVE_SECONDS = 2.0


class WorkPage(Page):
    BINDINGS: ClassVar[Keys] = [
        Binding("ctrl+d", "submit", "Hand in"),
        Binding("ctrl+s", "keep", show=False),
        Binding("ctrl+k,f4", "ask_teacher", "Ask teacher"),
        Binding("escape", "leave", "Back"),
    ]
    AUTO_FOCUS = "Editor"

    def __init__(self, desk: StudentDesk, lesson_id: int, placeholder: str = "") -> None:
        super().__init__()
        self.desk, self.lesson_id = desk, lesson_id
        self.assignment = desk.assignment(lesson_id)
        self.attempts: list[Attempt] = []
        self.place = self.assignment.lesson.title
        self._saved = desk.draft(lesson_id)
        self._save_timer: Timer | None = None
        self._shown: object = None
        limit = desk.most_characters(lesson_id)
        self.editor = Editor(self._saved, limit=limit, may_paste=self._may_paste, placeholder=placeholder)

    def on_mount(self) -> None:
        self.editor.move_cursor(self.editor.document.end)

    def reload(self) -> None:
        work = self.desk.assignment(self.lesson_id), self.desk.attempts(self.lesson_id)
        if work != self._shown:  # most changes to the store are other students' drafts
            self._shown = self.assignment, self.attempts = work
            self.place = self.assignment.lesson.title
            self.show_work()
            self._show_status()

    def show_work(self) -> None:
        """Show `assignment` and `attempts`, which have changed."""

    def status(self) -> Content:
        """What stands under the editor, such as a word count."""
        return Content()

    def on_text_area_changed(self) -> None:
        self._save_timer = self._save_timer or self.set_timer(SAVE_SECONDS, self.save)
        self._show_status()

    def save(self) -> None:
        self._save_timer = None
        if (text := self.editor.text) != self._saved:
            try:
                self.desk.save_draft(self.lesson_id, text)
                self._saved = text
            except PrecisError as error:
                self.seat.tell(f"Your draft is not saved. {error}")
            self._show_status()

    @flow
    async def action_leave(self) -> None:
        self.save()
        if self.editor.text == self._saved or await self.ask(Discard("Your latest writing could not be saved.")):
            self.action_back()

    def action_keep(self) -> None:
        self.save()
        if self.editor.text == self._saved:
            self.seat.tell("Saved. When you are ready, press Hand in.")

    def action_submit(self) -> None:
        try:
            attempt_id = self.desk.submit(self.lesson_id, self.editor.text)
        except PrecisError as error:
            self.seat.tell(str(error))
            return
        self._saved = self.editor.text
        self.seat.await_feedback(attempt_id)
        self.app.clear_notifications()
        self.show_changes()
        self.handed_in()

    def handed_in(self) -> None:
        """Called once an attempt is saved."""

    @flow
    async def action_ask_teacher(self) -> None:
        self.save()
        note = line("What is hard?", "", "You can leave this empty.")
        intro = "Your teacher will see your draft and your attempts."

        def send() -> bool:
            self.desk.ask_for_help(self.lesson_id, note.value)
            return True

        if await self.ask(Form("Ask your teacher to look", [note], send, intro=intro, verb="Ask")):
            self.seat.tell("Your teacher has been asked. You can keep working.")

    def _may_paste(self) -> bool:
        try:
            return self.desk.may_bring_text(self.lesson_id)
        except PrecisError:  # the lesson has been withdrawn
            return self.desk.may_paste

    def _show_status(self) -> None:
        saved = " · saved" if self._saved and self.editor.text == self._saved else ""
        self.editor.border_subtitle = self.status() + saved
