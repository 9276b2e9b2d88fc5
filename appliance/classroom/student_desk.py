"""All that a signed-in student can see and do. No method takes a student, so none can reach another's work."""

from collections.abc import Callable
from dataclasses import dataclass

from appliance.classroom.box import Box
from appliance.classroom.kind import ESSAY
from appliance.classroom.lessons.library import Lesson, Library, Version, select_lessons
from appliance.classroom.names import clean_note
from appliance.classroom.work.attempts import Attempt, enqueue, history
from appliance.classroom.work.flags import Reason, raise_flag
from appliance.classroom.work.progress import Progress, State, refresh_progress
from appliance.errors import PrecisError
from appliance.essay.notes import Notes
from appliance.kinds.essay.drafts import MAX_ESSAY_CHARACTERS, Brief, read_notes, write_notes
from appliance.store.database import Store
from appliance.summary.assessment import MAX_SUMMARY_CHARACTERS
from appliance.text.terminal import printable

MAX_CHARACTERS = MAX_SUMMARY_CHARACTERS
MAX_ATTEMPTS = 100  # at one lesson
MAX_WAITING = 3  # at one lesson


@dataclass(frozen=True)
class Assignment:
    lesson: Lesson
    progress: Progress
    asked: bool  # a request for help is waiting
    has_comment: bool  # a teacher has commented on the latest attempt


class StudentDesk:
    def __init__(self, store: Store, student_id: int, name: str, pin_hash: str) -> None:
        self._store = store
        self._id = student_id
        self._pin_hash: str | None = pin_hash
        self.name = name

    def close(self) -> None:
        self._pin_hash = None

    @property
    def is_open(self) -> bool:
        """False after signing out, and once a teacher archives or erases the student or resets their PIN."""
        sql = "SELECT 1 FROM students WHERE id = ? AND secret_hash = ? AND NOT archived"
        return self._store.row(sql, self._id, self._pin_hash) is not None

    @property
    def may_paste(self) -> bool:
        return bool(self._store.value("SELECT may_paste FROM students WHERE id = ?", self._id))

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
        rows = self._store.rows(
            "SELECT lesson_id, state, attempts, honest FROM progress WHERE student_id = ?", self._id
        )
        started = {lesson_id: Progress(State(state), *counts) for lesson_id, state, *counts in rows}
        asked = self._lesson_ids("flags WHERE student_id = ? AND reason = 'help' AND NOT done")
        commented = self._lesson_ids(
            """attempts JOIN progress USING (student_id, lesson_id) WHERE student_id = ? AND number = progress.attempts
               AND (SELECT comment FROM marks WHERE attempt_id = attempts.id ORDER BY number DESC) != ''"""
        )
        assignments: list[Assignment] = []
        latest: dict[str, Assignment] = {}  # by book
        for lesson in lessons:
            before = latest.get(lesson.book)
            locked = before and before.lesson.section < lesson.section and not before.progress.state.opens_next
            progress = started.get(lesson.id, Progress(State.LOCKED if locked else State.NEW))
            latest[lesson.book] = Assignment(lesson, progress, lesson.id in asked, lesson.id in commented)
            assignments.append(latest[lesson.book])
        return assignments

    def assignment(self, lesson_id: int) -> Assignment:
        for assignment in self.assignments():
            if assignment.lesson.id == lesson_id:
                if assignment.progress.state is State.LOCKED:
                    raise PrecisError("This section opens when you finish the one before it.")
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
        self.assignment(lesson_id)
        sql = "SELECT text FROM drafts WHERE (student_id, lesson_id) = (?, ?)"
        return self._store.value(sql, self._id, lesson_id) or ""

    def most_characters(self, lesson_id: int) -> int:
        kind = self._store.value("SELECT kind FROM lessons WHERE id = ?", lesson_id)
        return MAX_ESSAY_CHARACTERS if kind == ESSAY else MAX_CHARACTERS

    def may_bring_text(self, lesson_id: int) -> bool:
        """By pasting, or from a file."""
        version = self.version(lesson_id)
        return self.may_paste or (version.kind == ESSAY and Brief.of(version).may_paste)

    def save_draft(self, lesson_id: int, text: str) -> None:
        if len(text) > (most := self.most_characters(lesson_id)):
            raise PrecisError(f"That is {len(text):,} characters long. Shorten it to {most:,}.")
        with self._store.transaction():
            # A lesson that is withdrawn while they type must not cost them their last words.
            sql = "SELECT 1 FROM drafts WHERE (student_id, lesson_id) = (?, ?)"
            if not (self.is_open and self._store.row(sql, self._id, lesson_id)):
                self.assignment(lesson_id)
            self._store.run("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?)", self._id, lesson_id, printable(text))
            self._store.run("INSERT OR IGNORE INTO progress VALUES (?, ?, 'writing', 0, 0)", self._id, lesson_id)

    def submit(self, lesson_id: int, text: str) -> int:
        """Save an attempt and queue it. When this returns, it is on the disk."""
        with self._store.transaction():
            version_id = self.assignment(lesson_id).lesson.version_id
            _check_submission(printable(text), version_id, self.attempts(lesson_id))
            self.save_draft(lesson_id, text)
            return add_attempt(self._store, self._id, lesson_id, version_id, printable(text))

    def notes(self, lesson_id: int) -> Notes:
        self.assignment(lesson_id)
        return read_notes(self._store, self._id, lesson_id)

    def change_notes(self, lesson_id: int, change: Callable[[Notes], Notes]) -> None:
        """The change is made to the notes as stored, so that two seats do not undo each other's."""
        with self._store.transaction():
            write_notes(self._store, self._id, lesson_id, change(self.notes(lesson_id)))

    def ask_for_help(self, lesson_id: int, note: str = "") -> None:
        with self._store.transaction():
            latest = max((attempt.id for attempt in self.attempts(lesson_id)), default=None)
            raise_flag(self._store, Reason.HELP, self._id, lesson_id, latest, clean_note(note))

    def _lesson_ids(self, source: str) -> set[int]:
        return {row[0] for row in self._store.rows(f"SELECT lesson_id FROM {source}", self._id)}


def add_attempt(store: Store, student_id: int, lesson_id: int, version_id: int, text: str) -> int:
    with store.transaction():
        work = {"student_id": student_id, "lesson_id": lesson_id}
        attempt_id = store.append("attempts", work, version_id=version_id, time=Box(store).note_time(), text=text)
        enqueue(store, attempt_id)
        refresh_progress(store, student_id, lesson_id)
    return attempt_id


def _check_submission(text: str, version_id: int, earlier: list[Attempt]) -> None:
    if not text.strip():
        raise PrecisError("There is nothing to hand in yet. Write something first.")
    if earlier and (earlier[-1].text.split(), earlier[-1].version_id) == (text.split(), version_id):
        raise PrecisError("You have already handed this in. Change something first.")
    if sum(attempt.waiting for attempt in earlier) >= MAX_WAITING:
        raise PrecisError("Your last attempts are still waiting for feedback. Your draft is saved; try again soon.")
    if len(earlier) >= MAX_ATTEMPTS:
        raise PrecisError(f"You have made {MAX_ATTEMPTS} attempts, the most for one lesson. Ask your teacher to look.")
