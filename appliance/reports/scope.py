"""Which classes, students and lessons a report is about."""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from appliance.classroom.lessons.listing import select_lessons
from appliance.classroom.names import name_key
from appliance.classroom.people.classes import class_labels, members, moved_away
from appliance.classroom.records import Lesson
from appliance.errors import PrecisError
from appliance.store.database import Store

_CHOICES_SHOWN = 12


@dataclass(frozen=True)
class Selection:
    """Whatever is left empty is not narrowed. Both days are included."""

    class_ids: Collection[int] = ()
    lesson_ids: Collection[int] = ()
    first_day: date | None = None
    last_day: date | None = None

    def __post_init__(self) -> None:
        if self.first_day and self.last_day and self.first_day > self.last_day:
            raise PrecisError(f"The first day, {self.first_day}, is after the last, {self.last_day}. Swap them.")

    @property
    def seconds(self) -> tuple[float, float]:
        start = time.mktime(self.first_day.timetuple()) if self.first_day else float("-inf")
        end = time.mktime((self.last_day + timedelta(1)).timetuple()) if self.last_day else float("inf")
        return start, end

    @property
    def period(self) -> str:
        ends = (("from", self.first_day), ("to", self.last_day))
        return " ".join(f"{word} {day:%d %b %Y}" for word, day in ends if day)


@dataclass(frozen=True)
class Group:
    """A class, with the lessons that it has or has worked on."""

    label: str
    student_ids: frozenset[int]
    left_ids: frozenset[int]  # those who have moved, with work that only this class has
    lessons: list[Lesson]


def parse_day(typed: str) -> date | None:
    try:
        day = date.fromisoformat(typed.strip()) if typed.strip() else None
    except ValueError:
        day = date.min
    if day and not 1970 <= day.year < date.max.year:
        raise PrecisError(f"“{typed}” is not a date. Write the year, the month and the day: 2026-09-30.")
    return day


def find_classes(store: Store, names: Iterable[str]) -> set[int]:
    """A label names one class. A bare name means this year's classes of that name, or else the past ones."""
    labels, found = class_labels(store), set[int]()
    for name in names:
        rows = store.rows("SELECT id, archived FROM classes WHERE name_key = ?", name_key(name))
        matches = [row[0] for row in rows if not row[1]] or [row[0] for row in rows]
        matches = matches or [class_id for class_id, label in labels.items() if name_key(label) == name_key(name)]
        if not matches:
            raise _unknown("class", name, labels.values())
        found.update(matches)
    return found


def find_lessons(store: Store, names: Iterable[str]) -> set[int]:
    """By title or label, by book, or by the id that `precis lesson list --json` gives."""
    lessons, found = select_lessons(store), set[int]()
    for name in names:
        matches = [
            one.id for one in lessons if name_key(name) in {*map(name_key, (one.title, one.label, one.book))} - {""}
        ]
        matches = matches or [one.id for one in lessons if str(one.id) == name]
        if not matches:
            raise _unknown("lesson", name, (one.label for one in lessons))
        found.update(matches)
    return found


def find_groups(store: Store, selection: Selection) -> list[Group]:
    """From a first day on, a class has only the lessons that it has worked on since."""
    lessons = select_lessons(store)
    begun = defaultdict(set)
    for student_id, lesson_id in store.rows(
        "SELECT DISTINCT student_id, lesson_id FROM attempts"
        + " WHERE time >= ? AND time < ?" * bool(selection.period),
        *(selection.seconds if selection.period else ()),
    ):
        begun[lesson_id].add(student_id)
    groups = []
    for class_id, label in class_labels(store).items():
        if class_id in (selection.class_ids or [class_id]):
            here, left = frozenset(members(store, class_id)), frozenset(moved_away(store, class_id))
            sql = "SELECT lesson_id, active FROM assignments WHERE class_id = ?"
            active, everyone = {row[0]: row[1] for row in store.rows(sql, class_id)}, here | left
            given = [
                one
                for one in lessons
                if one.id in active
                and one.id in (selection.lesson_ids or [one.id])
                and ((active[one.id] and not one.archived and not selection.first_day) or begun[one.id] & everyone)
            ]
            if everyone and (given or not selection.lesson_ids):
                groups.append(Group(label, here, left, given))
    return groups


def _unknown(what: str, name: str, known: Iterable[str]) -> PrecisError:
    choices = list(dict.fromkeys(known))
    shown = ", ".join(choices[:_CHOICES_SHOWN]) + (", ..." if len(choices) > _CHOICES_SHOWN else ".")
    return PrecisError(f"There is no {what} {name}. " + (f"Choose from: {shown}" if choices else "Add one first."))
