"""Where a student stands in a lesson. It follows from their attempts, and is kept in a table only for speed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from appliance.classroom.work.attempts import Attempt, Outcome, history
from appliance.classroom.work.flags import Reason, lower_flags, raise_flag
from appliance.store.database import Store
from appliance.text.words import WORD

LEAST_CHANGE = 3  # words added or taken out, for an attempt to count as a new try
_UNGRADED = "essay"  # kinds.ESSAY, whose module imports this one


class State(str, Enum):
    LOCKED = "locked"
    NEW = "new"
    WRITING = "writing"
    REVISING = "revising"
    STUCK = "stuck"  # as many attempts as the lesson asks for, but too few of them honest
    MOVED_ON = "moved-on"
    HANDED_IN = "handed-in"  # an essay, which the box never judges
    PASSED = "passed"

    @property
    def opens_next(self) -> bool:
        return self in (State.PASSED, State.MOVED_ON, State.HANDED_IN)


@dataclass(frozen=True)
class Progress:
    state: State = State.NEW
    attempts: int = 0
    honest: int = 0


def progress_of(attempts: Sequence[Attempt], tries: int) -> Progress:
    judged = [attempt for attempt in attempts if attempt.outcome]
    honest = _count_honest(judged)
    if _has_passed(judged):
        state = State.PASSED
    elif honest >= tries:
        state = State.MOVED_ON
    elif len(judged) >= tries:
        state = State.STUCK
    else:
        state = State.REVISING if judged else State.WRITING
    return Progress(state, len(attempts), honest)


def ungraded_progress(attempts: Sequence[Attempt]) -> Progress:
    """Only a teacher passes an essay or sends it back, and no number of drafts is too many."""
    marks = [attempt.mark.outcome for attempt in attempts if attempt.mark.outcome]
    if not attempts:
        state = State.WRITING
    elif marks and marks[-1] is Outcome.PASSED:
        state = State.PASSED
    else:
        state = State.REVISING if attempts[-1].mark.outcome else State.HANDED_IN
    return Progress(state, len(attempts), len(attempts))


def refresh_progress(store: Store, student_id: int, lesson_id: int) -> None:
    """Call it in the transaction that adds an attempt, an analysis or a mark."""
    attempts = history(store, student_id, lesson_id)
    [(kind, tries)] = store.rows("SELECT kind, tries FROM lessons WHERE id = ?", lesson_id)
    now = ungraded_progress(attempts) if kind == _UNGRADED else progress_of(attempts, tries)
    before = store.value("SELECT state FROM progress WHERE (student_id, lesson_id) = (?, ?)", student_id, lesson_id)
    sql = "INSERT OR REPLACE INTO progress VALUES (?, ?, ?, ?, ?)"
    store.run(sql, student_id, lesson_id, now.state.value, now.attempts, now.honest)
    if now.state is State.PASSED:
        lower_flags(store, student_id, lesson_id, Reason.STUCK)
    elif now.state in (State.STUCK, State.MOVED_ON) and now.state != before:
        note = "Went on without passing" if now.state is State.MOVED_ON else "Attempts are rejected or hardly change"
        raise_flag(store, Reason.STUCK, student_id, lesson_id, attempts[-1].id, note)


def refresh_lesson(store: Store, lesson_id: int) -> None:
    for (student_id,) in store.rows("SELECT student_id FROM progress WHERE lesson_id = ?", lesson_id):
        refresh_progress(store, student_id, lesson_id)


def _has_passed(attempts: Sequence[Attempt]) -> bool:
    """A pass stands through later attempts, unless it is the model's and a teacher has since sent the work back."""
    sent_back = max((attempt.number for attempt in attempts if attempt.mark.outcome is Outcome.REVISE), default=0)
    return any(
        attempt.outcome is Outcome.PASSED and (attempt.mark.outcome or attempt.number > sent_back)
        for attempt in attempts
    )


def _count_honest(attempts: Sequence[Attempt]) -> int:
    counted: list[Counter[str]] = []
    for attempt in attempts:
        if attempt.outcome is not Outcome.REJECTED:
            words = Counter(WORD.findall(attempt.text.casefold()))
            if all(((words - earlier) + (earlier - words)).total() >= LEAST_CHANGE for earlier in counted):
                counted.append(words)
    return len(counted)
