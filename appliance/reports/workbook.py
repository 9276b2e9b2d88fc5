"""The gradebook as a workbook: a sheet for each class, with a row for each student."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import xlsxwriter

from appliance.classroom.grades import Bands, grade_of
from appliance.classroom.kind import kind_named
from appliance.reports.entries import MODEL, TEACHER
from appliance.reports.gradebook import Sheet
from appliance.store.saving import numbered
from appliance.text.terminal import printable

_NOTES = "Notes"
_HEADINGS = {"Result": 12, "Mark": 7, "By": 17, "Attempts": 9, "Grade": 13}  # and their widths
_BY = {MODEL: "model, unchecked"}
_NAMES = {"Student": 26, "Username": 14}
_MOST_LESSONS = 3_000  # on one sheet, which has 16,384 columns
_LESSONS_A_PAGE = 2
_LEGEND = (
    "Result and Mark are of the attempt that counts: the best, apart from any that a teacher set aside.",
    "By says whose they are. Where a teacher has set the result or the mark, it outranks the model's, and is shaded.",
    "“model, unchecked” means that no teacher has checked it, and the model can be wrong.",
    "A summary's mark is its Content score: 0 is average, and most lie between -1 and +1.",
    "An answer's mark is its level. An essay's is the percentage from a teacher's rubric.",
    "Grade is the school's band for the percentage, which is in gradebook.csv.",
    "gradebook.csv has the teacher's and the model's marks side by side, with comments.",
)


def write_workbook(path: Path, sheets: Iterable[Sheet], bands: Bands, about: str) -> None:
    """Text is only ever written as text, so that none becomes a formula, a number or a link."""
    with xlsxwriter.Workbook(path, {"tmpdir": path.parent}) as book:
        taken = {_NOTES.lower(), "history"}  # Excel reserves the second
        for sheet in sheets:
            stem = re.sub(r"[\[\]:*?/\\']", " ", printable(sheet.label)).encode("utf-16-le")[:52]
            names = numbered(stem.decode("utf-16-le", "ignore").strip() or "Class", "")
            for start in range(0, len(sheet.lessons) or 1, _MOST_LESSONS):
                name = next(name for name in names if name.lower() not in taken)
                taken.add(name.lower())
                _write_class(book, book.add_worksheet(name), sheet, bands, slice(start, start + _MOST_LESSONS))
        notes = book.add_worksheet(_NOTES)
        notes.set_column(0, 0, 110)
        for row, line in enumerate((printable(about), *_LEGEND)):
            notes.write_string(row, 0, line)


def _write_class(book: Any, page: Any, sheet: Sheet, bands: Bands, part: slice) -> None:
    heading, edge = {"bold": True, "bg_color": "#DDE6F3"}, {"left": 1}
    bold, first = book.add_format(heading), book.add_format(heading | edge)
    title = book.add_format(heading | edge | {"text_wrap": True, "valign": "top"})
    looks = {}
    for by_teacher in (False, True):
        shade = {"bg_color": "#FDF0C2"} if by_teacher else {}
        number = shade | {"align": "center"}
        for kind in {lesson.kind for lesson in sheet.lessons}:
            styles = shade | edge, number | {"num_format": kind_named(kind).score_format}, number, shade
            looks[by_teacher, kind] = [book.add_format(style) for style in styles]
    lessons = sheet.lessons[part]
    starts = [len(_NAMES) + len(_HEADINGS) * at for at in range(len(lessons))]
    page.merge_range(0, 0, 0, len(_NAMES) - 1, "", title)
    page.write_string(0, 0, printable(sheet.label), title)
    for column, (name, width) in enumerate([*_NAMES.items(), *list(_HEADINGS.items()) * len(lessons)]):
        page.set_column(column, column, width)
        page.write_string(1, column, name, first if name == "Result" else bold)
    for start, lesson in zip(starts, lessons, strict=True):
        page.merge_range(0, start, 0, start + len(_HEADINGS) - 1, "", title)
        page.write_string(0, start, printable(lesson.label), title)
    for row, (person, entries) in enumerate(sheet.rows, 2):
        page.write_string(row, 0, printable(person.name))
        page.write_string(row, 1, printable(person.username))
        for start, lesson, entry in zip(starts, lessons, entries[part], strict=True):
            result, score, whole, plain = looks[entry.marked_by == TEACHER, lesson.kind]
            page.write_string(row, start, entry.result, result)
            if entry.mark is not None:
                page.write_number(row, start + 1, entry.mark, score)
            if entry.marks:
                page.write_string(row, start + 2, _BY.get(entry.marked_by, entry.marked_by), plain)
                page.write_number(row, start + 3, len(entry.marks), whole)
            if entry.percent is not None:
                page.write_string(row, start + 4, printable(grade_of(bands, entry.percent)), plain)
    page.set_row(0, 32)
    page.freeze_panes(2, 1)
    page.set_landscape()
    page.set_print_scale(70)
    page.set_v_pagebreaks(starts[_LESSONS_A_PAGE::_LESSONS_A_PAGE])
    page.repeat_rows(0, 1)
    page.repeat_columns(0)
