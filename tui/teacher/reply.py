"""A teacher's side of the thread."""

from textual.content import Content

from appliance.classroom.people.unfinished import Place
from appliance.classroom.teacher_desk import TeacherDesk
from tui.messages import ThreadPage, show_thread


def teachers_thread(desk: TeacherDesk, student_id: int, lesson_id: int, last: int = 0) -> Content:
    """All of it, or that many of its last entries."""
    review = desk.review
    thread, attempts = review.thread(student_id, lesson_id), review.attempts(student_id, lesson_id)
    return show_thread(thread[-last:], attempts, review.name(student_id), "Not read yet")


class Reply(ThreadPage):
    def __init__(self, desk: TeacherDesk, student_id: int, lesson_id: int, attempt_id: int | None, place: str) -> None:
        kept = Place(f"message {student_id} {lesson_id}", f"your message at {place}", student_id)
        super().__init__(f"{place} › Messages", "The student sees this at once, at the top of the lesson.", kept)
        self._desk, self._work, self._attempt_id = desk, (student_id, lesson_id), attempt_id

    def read(self) -> Content:
        return teachers_thread(self._desk, *self._work)

    def send(self, text: str) -> None:
        self._desk.review.reply(*self._work, text, self._attempt_id)
