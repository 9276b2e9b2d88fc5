"""Results, as one new folder of gradebooks and reports."""

import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from appliance.classroom.box import Box, describe_time
from appliance.classroom.grades import read_bands
from appliance.classroom.kind import kind_named
from appliance.classroom.lessons.listing import select_lessons
from appliance.classroom.names import name_key
from appliance.classroom.records import Attempt
from appliance.classroom.work.home_comments import home_comment
from appliance.errors import PrecisError
from appliance.reports import pages, tables
from appliance.reports.entries import within, work_of
from appliance.reports.gradebook import OTHER_WORK, Gradebook, Sheet, given_to
from appliance.reports.home import HomeReport
from appliance.reports.people import Person, find_people
from appliance.reports.redaction import NameRedactor
from appliance.reports.scope import Selection, find_groups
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
        if redactor := NameRedactor(copy, keeps_writing=with_writing) if pseudonyms else None:
            redactor.apply_to_labels()
        job = _Export(copy, delivery, selection, redactor)
        job.write()
        subject = job.groups[0].label if len(selection.class_ids) == len(job.groups) == 1 else Box(copy).name
        name = dated_name("results", subject) + ("-pseudonyms" if pseudonyms else "")
        return Exported(delivery.finish(name), len(job.gradebook.people), job.attempts, str(damage or ""))


class _Export:
    """Reads one student's work at a time, so that memory does not grow with the writing."""

    def __init__(self, store: Store, delivery: Delivery, selection: Selection, redactor: NameRedactor | None) -> None:
        self._store, self._delivery, self._selection = store, delivery, selection
        self._lessons = {one.id: one for one in select_lessons(store) if one.id in (selection.lesson_ids or [one.id])}
        self._redactor = redactor
        self._taken: set[str] = set()
        self._folders: dict[str, str] = {}
        self._pages: dict[int, str] = {}
        facts = Box(store).name, selection.period and f"work {selection.period}", describe_time(time.time())
        self._about = " · ".join(filter(None, facts))
        self.groups = find_groups(store, selection)
        self.gradebook = Gradebook(self.groups, list(self._lessons.values()), selection.seconds[1])
        self.attempts = 0
        self._bands = read_bands(store)
        self._terms = defaultdict[str, dict[int, StudentTerm]](dict)  # by class and student

    def write(self) -> None:
        self._delivery.write(self._students(), "attempts.jsonl")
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
            if not self._redactor and term.students:
                home = self._new_file(sheet.label, "for-home", ".html")
                self._delivery.write([self._home_pages(sheet, term).encode()], home)
                files[home] = f"A page to print for each family of {sheet.label}."
            if not self._redactor:
                moodle = self._new_file(sheet.label, "moodle", ".csv")
                self._delivery.write(tables.csv_chunks(tables.moodle_rows(sheet)), moodle)
                files[moodle] = f"Grades from 0 to 100 of {sheet.label}, for Moodle's grade import."
        index = pages.index_page(classes, files, self.gradebook.unchecked, self._about)
        self._delivery.write([index.encode()], "index.html")

    def _students(self) -> Iterator[bytes]:
        """Write each student's page, and yield their attempts' lines."""
        for person in find_people(self._store, self.groups, pseudonyms=bool(self._redactor)):
            if self._selection.class_ids and not person.groups:
                continue
            given = given_to(person)
            work = {
                lesson_id: attempts
                for lesson_id, attempts in work_of(self._store, person.id).items()
                if lesson_id in given
                or (lesson_id in self._lessons and not self._selection.class_ids and within(attempts, self._selection))
            }
            if work or person.groups:
                shown = {lesson_id: within(attempts, self._selection) for lesson_id, attempts in work.items()}
                self._add_terms(person, shown)  # before the text changes, as notes point into it
                if self._redactor:
                    self._redactor.apply(person.id, chain(*work.values()))
                self.gradebook.add(person, work)
                self.attempts += sum(map(len, shown.values()))
                self._write_page(person, work, shown)
                yield tables.attempt_lines(person, chain(*shown.values()), self._lessons, self._bands)

    def _add_terms(self, person: Person, shown: dict[int, list[Attempt]]) -> None:
        for group in person.groups:
            if person.id in group.student_ids:
                term = StudentTerm.read(self._store, (shown.get(lesson.id, ()) for lesson in group.lessons))
                self._terms[group.label][person.id] = term.without_examples() if self._redactor else term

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

    def _write_page(self, person: Person, work: dict[int, list[Attempt]], shown: dict[int, list[Attempt]]) -> None:
        # A kind's own account quotes the writing and the student's notes all over, so pseudonyms do without it.
        latest = [attempts[-1] for attempts in shown.values() if attempts and not self._redactor]
        in_full = {
            last.lesson_id: kind_named(last.kind).report_html(self._store, work[last.lesson_id][: last.number])
            for last in latest
        }
        page = pages.student_page(person, self.gradebook.entries(person), shown, in_full, self._bands, self._about)
        self._pages[person.id] = self._new_file(
            person.groups[0].label if person.groups else OTHER_WORK, person.name, ".html"
        )
        self._delivery.write([page.encode()], self._pages[person.id])

    def _new_file(self, class_label: str, name: str, suffix: str) -> str:
        if class_label not in self._folders:
            self._folders[class_label] = self._unused(legal_name(class_label), "")
        return self._unused(f"{self._folders[class_label]}/{legal_name(name)}", suffix)

    def _unused(self, stem: str, suffix: str) -> str:
        """On a stick, names that differ only in case are the same name."""
        path = next(path for path in numbered(stem, suffix) if name_key(path.upper()) not in self._taken)
        self._taken.add(name_key(path.upper()))
        return path
