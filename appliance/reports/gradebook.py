"""A line for each student and lesson, and what a class's lines add up to."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

import msgspec

from appliance.classroom.kind import ANSWER
from appliance.classroom.lessons.library import Lesson
from appliance.kinds.summary.insights import BAND, spread
from appliance.reports.people import Person
from appliance.reports.scope import Group
from appliance.reports.work import NOT_STARTED, PASSED, REJECTED, REVISE, Work, counted_attempt, mark_in_words

OTHER_WORK = "Other work"
MOST_MISSED = 8
_ATTEMPTS_FOLLOWED = 6


class Entry(msgspec.Struct, frozen=True, gc=False):
    """What is kept of a student's attempts at a lesson. It is about the one that counts, and holds no writing."""

    result: str = NOT_STARTED
    mark: float | None = None
    marked_by: str = ""
    percent: int | None = None
    teacher_result: str | None = None
    teacher_mark: float | None = None
    model_result: str | None = None
    model_mark: float | None = None
    comment: str = ""
    number: int | None = None
    time: int | None = None
    missing: tuple[str, ...] = ()
    marks: tuple[float | None, ...] = ()  # of every attempt

    @classmethod
    def of(cls, attempts: Sequence[Work]) -> "Entry":
        work = counted_attempt(attempts)
        return cls(
            *(work.result, work.mark, work.marked_by, work.percent, work.teacher_result, work.teacher_mark),
            *(work.model_result, work.model_mark, work.comment, work.number, work.time),
            tuple(map(sys.intern, work.missing)),
            tuple(attempt.mark for attempt in attempts),
        )


NO_WORK = Entry()


@dataclass(frozen=True)
class Sheet:
    """One class's part of the gradebook."""

    label: str
    lessons: Sequence[Lesson]
    rows: Sequence[tuple[Person, Sequence[Entry]]]  # an entry for each lesson


class Gradebook:
    def __init__(self, groups: Sequence[Group], lessons: dict[int, Lesson]) -> None:
        self._groups, self._lessons = groups, lessons
        self.people: list[Person] = []
        self._entries: dict[int, dict[int, Entry]] = {}

    def add(self, person: Person, work: dict[int, list[Work]]) -> None:
        self.people.append(person)
        self._entries[person.id] = {lesson_id: Entry.of(attempts) for lesson_id, attempts in work.items()}

    def entries(self, person: Person) -> list[tuple[Lesson, Entry]]:
        """For each lesson that they were given or have worked on."""
        entries = self._entries[person.id]
        return [(self._lessons[key], entries.get(key, NO_WORK)) for key in sorted({*entries, *given_to(person)})]

    def sheets(self) -> Iterator[Sheet]:
        """Each class; then the work of those who have left or moved, so that none is missing."""
        for group in self._groups:
            members = [person for person in self.people if person.id in group.student_ids]
            yield self._sheet(group.label, group.lessons, members)
        strays = {person.id: self._entries[person.id].keys() - given_to(person) for person in self.people}
        if lesson_ids := sorted(set().union(*strays.values())):
            people = [person for person in self.people if strays[person.id]]
            yield self._sheet(OTHER_WORK, [self._lessons[key] for key in lesson_ids], people)

    def _sheet(self, label: str, lessons: Sequence[Lesson], people: Sequence[Person]) -> Sheet:
        rows = [(one, [self._entries[one.id].get(lesson.id, NO_WORK) for lesson in lessons]) for one in people]
        return Sheet(label, lessons, rows)


def given_to(person: Person) -> set[int]:
    return {lesson.id for group in person.groups for lesson in group.lessons}


@dataclass(frozen=True)
class Totals:
    """A student at all of a class's lessons."""

    begun: int
    passed: int
    attempts: int
    to_revise: int

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> "Totals":
        results, attempts = Counter(entry.result for entry in entries), [len(entry.marks) for entry in entries]
        return cls(sum(map(bool, attempts)), results[PASSED], sum(attempts), results[REVISE] + results[REJECTED])


@dataclass(frozen=True)
class Overview:
    """A class at one lesson."""

    lesson: Lesson
    is_begun: bool
    results: list[tuple[str, int]]
    behind: dict[str, list[str]]  # the names of those who have work to do, by their result
    mean: float | None
    spread: list[tuple[str, int]]  # students in each band of marks, the highest first
    progress: list[tuple[int, float, int]]  # an attempt's number, its mean mark, and how many have a mark for it
    missed: list[tuple[str, int]]


def overviews(sheet: Sheet) -> Iterator[Overview]:
    for column, lesson in enumerate(sheet.lessons):
        entries = [row[column] for _, row in sheet.rows]
        marks = [entry.mark for entry in entries if entry.mark is not None]
        by_attempt, behind = defaultdict(list), defaultdict(list)
        for (person, _), entry in zip(sheet.rows, entries, strict=True):
            if entry.result in (REVISE, REJECTED, NOT_STARTED):
                behind[entry.result].append(person.name)
            for number, mark in enumerate(entry.marks[:_ATTEMPTS_FOLLOWED], 1):
                if mark is not None:
                    by_attempt[number].append(mark)
        yield Overview(
            lesson=lesson,
            is_begun=any(entry.marks for entry in entries),
            results=Counter(entry.result for entry in entries).most_common(),
            behind=behind,
            mean=fmean(marks) if marks else None,
            spread=_bands(lesson.kind, marks)[::-1] if marks else [],
            progress=[(number, fmean(given), len(given)) for number, given in sorted(by_attempt.items())],
            missed=Counter(idea for entry in entries for idea in entry.missing).most_common(MOST_MISSED),
        )


def _bands(kind: str, marks: Sequence[float]) -> list[tuple[str, int]]:
    if kind == ANSWER:
        return [(mark_in_words(kind, level), count) for level, count in sorted(Counter(marks).items())]
    (first, fewest), *middle, (last, most) = spread(marks).items()
    inner = [(f"{edge:+.1f} to {edge + BAND:+.1f}", count) for edge, count in middle]
    return [(f"under {first + BAND:+.1f}", fewest), *inner, (f"{last:+.1f} or more", most)]
