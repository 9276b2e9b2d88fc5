"""Classes, and the turn of the school year."""

import re
import time
from collections.abc import Mapping
from dataclasses import dataclass

from appliance.classroom.labels import box_labels, told_apart
from appliance.classroom.names import clean_name, name_key
from appliance.errors import PrecisError
from appliance.store.database import Store


@dataclass(frozen=True)
class SchoolClass:
    id: int
    name: str
    archived: bool
    size: int
    label: str  # no two classes have the same


class Classes:
    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> list[SchoolClass]:
        """This year's classes, then past ones."""
        rows = self._store.rows(
            """SELECT id, name, archived, (
                   SELECT count(*) FROM enrolments JOIN students ON students.id = student_id
                   WHERE class_id = classes.id AND active AND (classes.archived OR NOT students.archived)
               ) FROM classes ORDER BY archived, name_key, closed_in DESC, id DESC"""
        )
        labels = class_labels(self._store)
        return [SchoolClass(key, name, bool(archived), size, labels[key]) for key, name, archived, size in rows]

    def current(self) -> list[SchoolClass]:
        return [group for group in self.all() if not group.archived]

    def find(self, name: str) -> int | None:
        sql = "SELECT id FROM classes WHERE name_key = ? AND box = ? AND NOT archived"
        class_id: int | None = self._store.value(sql, name_key(name), self._store.box)
        return class_id

    def require(self, name: str) -> int:
        if class_id := self.find(name):
            return class_id
        known = ", ".join(group.name for group in self.current())
        raise PrecisError(f"There is no class {name}. " + (f"Choose from: {known}." if known else "Import one first."))

    def find_or_add(self, name: str) -> int:
        name = _class_name(name)
        with self._store.transaction():
            return self.find(name) or self._store.insert(
                "classes", box=self._store.box, name=name, name_key=name_key(name)
            )

    def edit(self, class_id: int, name: str, *, archived: bool = False, seen: SchoolClass | None = None) -> None:
        """A form gives the class that it showed as `seen`. Only what differs from that is changed."""
        name = _class_name(name)
        with self._store.transaction():
            now = next(group for group in self.all() if group.id == class_id)
            name = now.name if seen and name == seen.name else name
            archived = now.archived if seen and archived == seen.archived else archived
            if (
                not archived
                and (name, archived) != (now.name, now.archived)
                and self.find(name) not in (None, class_id)
            ):
                raise PrecisError(f"There is already a class {name}. Choose another name.")
            self._store.revise("classes", {"id": class_id}, name=name, name_key=name_key(name))
            if archived != now.archived:
                year = time.localtime().tm_year if archived else 0
                self._store.revise("classes", {"id": class_id}, archived=archived, closed_in=year)

    def roll_over(self, next_names: Mapping[int, str]) -> None:
        """Close those classes, keeping their work, and move each one's students to the class named for it.

        An empty name means that they leave: students left with no class are archived.
        """
        store = self._store
        with store.transaction():
            sql = "SELECT student_id FROM enrolments WHERE class_id = ? AND active"
            members = {class_id: [row[0] for row in store.rows(sql, class_id)] for class_id in next_names}
            for class_id in next_names:
                store.revise("classes", {"id": class_id}, archived=True, closed_in=time.localtime().tm_year)
            for class_id, name in next_names.items():
                if name.strip():
                    next_id = self.find_or_add(name)
                    for student_id in members[class_id]:
                        store.link("enrolments", True, class_id=next_id, student_id=student_id)
            sql = "SELECT student_id FROM enrolments JOIN classes ON id = class_id WHERE active AND NOT archived"
            for student_id in set().union(*members.values()) - {row[0] for row in store.rows(sql)}:
                store.revise("students", {"id": student_id}, archived=True)


def members(store: Store, class_id: int) -> dict[int, str]:
    """Names by id, in the order of the names. A past class keeps those who have since left the school."""
    return _enrolled(store, class_id, "active AND (classes.archived OR NOT students.archived)")


def moved_away(store: Store, class_id: int) -> dict[int, str]:
    """Those who have left the class with work on one of its lessons that none of their present classes has."""
    return _enrolled(
        store,
        class_id,
        """NOT active AND NOT students.archived AND EXISTS (
               SELECT 1 FROM assignments AS given JOIN attempts USING (lesson_id)
               WHERE given.class_id = ?1 AND attempts.student_id = students.id AND NOT EXISTS (
                   SELECT 1 FROM enrolments AS now JOIN assignments AS theirs USING (class_id)
                   WHERE now.student_id = students.id AND now.active
                       AND theirs.lesson_id = given.lesson_id AND theirs.active))""",
    )


def _enrolled(store: Store, class_id: int, where: str) -> dict[int, str]:
    sql = f"""SELECT students.id, students.name FROM enrolments JOIN students ON students.id = student_id
              JOIN classes ON classes.id = class_id WHERE class_id = ?1 AND {where}
              ORDER BY students.name_key, students.uid"""
    return {row[0]: row[1] for row in store.rows(sql, class_id)}


def class_labels(store: Store) -> dict[int, str]:
    """By id, this year's first. No two are alike, whatever their boxes and years."""
    rows = store.rows("SELECT * FROM classes ORDER BY archived, name_key, box, closed_in, uid")
    boxes = box_labels(store) if len({row["box"] for row in rows}) > 1 else {}
    labels = told_apart(
        rows,
        lambda row: row["name"] + (f" at {boxes[row['box']]}" if boxes else "") + " (past)" * row["archived"],
        lambda row: str(row["closed_in"] or ""),
    )
    return {row["id"]: label.replace("(past) (", "(past, ") for row, label in zip(rows, labels, strict=True)}


def next_year(name: str) -> str:
    """A first guess: `7A` becomes `8A`."""
    return re.sub(r"\d+", lambda number: str(int(number[0]) + 1), name, count=1)


def _class_name(typed: str) -> str:
    if re.search("[,;]", typed):
        raise PrecisError(f"The class “{typed}” has a comma or a semicolon, which separate classes. Leave it out.")
    return clean_name(typed, "class")
