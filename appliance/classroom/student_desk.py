"""All that a signed-in student can see and do. No method takes a student, so none can reach another's work."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from appliance.classroom.kind import kind_named
from appliance.classroom.lessons.library import Library
from appliance.classroom.lessons.listing import select_lessons
from appliance.classroom.names import clean_note
from appliance.classroom.people.displays import Display, read_display, write_display
from appliance.classroom.people.unfinished import Unfinished
from appliance.classroom.records import Attempt, Lesson, Reason, Version
from appliance.classroom.work.attempts import history
from appliance.classroom.work.drafts import merge_drafts, read_draft
from appliance.classroom.work.flags import raise_flag
from appliance.classroom.work.messages import Message, add_message, note_as_read, thread, unread_counts
from appliance.classroom.work.notes import read_notes, write_notes
from appliance.classroom.work.progress import add_attempt, progress_of
from appliance.classroom.work.proofreading import Notes, shown_notes
from appliance.classroom.work.results import Result, State
from appliance.errors import PrecisError
from appliance.store.database import Store
from appliance.text.terminal import printable

MAX_MESSAGES = 100  # of a student's, at one lesson
MAX_ATTEMPTS = 100  # at one lesson
MAX_WAITING = 3  # at one lesson


@dataclass(frozen=True)
class Assignment:
    lesson: Lesson
    progress: Result
    asked: bool  # a request for help is waiting
    unread: int  # teachers' messages and marks


class StudentDesk:
    def __init__(self, store: Store, student_id: int, name: str, pin_hash: str) -> None:
        self._store = store
        self._id = student_id
        self._pin_hash: str | None = pin_hash
        self._opened: set[int] = set()  # lessons
        self.name, self.account = name, f"student {student_id}"
        self.unfinished = Unfinished(store, student_id=student_id)

    def close(self) -> None:
        self._pin_hash = None
        self._opened.clear()

    @property
    def is_open(self) -> bool:
        """False after signing out, and once a teacher archives or erases the student or resets their PIN."""
        sql = "SELECT 1 FROM students WHERE id = ? AND secret_hash = ? AND NOT archived"
        return self._store.row(sql, self._id, self._pin_hash) is not None

    @property
    def may_paste(self) -> bool:
        return bool(self._store.value("SELECT may_paste FROM students WHERE id = ?", self._id))

    @property
    def display(self) -> Display:
        return read_display(self._store, "student_id", self._id)

    @display.setter
    def display(self, display: Display) -> None:
        write_display(self._store, "student_id", self._id, display)

    def assignments(self) -> list[Assignment]:
        if not self.is_open:
            raise PrecisError("You have been signed out. Sign in again.")
        lessons = select_lessons(
            self._store,
            """NOT archived AND id IN (
                   SELECT lesson_id FROM assignments JOIN enrolments USING (class_id) JOIN classes ON id = class_id
                   WHERE student_id = ? AND assignments.active AND enrolments.active AND NOT archived)""",
            self._id,
        )
        started, unread = progress_of(self._store, self._id), unread_counts(self._store, self._id)
        sql = "SELECT lesson_id FROM flags WHERE student_id = ? AND reason = 'help' AND NOT done"
        asked = {row[0] for row in self._store.rows(sql, self._id)}
        assignments: list[Assignment] = []
        held_back = None  # the book whose last section is unfinished
        locked: set[str] = set()
        for lesson in lessons:
            book = lesson.box, lesson.book
            is_locked = book == held_back or lesson.part_of in locked
            progress = started.get(lesson.id, Result(State.LOCKED if is_locked else State.NEW))
            if progress.state is State.LOCKED:
                locked.add(lesson.uid)
            if not lesson.part_of:  # a quick check neither holds a book back nor opens it
                held_back = book if lesson.book and not progress.state.opens_next else None
            assignments.append(Assignment(lesson, progress, lesson.id in asked, unread.get(lesson.id, 0)))
        return assignments

    def assignment(self, lesson_id: int) -> Assignment:
        for assignment in self.assignments():
            if assignment.lesson.id == lesson_id:
                if assignment.progress.state is State.LOCKED:
                    raise PrecisError("This lesson opens when you finish the one before it.")
                return assignment
        raise PrecisError("This lesson is not assigned to you. Ask your teacher.")

    def version(self, lesson_id: int, version_id: int | None = None) -> Version:
        """The lesson as it is, or as it was for one of this student's attempts."""
        current = self.assignment(lesson_id).lesson.version_id
        if version_id not in (None, current) and version_id not in {a.version_id for a in self.attempts(lesson_id)}:
            raise PrecisError("You have not worked on that version of the lesson.")
        return Library(self._store).version(version_id or current)

    def attempts(self, lesson_id: int) -> list[Attempt]:
        self.assignment(lesson_id)
        return history(self._store, self._id, lesson_id)

    def draft(self, lesson_id: int) -> str:
        if not (lesson_id in self._opened and self.is_open):  # an open lesson asks every second
            self.assignment(lesson_id)
            self._opened.add(lesson_id)
        return read_draft(self._store, self._id, lesson_id)

    def most_characters(self, lesson_id: int) -> int:
        return kind_named(self._store.value("SELECT kind FROM lessons WHERE id = ?", lesson_id)).most_characters

    def may_bring_text(self, lesson_id: int) -> bool:
        """By pasting, or from a file."""
        settings = self.version(lesson_id).settings
        return self.may_paste or kind_named(settings.kind).may_paste(settings)

    def save_draft(self, lesson_id: int, text: str, base: str | None = None) -> str:
        """Returns what is stored. That includes what another seat has written since the draft was `base`."""
        if len(text) > (most := self.most_characters(lesson_id)):
            raise PrecisError(f"That is {len(text):,} characters long. Shorten it to {most:,}.")
        text = printable(text)
        with self._store.transaction():
            if self._may_finish(lesson_id):
                text = text if base is None else merge_drafts(base, read_draft(self._store, self._id, lesson_id), text)
                self._store.run("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?)", self._id, lesson_id, text)
                sql = "INSERT OR IGNORE INTO progress VALUES (?, ?, 'writing', 0, 0, NULL, NULL, 0)"
                self._store.run(sql, self._id, lesson_id)
        return text

    def submit(self, lesson_id: int, text: str) -> int:
        """Save an attempt and queue it. When this returns, it is on the disk."""
        with self._store.transaction():
            version_id = self.assignment(lesson_id).lesson.version_id
            _check_submission(printable(text), version_id, self.attempts(lesson_id))
            self.save_draft(lesson_id, text)
            return add_attempt(self._store, self._id, lesson_id, version_id, printable(text))

    def notes(self, lesson_id: int) -> Any:
        """In the record that the lesson's kind has for them."""
        self.assignment(lesson_id)
        return read_notes(self._store, self._id, lesson_id)

    def change_notes(self, lesson_id: int, change: Callable[[Any], object]) -> None:
        """The change is made to the notes as stored, so that two seats do not undo each other's."""
        with self._store.transaction():
            if self._may_finish(lesson_id):
                write_notes(self._store, self._id, lesson_id, change(read_notes(self._store, self._id, lesson_id)))

    def proofreading(self, attempt: Attempt) -> Notes:
        """Empty until it has been proofread, and if a teacher has turned the notes off."""
        return shown_notes(self._store, self._id, attempt) if self.is_open else ()

    def thread(self, lesson_id: int) -> list[Message]:
        self.assignment(lesson_id)
        return thread(self._store, self._id, lesson_id)

    def note_as_read(self, lesson_id: int, shown: Sequence[Message]) -> None:
        with self._store.transaction():
            self.assignment(lesson_id)
            note_as_read(self._store, self._id, lesson_id, shown)

    def ask_for_help(self, lesson_id: int, note: str = "") -> None:
        """Join the teacher's list. A note also goes into the thread."""
        with self._store.transaction():
            latest = next((attempt.id for attempt in reversed(self.attempts(lesson_id))), None)
            self._ask(Reason.HELP, lesson_id, latest, note)

    def ask_for_recheck(self, attempt: Attempt, note: str) -> None:
        """Stand by something that the box has queried, for a teacher to decide."""
        with self._store.transaction():
            if attempt.id not in {own.id for own in self.attempts(attempt.lesson_id)}:
                raise PrecisError("That is not your work.")
            self._ask(Reason.RECHECK, attempt.lesson_id, attempt.id, note)

    def _ask(self, reason: Reason, lesson_id: int, attempt_id: int | None, note: str) -> None:
        if note := clean_note(note):
            if sum(not message.teacher for message in self.thread(lesson_id)) >= MAX_MESSAGES:
                raise PrecisError(f"You have sent {MAX_MESSAGES} messages about this lesson. Talk to your teacher.")
            add_message(self._store, self._id, lesson_id, "", note, attempt_id)
        raise_flag(self._store, reason, self._id, lesson_id, attempt_id, note)

    def place_in_queue(self, attempt_id: int) -> int:
        """From 1; 0 once it is scored."""
        sql = "SELECT count(*) FROM queue WHERE id <= (SELECT id FROM queue WHERE attempt_id = ?)"
        return int(self._store.value(sql, attempt_id))

    def _may_finish(self, lesson_id: int) -> bool:
        """A new PIN or a withdrawn lesson must not cost them their last words. False if they have been erased."""
        if lesson_id not in self._opened:
            self.assignment(lesson_id)
            self._opened.add(lesson_id)
        return self._store.row("SELECT 1 FROM students WHERE id = ?", self._id) is not None


def _check_submission(text: str, version_id: int, earlier: list[Attempt]) -> None:
    if not text.strip():
        raise PrecisError("There is nothing to hand in yet. Write something first.")
    if earlier and (earlier[-1].text.split(), earlier[-1].version_id) == (text.split(), version_id):
        raise PrecisError("You have already handed this in. Change something first.")
    if sum(attempt.waiting for attempt in earlier) >= MAX_WAITING:
        raise PrecisError("Your last tries are still waiting for feedback. Your draft is saved; try again soon.")
    if len(earlier) >= MAX_ATTEMPTS:
        raise PrecisError(f"You have made {MAX_ATTEMPTS} tries, the most for one lesson. Ask your teacher to look.")
