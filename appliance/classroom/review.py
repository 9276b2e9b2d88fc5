"""A teacher looks at the work: who is stuck, what waits for them, and their own marks and messages."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from appliance.classroom.kind import kind_named
from appliance.classroom.lessons.listing import select_lessons
from appliance.classroom.names import clean_note
from appliance.classroom.people.classes import members, moved_away
from appliance.classroom.records import Act, Attempt, Lesson, Outcome, Reason
from appliance.classroom.work.attempts import enqueue, find_attempt, history
from appliance.classroom.work.drafts import read_draft
from appliance.classroom.work.flags import Flag, flag_count, lower_flags, raise_flag, waiting_flags
from appliance.classroom.work.marks import add_mark
from appliance.classroom.work.messages import Message, add_message, thread
from appliance.classroom.work.notes import read_notes
from appliance.classroom.work.progress import progress_of, refresh_progress
from appliance.classroom.work.results import Result
from appliance.errors import PrecisError
from appliance.store.database import Store

_ANSWERED = (Reason.HELP, Reason.RECHECK, Reason.STUCK, Reason.UNSCORED)  # flagged language stays until it is dismissed
_VERDICTS = {Outcome.PASSED: Act.PASS, Outcome.REVISE: Act.SEND_BACK}
_GONE = "That work is gone: its student has been erased."


@dataclass(frozen=True)
class GridRow:
    id: int
    name: str
    flagged: frozenset[int]  # lessons in which something waits for the teacher
    has_left: bool  # they are here for work that none of their present classes has


@dataclass(frozen=True)
class Grid:
    lessons: list[Lesson]
    students: list[GridRow]


class Review:
    def __init__(self, store: Store, teacher: str) -> None:
        self._store = store
        self._teacher = teacher

    def grid(self, class_id: int) -> Grid:
        """The frame of the grid. Ask `progress` for the rows that are in sight."""
        where = "NOT archived AND id IN (SELECT lesson_id FROM assignments WHERE class_id = ? AND active)"
        flagged: dict[int, set[int]] = {}
        for student_id, lesson_id in self._store.rows("SELECT student_id, lesson_id FROM flags WHERE NOT done"):
            flagged.setdefault(student_id, set()).add(lesson_id)
        students = [
            GridRow(student_id, name, frozenset(flagged.get(student_id, ())), has_left)
            for has_left, found in ((False, members), (True, moved_away))
            for student_id, name in found(self._store, class_id).items()
        ]
        return Grid(select_lessons(self._store, where, class_id), students)

    def names(self, class_id: int) -> dict[int, str]:
        """Of the class's students, by id."""
        return members(self._store, class_id)

    def name(self, student_id: int) -> str:
        return self._store.value("SELECT name FROM students WHERE id = ?", student_id) or ""

    def progress(self, student_id: int) -> dict[int, Result]:
        return progress_of(self._store, student_id)

    def attempts(self, student_id: int, lesson_id: int) -> list[Attempt]:
        return history(self._store, student_id, lesson_id)

    def latest_attempts(self, class_id: int, lesson_id: int) -> Iterator[Attempt]:
        """Each student's. They come one at a time, as a thousand whole analyses would make a seat a quarter larger."""
        for student_id in members(self._store, class_id):
            yield from self.attempts(student_id, lesson_id)[-1:]

    def draft(self, student_id: int, lesson_id: int) -> str:
        return read_draft(self._store, student_id, lesson_id)

    def notes(self, student_id: int, lesson_id: int) -> Any:
        return read_notes(self._store, student_id, lesson_id)

    def thread(self, student_id: int, lesson_id: int) -> list[Message]:
        return thread(self._store, student_id, lesson_id)

    def flag_count(self) -> int:
        return flag_count(self._store)

    def flags(self, student_id: int | None = None) -> list[Flag]:
        flags = waiting_flags(self._store, student_id)
        labels = {lesson.id: lesson.label for lesson in select_lessons(self._store)} if flags else {}
        return [replace(flag, lesson=labels[flag.lesson_id]) if flag.lesson_id else flag for flag in flags]

    def dismiss(self, flag_id: int) -> None:
        self._store.revise("flags", {"id": flag_id}, done=True)

    def override(self, attempt_id: int, outcome: Outcome | None) -> None:
        """Pass an attempt or send it back, keeping any grade. None takes the whole mark back."""
        with self._store.transaction():
            attempt = self._attempt(attempt_id)
            if outcome:
                self._mark(attempt, _VERDICTS[outcome], _ANSWERED)
            else:
                self._take_back(attempt)

    def grade(self, attempt_id: int, grade: float, detail: object = None) -> None:
        """Give the teacher's own score. Whether it passes follows from the lesson's settings."""
        with self._store.transaction():
            attempt = self._attempt(attempt_id)
            kind_named(attempt.kind).check_grade(attempt.settings_now, grade)
            self._mark(attempt, Act.GRADE, (Reason.UNSCORED, Reason.RECHECK), grade, detail)  # a plea for help waits

    def release(self, attempt_id: int) -> None:
        """Have an attempt scored although a filter rejected it, or although scoring it failed."""
        with self._store.transaction():
            attempt = self._attempt(attempt_id)
            if not can_release(attempt):
                raise PrecisError("Only an attempt that was rejected, or could not be scored, can be released.")
            enqueue(self._store, attempt_id)
            self._mark(attempt, Act.RELEASE, _ANSWERED)

    def accept(self, attempt_id: int, span: tuple[int, int]) -> None:
        """Rule that a sentence which the box queried is right. Each attempt that has it is scored again."""
        with self._store.transaction():
            attempt = self._attempt(attempt_id)
            self._score_again(self.attempts(attempt.student_id, attempt.lesson_id), attempt.text[slice(*span)])
            self._mark(attempt, Act.ACCEPT, (Reason.RECHECK,), detail=span)

    def unaccept(self, attempt_id: int, sentence: str) -> None:
        """Take that ruling back, on whichever of the student's attempts it was made."""
        with self._store.transaction():
            attempt = self._attempt(attempt_id)
            self._score_again(attempts := self.attempts(attempt.student_id, attempt.lesson_id), sentence)
            for other in attempts:
                for span in other.mark.accepted:
                    if other.text[slice(*span)] == sentence:
                        self._mark(other, Act.UNACCEPT, (), detail=span)

    def comment(self, attempt_id: int, text: str) -> None:
        """Send a message about one attempt."""
        attempt = self._attempt(attempt_id)
        self.reply(attempt.student_id, attempt.lesson_id, text, attempt_id)

    def reply(self, student_id: int, lesson_id: int, text: str, attempt_id: int | None = None) -> None:
        if not (text := clean_note(text)):
            raise PrecisError("The message is empty. Type one.")
        with self._store.transaction():
            if not self.name(student_id):
                raise PrecisError(_GONE)
            add_message(self._store, student_id, lesson_id, self._teacher, text, attempt_id)
            lower_flags(self._store, student_id, lesson_id, *_ANSWERED)

    def _attempt(self, attempt_id: int) -> Attempt:
        if (attempt := find_attempt(self._store, attempt_id)) is None:
            raise PrecisError(_GONE)
        return attempt

    def _mark(
        self, attempt: Attempt, act: Act, settles: tuple[Reason, ...], grade: float | None = None, detail: object = None
    ) -> None:
        add_mark(self._store, attempt, self._teacher, act, grade, detail)
        refresh_progress(self._store, attempt.student_id, attempt.lesson_id)
        lower_flags(self._store, attempt.student_id, attempt.lesson_id, Reason.CONFLICT, *settles)

    def _score_again(self, attempts: list[Attempt], sentence: str) -> None:
        for attempt in attempts:
            if sentence in attempt.text and attempt.box_score is not None:
                enqueue(self._store, attempt.id)

    def _take_back(self, attempt: Attempt) -> None:
        """If the box could not judge it, it waits for a teacher again."""
        if attempt.mark.judges:
            self._mark(attempt, Act.CLEAR, ())
            failed = attempt.box_outcome is Outcome.FAILED
            if failed or (attempt.analysis and kind_named(attempt.kind).doubt(attempt.analysis)):
                reason = Reason.UNSCORED if failed else Reason.UNSURE
                raise_flag(self._store, reason, attempt.student_id, attempt.lesson_id, attempt.id)


def can_release(attempt: Attempt) -> bool:
    unscored = (Outcome.REJECTED, Outcome.FAILED)
    return not attempt.waiting and attempt.analysis is not None and attempt.analysis.outcome in unscored
