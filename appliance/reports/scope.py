"""Which classes, students and lessons a report is about."""

import time
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from appliance.classroom.lessons.library import Lesson, select_lessons
from appliance.classroom.names import name_key
from appliance.classroom.work.review import MEMBERS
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
    lessons: list[Lesson]


def parse_day(typed: str) -> date | None:
    try:
        day = date.fromisoformat(typed.strip()) if typed.strip() else None
    except ValueError:
        day = date.min
    if day and not 1970 <= day.year < date.max.year:
        raise PrecisError(f"“{typed}” is not a date. Write the year, the month and the day: 2026-09-30.")
    return day


def box_labels(store: Store) -> dict[str, str]:
    """By uid. Boxes that share a name are told apart by the start of theirs."""
    boxes = store.rows("SELECT uid, name FROM boxes")
    uses = Counter(name for _, name in boxes)
    return {uid: name if uses[name] == 1 else f"{name} {uid[:4].upper()}" for uid, name in boxes}


def class_labels(store: Store) -> dict[int, str]:
    """By id, this year's first. No two are alike, whatever their boxes and years."""
    boxes, uses, labels = box_labels(store), Counter[str](), {}
    rows = store.rows("SELECT id, name, archived, box FROM classes ORDER BY archived, name_key, box, id")
    from_many = len({row["box"] for row in rows}) > 1
    for class_id, name, archived, box in rows:
        label = name + (f" at {boxes[box]}" if from_many else "") + (" (past)" if archived else "")
        uses[label] += 1
        labels[class_id] = label if uses[label] == 1 else f"{label} {uses[label]}"
    return labels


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
    """By title, by book, or by the id that `precis lesson list --json` gives."""
    lessons, found = select_lessons(store), set[int]()
    for name in names:
        matches = [one.id for one in lessons if name_key(name) in {name_key(one.title), name_key(one.book)} - {""}]
        matches = matches or [one.id for one in lessons if str(one.id) == name]
        if not matches:
            raise _unknown("lesson", name, (one.title for one in lessons))
        found.update(matches)
    return found


def find_groups(store: Store, selection: Selection) -> list[Group]:
    lessons = {lesson.id: lesson for lesson in select_lessons(store)}
    begun = defaultdict(set)
    for student_id, lesson_id in store.rows("SELECT student_id, lesson_id FROM progress WHERE attempts"):
        begun[lesson_id].add(student_id)
    groups = []
    for class_id, label in class_labels(store).items():
        if class_id in (selection.class_ids or [class_id]):
            members = frozenset(row[0] for row in store.rows(MEMBERS, class_id))
            given = [
                lessons[lesson_id]
                for lesson_id, active in store.rows(
                    "SELECT lesson_id, active FROM assignments WHERE class_id = ? ORDER BY lesson_id", class_id
                )
                if lesson_id in (selection.lesson_ids or [lesson_id])
                and ((active and not lessons[lesson_id].archived) or begun[lesson_id] & members)
            ]
            if members and (given or not selection.lesson_ids):
                groups.append(Group(label, members, given))
    return groups


def _unknown(what: str, name: str, known: Iterable[str]) -> PrecisError:
    choices = list(dict.fromkeys(known))
    shown = ", ".join(choices[:_CHOICES_SHOWN]) + (", ..." if len(choices) > _CHOICES_SHOWN else ".")
    return PrecisError(f"There is no {what} {name}. " + (f"Choose from: {shown}" if choices else "Add one first."))
