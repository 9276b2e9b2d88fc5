"""Each student's part of an export. A large school's are made on several cores."""

import os
import pickle
import subprocess
import sys
from collections.abc import Generator, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import chain
from typing import IO

from appliance.classroom.grades import read_bands
from appliance.classroom.kind import kind_named
from appliance.classroom.lessons.listing import select_lessons
from appliance.classroom.records import Attempt
from appliance.processes import start_subprocess
from appliance.reports import pages, tables
from appliance.reports.entries import Entry, within, work_of
from appliance.reports.gradebook import given_to, in_order
from appliance.reports.people import Person, find_people
from appliance.reports.redaction import NameRedactor
from appliance.reports.scope import Selection, find_groups
from appliance.reports.term import StudentTerm
from appliance.store.database import Store

STUDENTS_EACH = 100  # fewer take less time than another process needs to start
_MOST_PROCESSES = 3  # of about 60 MB each
_REQUEST, _PIPE_BYTES = "request", 1 << 20


@dataclass(frozen=True)
class Request:
    selection: Selection
    pseudonyms: bool
    with_writing: bool
    about: str  # a line under each page's title


@dataclass(frozen=True)
class StudentFiles:
    entries: dict[int, Entry]  # by lesson
    terms: dict[str, StudentTerm]  # by class
    attempts: int
    page: bytes
    lines: bytes  # of attempts.jsonl


class StudentReader:
    """Reads one student's work at a time, so that memory does not grow with the writing."""

    def __init__(self, store: Store, request: Request) -> None:
        """The store must be the export's own copy."""
        self._store, self._request, self._selection = store, request, request.selection
        self._redactor = NameRedactor(store, keeps_writing=request.with_writing) if request.pseudonyms else None
        chosen = self._selection.lesson_ids
        self.lessons = {one.id: one for one in select_lessons(store) if one.id in (chosen or [one.id])}
        self.groups, self.bands = find_groups(store, self._selection), read_bands(store)
        people = find_people(store, self.groups, pseudonyms=request.pseudonyms)
        self.people = [person for person in people if person.groups or not self._selection.class_ids]

    def read_all(self) -> Generator[tuple[Person, StudentFiles], None, None]:
        """In the order of `people`. The processes take turns, and this one stands in for any that fails."""
        count = max(min(len(os.sched_getaffinity(0)), _MOST_PROCESSES, len(self.people) // STUDENTS_EACH), 1)
        with ExitStack() as stack:
            pipes = {}
            for turn in range(1, count):
                with suppress(OSError):  # such as no memory just now
                    pipes[turn] = self._start(stack, turn, count)
            for place, person in enumerate(self.people):
                try:
                    files = pickle.load(pipes[place % count])
                except (KeyError, EOFError, pickle.UnpicklingError):
                    pipes.pop(place % count, None)  # what it sent next could be taken for another student's
                    files = self.read(person)
                if files:
                    yield person, files

    def _start(self, stack: ExitStack, turn: int, count: int) -> IO[bytes]:
        (self._store.home / f"{_REQUEST}-{turn}").write_bytes(pickle.dumps((self._request, turn, count)))
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "pipesize": _PIPE_BYTES}
        process = start_subprocess(f"{__name__}:take_turns", f"{_REQUEST}-{turn}", home=self._store.home, **options)
        stack.enter_context(process)
        stack.callback(process.kill)
        assert process.stdout
        return process.stdout

    def read(self, person: Person) -> StudentFiles | None:
        """None for someone with no class and no work to show."""
        given, selection = given_to(person), self._selection
        work = {
            lesson_id: attempts
            for lesson_id, attempts in work_of(self._store, person.id).items()
            if lesson_id in given
            or (lesson_id in self.lessons and not selection.class_ids and within(attempts, selection))
        }
        if not (work or person.groups):
            return None
        shown = {lesson_id: within(attempts, selection) for lesson_id, attempts in work.items()}
        terms = dict(self._terms(person, shown))  # before the text changes, as notes point into it
        if self._redactor:
            self._redactor.apply(person.id, chain(*work.values()))
        entries = {lesson_id: Entry.of(attempts, selection.seconds[1]) for lesson_id, attempts in work.items()}
        listed, in_full = in_order(person, entries, self.lessons.values()), self._in_full(work, shown)
        page = pages.student_page(person, listed, shown, in_full, self.bands, self._request.about)
        lines = tables.attempt_lines(person, chain(*shown.values()), self.lessons, self.bands)
        return StudentFiles(entries, terms, sum(map(len, shown.values())), page.encode(), lines)

    def _terms(self, person: Person, shown: dict[int, list[Attempt]]) -> Iterator[tuple[str, StudentTerm]]:
        for group in person.groups:
            if person.id in group.student_ids:
                term = StudentTerm.read(self._store, (shown.get(lesson.id, ()) for lesson in group.lessons))
                yield group.label, term.without_examples() if self._redactor else term

    def _in_full(self, work: dict[int, list[Attempt]], shown: dict[int, list[Attempt]]) -> dict[int, str | None]:
        """A kind's own account quotes the writing and the student's notes all over, so pseudonyms do without it."""
        latest = [attempts[-1] for attempts in shown.values() if attempts and not self._redactor]
        return {
            last.lesson_id: kind_named(last.kind).report_html(self._store, work[last.lesson_id][: last.number])
            for last in latest
        }


def take_turns() -> None:
    """It ends with the export, as its pipe then breaks."""
    store = Store()
    request, turn, count = pickle.loads((store.home / sys.argv[1]).read_bytes())
    reader = StudentReader(store, request)
    for person in reader.people[turn::count]:
        sys.stdout.buffer.write(pickle.dumps(reader.read(person)))
        sys.stdout.buffer.flush()
