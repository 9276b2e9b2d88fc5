"""A student's side of the thread."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from textual.content import Content

from appliance.classroom.people.unfinished import Place
from appliance.classroom.records import Attempt
from appliance.classroom.student_desk import StudentDesk
from appliance.classroom.work.messages import Message
from appliance.errors import PrecisError
from tui.look import link, plain
from tui.messages import ThreadPage, show_thread, words_of

_AROUND_THE_NEWS = 55  # cells, for the teacher's name and the link


def news(thread: Sequence[Message], attempts: Sequence[Attempt], width: int) -> Content:
    """As much of what the student has not read as fits in two lines."""
    if not (unread := [message for message in thread if message.unread]):
        return Content()
    words = plain(" ".join(" ".join(words_of(message, attempts) for message in unread).split()))
    told = plain(f"New from {unread[-1].teacher}: ", "bold") + words.truncate(
        max(2 * width - _AROUND_THE_NEWS, 1), ellipsis=True
    )
    return told + " " + link("Read and answer", "ask_teacher")


class AskTeacher(ThreadPage):
    def __init__(self, desk: StudentDesk, lesson_id: int, title: str) -> None:
        placeholder = "What is hard? Write it here, or just press Send to ask for help."
        kept = Place(f"message {lesson_id}", f"your message to your teacher, in {title}")
        super().__init__(f"{title} › Ask teacher", placeholder, kept)
        self._desk, self._lesson_id = desk, lesson_id
        self._new: set[tuple[int, bool]] = set()  # they keep their sign while this page is open

    def read(self) -> Content:
        thread = self._desk.thread(self._lesson_id)
        with suppress(PrecisError):  # on a full disk it can still be read
            self._desk.note_as_read(self._lesson_id, thread)
        self._new |= {(message.id, bool(message.act)) for message in thread if message.unread}
        shown = [replace(message, unread=(message.id, bool(message.act)) in self._new) for message in thread]
        return show_thread(shown, self._desk.attempts(self._lesson_id), "You", "New")

    def send(self, text: str) -> None:
        self._desk.ask_for_help(self._lesson_id, text)
