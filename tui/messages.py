"""The thread between a student and the teachers at one lesson. Both read it and write in it here."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from appliance.classroom.box import describe_time
from appliance.classroom.names import MAX_NOTE
from appliance.classroom.people.unfinished import Place
from appliance.classroom.records import Act, Attempt
from appliance.classroom.work.messages import Message
from tui.dialogs import Discard
from tui.look import lines, plain
from tui.page import Keys, Page, flow
from tui.unfinished import KeptFields
from tui.widgets.editor import Editor
from tui.widgets.fields import Field
from tui.widgets.text_pane import text_pane

_ACTS = {
    Act.PASS: "I have passed try {}.",
    Act.SEND_BACK: "I have read try {}. Please try again.",
    Act.GRADE: "I have marked try {}.",
    Act.CLEAR: "I have taken back my mark on try {}.",
    Act.RELEASE: "Try {} will count after all.",
    Act.ACCEPT: "I have checked your sentence in try {}. It is right.",
    Act.UNACCEPT: "I have looked again at your sentence in try {}. Please check it against the lesson.",
}


def words_of(message: Message, attempts: Sequence[Attempt]) -> str:
    number = next((attempt.number for attempt in attempts if attempt.id == message.attempt_id), "")
    return _ACTS[message.act].format(number) if message.act else message.text


def show_thread(thread: Sequence[Message], attempts: Sequence[Attempt], student: str, unread: str) -> Content:
    """`student` is what the reader calls the student, and `unread` stands by what the student has not read."""
    return Content("\n\n").join(
        lines(
            plain(message.teacher or student, "bold $focus" if message.teacher else "bold")
            + plain(f"  {describe_time(message.time)}" * bool(message.time), "$quiet")
            + plain(f"  {unread}" * message.unread, "bold $care"),
            words_of(message, attempts),
        )
        for message in thread
    )


class ThreadPage(Page):
    """Answers True once a message is sent."""

    DEFAULT_CSS = "ThreadPage > Editor.pane, ThreadPage > Editor.pane:focus { max-height: 7; }"
    BINDINGS: ClassVar[Keys] = [Binding("ctrl+d,ctrl+s", "send", "Send"), Binding("escape", "leave", "Back")]
    AUTO_FOCUS = "Editor"

    def __init__(self, place: str, placeholder: str, kept: Place) -> None:
        super().__init__()
        self.place = place
        self._pane, self._shown = text_pane("Messages", id="thread"), Content()
        self._editor = Editor(limit=MAX_NOTE, placeholder=placeholder)
        self._editor.border_title = "Your message"
        self._kept = KeptFields(kept, [Field("", self._editor)])

    def read(self) -> Content:
        raise NotImplementedError

    def send(self, text: str) -> None:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield from (self._pane, self._editor)

    def on_mount(self) -> None:
        self._kept.restore(self.seat)

    def unsaved(self) -> Callable[[], object] | None:
        return self._kept.unsaved(self.seat)

    def reload(self) -> None:
        thread = self.read() or plain("There are no messages about this lesson yet.", "$quiet")
        if not thread.is_same(self._shown):
            self._shown = thread
            self.write("#thread", thread)
            self._pane.scroll_end(animate=False)

    @flow
    async def action_send(self) -> None:
        self.send(self._editor.text)
        self.dismiss(True)

    @flow
    async def action_leave(self) -> None:
        if not self._editor.text.strip() or await self.ask(Discard("You have not sent your message.")):
            self.action_back()
