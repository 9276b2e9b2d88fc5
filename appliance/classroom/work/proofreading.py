"""Proofreading notes as the classroom keeps them: one row an attempt, beside its analysis and with no say in it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from appliance.classroom.records import Attempt
from appliance.proofreading.note import SLIPS, Note
from appliance.store.codec import decode, encode
from appliance.store.database import Store

Notes = tuple[Note, ...]
_EXAMPLES = 4


def read_notes_on(store: Store, attempts: Iterable[Attempt]) -> dict[int, Notes]:
    """By attempt, for those that have been proofread."""
    sql = "SELECT * FROM proofreadings WHERE notes != 'null' AND attempt_id IN (SELECT value FROM json_each(?))"
    lengths, found = {attempt.id: len(attempt.text) for attempt in attempts}, {}
    for attempt_id, stored in store.rows(sql, encode(list(lengths))):
        with suppress(ValueError):  # damaged notes must not keep anyone from the work
            notes = decode(stored, Notes)
            if all(note.slip in SLIPS and 0 <= note.start < note.end <= lengths[attempt_id] for note in notes):
                found[attempt_id] = notes
    return found


def shown_notes(store: Store, student_id: int, attempt: Attempt) -> Notes:
    """None at all, if a class that gives the student this lesson has them turned off."""
    is_off = store.row(
        """SELECT 1 FROM enrolments JOIN assignments USING (class_id) JOIN classes ON classes.id = class_id
           WHERE student_id = ? AND lesson_id = ? AND enrolments.active AND assignments.active
           AND NOT archived AND NOT proofreading""",
        student_id,
        attempt.lesson_id,
    )
    is_own = store.row("SELECT 1 FROM attempts WHERE id = ? AND student_id = ?", attempt.id, student_id)
    return read_notes_on(store, [attempt]).get(attempt.id, ()) if is_own and not is_off else ()


def classes_with_notes(store: Store) -> set[int]:
    return {row[0] for row in store.rows("SELECT id FROM classes WHERE proofreading")}


def show_notes_to(store: Store, choices: Mapping[int, bool]) -> None:
    """By class."""
    with store.transaction():
        for class_id, is_on in choices.items():
            store.revise("classes", {"id": class_id}, proofreading=is_on)


@dataclass(frozen=True)
class CommonSlip:
    slip: str
    students: int
    times: int
    examples: tuple[str, ...]  # the commonest first, such as "goverment → government"

    @property
    def name(self) -> str:
        return SLIPS[self.slip].name


Tally = Counter[tuple[str, str]]  # one student's slips, each with an example


def tally(attempts: Iterable[Attempt], notes: Mapping[int, Notes]) -> Tally:
    return Counter((note.slip, _example(one.text, note)) for one in attempts for note in notes.get(one.id, ()))


def commonest_slips(tallies: Sequence[Tally]) -> list[CommonSlip]:
    """Those that the most students make come first."""
    examples, students, times = defaultdict[str, Counter[str]](Counter), Counter[str](), Counter[str]()
    for own in tallies:
        students.update({slip for slip, _ in own})
        for (slip, example), count in own.items():
            examples[slip][example] += 1
            times[slip] += count
    return [
        CommonSlip(slip, students[slip], times[slip], tuple(text for text, _ in examples[slip].most_common(_EXAMPLES)))
        for slip in sorted(students, key=lambda slip: (-students[slip], -times[slip], slip))
    ]


def _example(text: str, note: Note) -> str:
    typed = " ".join(text[note.start : note.end].split())
    if note.kind in ("grammar", "run-on"):  # which mean little without the word before them
        before = "".join(text[max(note.start - 30, 0) : note.start].split()[-1:]) + " " * text[note.start].isalnum()
        return f"{before}{typed}".strip()
    return " → ".join([typed, *note.suggestions[:1]])
