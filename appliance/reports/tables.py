"""Results as CSV and JSON Lines."""

import csv
import io
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, fields
from datetime import datetime, timezone
from functools import lru_cache
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from appliance.classroom.grades import Bands, grade_of
from appliance.classroom.kind import kind_named
from appliance.classroom.records import Attempt, Lesson
from appliance.reports.entries import (
    CHECKED,
    MODEL,
    UNCHECKED,
    Entry,
    marked_by,
    model_result,
    result_words,
    teacher_result,
)
from appliance.reports.gradebook import Gradebook, Sheet
from appliance.reports.people import Person
from appliance.store.saving import CHUNK, dated_name, deliver
from appliance.text.terminal import printable

if TYPE_CHECKING:
    from appliance.compare.table import Standing

Cell = str | float | None
_FORMULA_STARTS = ("=", "+", "-", "@")
_NO_GRADE = "-"  # Moodle's sign for it
_GRADEBOOK = (
    *("student", "username", "student_id", "classes", "box", "lesson", "book", "kind"),
    *("result", "mark", "marked_by", "percent", "attempts", "counted_attempt", "date"),
    *("teacher_result", "teacher_mark", "model_result", "model_mark", "comment"),
    *("grade", "checked", "rubric"),
)
_JSON = msgspec.json.Encoder()
# JSON allows these unescaped, but some readers would end a line at them.
_LINE_ENDS = {letter.encode(): rb"\u%04x" % ord(letter) for letter in "\x85\u2028\u2029"}


def csv_chunks(rows: Iterable[Sequence[Cell]]) -> Iterator[bytes]:
    """With a byte order mark, by which Excel knows UTF-8."""
    text = io.StringIO()
    text.write("\ufeff")
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)  # or a semicolon could start a cell where it separates them
    for row in rows:
        writer.writerow([_as_text(cell) if isinstance(cell, str) else cell for cell in row])
        if text.tell() > CHUNK:
            yield text.getvalue().encode()
            text.seek(0)
            text.truncate()
    yield text.getvalue().encode()


def gradebook_rows(gradebook: Gradebook, bands: Bands) -> Iterator[Sequence[Cell]]:
    yield _GRADEBOOK
    for person in gradebook.people:
        who = person.name, person.username, person.code, ", ".join(person.classes), person.box
        for lesson, entry in gradebook.entries(person):
            day = None if entry.time is None else time.strftime("%Y-%m-%d", time.localtime(entry.time))
            yield (
                *(*who, lesson.label, lesson.book, lesson.kind),
                *(entry.result, entry.mark, entry.marked_by, entry.percent, len(entry.marks), entry.number, day),
                *(entry.teacher_result, entry.teacher_mark, entry.model_result, entry.model_mark, entry.comment),
                *(grade_of(bands, entry.percent), entry.checked, entry.rubric),
            )


def moodle_rows(sheet: Sheet) -> Iterator[Sequence[Cell]]:
    """Moodle clears a grade wherever a cell has none. So each result is today's, whatever the report's dates.

    Lessons that nobody has a grade for are left out, and feedback comes only beside a grade.
    """
    rows = [(person, [entry.since or entry for entry in entries]) for person, entries in sheet.rows]
    graded = [at for at in range(len(sheet.lessons)) if any(entries[at].percent is not None for _, entries in rows)]
    labels = (sheet.lessons[at].label for at in graded)
    yield ["username", "email", "name", *(cell for label in labels for cell in (label, f"{label} (feedback)"))]
    for person, entries in rows:
        yield [
            person.school_username,
            person.email,
            person.name,
            *(cell for at in graded for cell in _graded(entries[at])),
        ]


def attempt_lines(person: Person, attempts: Iterable[Attempt], lessons: Mapping[int, Lesson], bands: Bands) -> bytes:
    classes, buffer = person.classes, bytearray()
    for attempt in attempts:
        lesson, ruling = lessons[attempt.lesson_id], attempt.ruling
        teachers = [(ruling or attempt.mark).teacher, *(comment.teacher for comment in reversed(attempt.comments))]
        line: dict[str, object] = {
            "student": person.name,
            "username": person.username,
            "student_id": person.code,
            "classes": classes,
            "box": person.box,
            "lesson": lesson.label,
            "book": lesson.book,
            "kind": lesson.kind,
            "attempt": attempt.number,
            "time": datetime.fromtimestamp(attempt.time, timezone.utc),
            "text": attempt.text,
            "result": result_words(attempt),
            "mark": attempt.score,
            "marked_by": marked_by(attempt) or None,
            "checked": CHECKED.get(marked_by(attempt)),
            "percent": attempt.percent,
            "grade": grade_of(bands, attempt.percent) or None,
            "rubric": kind_named(lesson.kind).rubric_words(attempt),
            "teacher": next(filter(None, teachers), None),
            "teacher_result": teacher_result(attempt),
            "teacher_mark": ruling and ruling.grade,
            "comment": attempt.comment,
            "model_result": model_result(attempt),
            "model_mark": attempt.box_score,
            "pack": attempt.analysis and attempt.analysis.pack,
            "feedback": attempt.feedback,
            "missing": attempt.missing,
        }
        _JSON.encode_into(line | kind_named(lesson.kind).measures(attempt), buffer, -1)
        buffer += b"\n"
    encoded = bytes(buffer)
    for letter, escaped in _LINE_ENDS.items():
        if letter[-1] in encoded:  # one byte is a hundred times quicker to look for
            encoded = encoded.replace(letter, escaped)
    return encoded


def save_comparison(standings: "Sequence[Standing]", folder: Path) -> Path:
    with deliver(folder) as delivery:
        delivery.write(csv_chunks([[field.name for field in fields(standings[0])], *map(astuple, standings)]))
        return delivery.finish(dated_name("comparison", "writers"), ".csv")


def _graded(entry: Entry) -> tuple[Cell, Cell]:
    if entry.percent is None:
        return _NO_GRADE, ""
    unchecked = f" and {UNCHECKED}" if entry.marked_by == MODEL else ""
    said = f"{entry.result.capitalize()}, marked by the {entry.marked_by}{unchecked}.", entry.rubric, entry.comment
    return entry.percent, escape(" ".join(filter(None, said)))  # Moodle shows feedback as HTML


@lru_cache(maxsize=4096)
def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    is_formula = cell != _NO_GRADE and cell.lstrip().startswith(_FORMULA_STARTS)
    return printable(f"'{cell}" if is_formula else cell)
