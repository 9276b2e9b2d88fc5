"""A line for each student and lesson, and what a class's lines add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from appliance.classroom.kind import kind_named
from appliance.classroom.records import Lesson, Outcome
from appliance.reports.entries import LEFT, MODEL, NO_WORK, NOT_STARTED, Entry
from appliance.reports.people import Person
from appliance.reports.scope import Group

PASSED, REVISE, REJECTED = (outcome.value for outcome in (Outcome.PASSED, Outcome.REVISE, Outcome.REJECTED))
OTHER_WORK = "Other work"
MOST_MISSED = 8
_ATTEMPTS_FOLLOWED = 6


@dataclass(frozen=True)
class Sheet:
    """One class's part of the gradebook."""

    label: str
    lessons: Sequence[Lesson]
    rows: Sequence[tuple[Person, Sequence[Entry]]]  # an entry for each lesson


class Gradebook:
    def __init__(self, groups: Sequence[Group], lessons: Sequence[Lesson]) -> None:
        self._groups, self._lessons = groups, lessons
        self.people: list[Person] = []
        self._entries: dict[int, dict[int, Entry]] = {}

    def add(self, person: Person, entries: dict[int, Entry]) -> None:
        self.people.append(person)
        self._entries[person.id] = entries

    def entries(self, person: Person) -> list[tuple[Lesson, Entry]]:
        return in_order(person, self._entries[person.id], self._lessons)

    @property
    def unchecked(self) -> int:
        return sum(entry.marked_by == MODEL for entries in self._entries.values() for entry in entries.values())

    def sheets(self) -> Iterator[Sheet]:
        """Each class; then any work that no class has, so that none is missing."""
        for group in self._groups:
            here = [self._row(one, group.lessons, NO_WORK) for one in self.people if one.id in group.student_ids]
            left = [self._row(one, group.lessons, LEFT) for one in self.people if one.id in group.left_ids]
            yield Sheet(group.label, group.lessons, here + left)
        strays = {person.id: self._entries[person.id].keys() - given_to(person) for person in self.people}
        if lesson_ids := set().union(*strays.values()):
            lessons = [lesson for lesson in self._lessons if lesson.id in lesson_ids]
            yield Sheet(
                OTHER_WORK, lessons, [self._row(one, lessons, NO_WORK) for one in self.people if strays[one.id]]
            )

    def _row(self, person: Person, lessons: Sequence[Lesson], absent: Entry) -> tuple[Person, list[Entry]]:
        return person, [self._entries[person.id].get(lesson.id, absent) for lesson in lessons]


def in_order(person: Person, entries: Mapping[int, Entry], lessons: Iterable[Lesson]) -> list[tuple[Lesson, Entry]]:
    """For each lesson that they have been given or have worked on."""
    wanted = {one.id for group in person.groups if person.id in group.student_ids for one in group.lessons}
    return [(one, entries.get(one.id, NO_WORK)) for one in lessons if one.id in entries or one.id in wanted]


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
    misread: list[tuple[str, int]]
    unchecked: int  # results that only the model has given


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
            results=Counter(entry.result for entry in entries if entry is not LEFT).most_common(),
            behind=behind,
            mean=fmean(marks) if marks else None,
            spread=kind_named(lesson.kind).score_bands(marks)[::-1] if marks else [],
            progress=[(number, fmean(given), len(given)) for number, given in sorted(by_attempt.items())],
            missed=Counter(idea for entry in entries for idea in entry.missing).most_common(MOST_MISSED),
            misread=Counter(text for entry in entries for text in entry.misread).most_common(MOST_MISSED),
            unchecked=sum(entry.marked_by == MODEL for entry in entries),
        )
