"""Results, as one new folder of gradebooks and reports."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from appliance.classroom.box import Box, describe_time
from appliance.classroom.names import name_key
from appliance.classroom.work.home_comments import home_comment
from appliance.errors import PrecisError
from appliance.reports import pages, tables
from appliance.reports.gradebook import OTHER_WORK, Gradebook, Sheet
from appliance.reports.home import HomeReport
from appliance.reports.people import Person
from appliance.reports.redaction import NameRedactor
from appliance.reports.scope import Selection
from appliance.reports.student_files import Request, StudentFiles, StudentReader
from appliance.reports.term import ClassTerm, StudentTerm
from appliance.reports.workbook import write_workbook
from appliance.store.database import Store
from appliance.store.saving import Delivery, dated_name, deliver, legal_name, numbered, read_chunks
from appliance.transfer.local_backups import LocalBackups

EVERYTHING = Selection()
_READABLE = "Reports are not encrypted: anyone who has them can read them."


@dataclass(frozen=True)
class Exported:
    folder: Path
    students: int
    attempts: int
    damage: str = ""  # what is wrong with the store, if anything

    @property
    def summary(self) -> str:
        counts = f"Students: {self.students:,}. Attempts: {self.attempts:,}. Open index.html in a browser. {_READABLE}"
        return f"{counts}\nThis is only what can still be read. {self.damage}" if self.damage else counts


def export(
    store: Store,
    folder: Path,
    selection: Selection = EVERYTHING,
    *,
    pseudonyms: bool = False,
    with_writing: bool = False,
) -> Exported:
    """With `pseudonyms`, what students and teachers wrote is left out unless `with_writing` asks for it."""
    with deliver(folder) as delivery, LocalBackups(store.home).readable_copy(store) as (copy, damage):
        if pseudonyms:
            NameRedactor(copy, keeps_writing=with_writing).apply_to_labels()
        facts = Box(copy).name, selection.period and f"work {selection.period}", describe_time(time.time())
        job = _Export(copy, delivery, Request(selection, pseudonyms, with_writing, " · ".join(filter(None, facts))))
        job.write()
        subject = job.groups[0].label if len(selection.class_ids) == len(job.groups) == 1 else Box(copy).name
        name = dated_name("results", subject) + ("-pseudonyms" if pseudonyms else "")
        return Exported(delivery.finish(name), len(job.gradebook.people), job.attempts, str(damage or ""))


class _Export:
    def __init__(self, store: Store, delivery: Delivery, request: Request) -> None:
        self._store, self._delivery, self._reader = store, delivery, StudentReader(store, request)
        self._selection, self._about, self._has_names = request.selection, request.about, not request.pseudonyms
        self._taken: set[str] = set()
        self._folders: dict[str, str] = {}
        self._pages: dict[int, str] = {}
        self.groups, self._bands = self._reader.groups, self._reader.bands
        self.gradebook = Gradebook(self.groups, list(self._reader.lessons.values()))
        self.attempts = 0
        self._terms = defaultdict[str, dict[int, StudentTerm]](dict)  # by class and student

    def write(self) -> None:
        with closing(self._reader.read_all()) as students:
            self._delivery.write(self._students(students), "attempts.jsonl")
        if not self.attempts and self._selection.period:
            raise PrecisError(f"No work is dated {self._selection.period}. Check the dates, and the box's own date.")
        if not self.gradebook.people and (self._selection.class_ids or self._selection.lesson_ids):
            raise PrecisError("No student has that class and that lesson. Choose others.")
        sheets, workbook = list(self.gradebook.sheets()), self._store.home / "gradebook.xlsx"
        write_workbook(workbook, sheets, self._bands, self._about)
        self._delivery.write(read_chunks(workbook), workbook.name)
        self._delivery.write(tables.csv_chunks(tables.gradebook_rows(self.gradebook, self._bands)), "gradebook.csv")
        files = {
            workbook.name: "The gradebook, with a sheet for each class.",
            "gradebook.csv": "A row for each student and lesson, with the teacher's and the model's marks.",
            "attempts.jsonl": "Every attempt, for analysis.",
        }
        links, classes = {student_id: f"../{page}" for student_id, page in self._pages.items()}, []
        for sheet in sheets:
            report = self._new_file(sheet.label, "class-report", ".html")
            term = ClassTerm.of(self._terms[sheet.label])
            self._delivery.write([pages.class_page(sheet, term, links, self._about).encode()], report)
            classes.append((sheet, report))
            if self._has_names and term.students:
                home = self._new_file(sheet.label, "for-home", ".html")
                self._delivery.write([self._home_pages(sheet, term).encode()], home)
                files[home] = f"A page to print for each family of {sheet.label}."
            if self._has_names:
                moodle = self._new_file(sheet.label, "moodle", ".csv")
                self._delivery.write(tables.csv_chunks(tables.moodle_rows(sheet)), moodle)
                files[moodle] = f"Grades from 0 to 100 of {sheet.label}, for Moodle's grade import."
        index = pages.index_page(classes, files, self.gradebook.unchecked, self._about)
        self._delivery.write([index.encode()], "index.html")

    def _students(self, students: Iterable[tuple[Person, StudentFiles]]) -> Iterator[bytes]:
        """Write each student's page, and yield their attempts' lines."""
        for person, files in students:
            self.gradebook.add(person, files.entries)
            self.attempts += files.attempts
            for label, term in files.terms.items():
                self._terms[label][person.id] = term
            label = person.groups[0].label if person.groups else OTHER_WORK
            self._pages[person.id] = self._new_file(label, person.name, ".html")
            self._delivery.write([files.page], self._pages[person.id])
            yield files.lines

    def _home_pages(self, sheet: Sheet, term: ClassTerm) -> str:
        """A comment from before the class's term is an earlier report's."""
        start, end = self._selection.seconds
        reports = [
            HomeReport.of(
                person.name,
                list(zip(sheet.lessons, entries, strict=True)),
                term.students[person.id],
                home_comment(self._store, person.id, (max(start, term.period[0]), end)),
                self._bands,
            )
            for person, entries in sheet.rows
            if person.id in term.students
        ]
        return pages.home_pages(sheet.label, reports)

    def _new_file(self, class_label: str, name: str, suffix: str) -> str:
        if class_label not in self._folders:
            self._folders[class_label] = self._unused(legal_name(class_label), "")
        return self._unused(f"{self._folders[class_label]}/{legal_name(name)}", suffix)

    def _unused(self, stem: str, suffix: str) -> str:
        """On a stick, names that differ only in case are the same name."""
        path = next(path for path in numbered(stem, suffix) if name_key(path.upper()) not in self._taken)
        self._taken.add(name_key(path.upper()))
        return path
