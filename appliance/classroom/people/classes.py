"""Classes, and the turn of the school year."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from appliance.classroom.names import clean_name, name_key
from appliance.errors import PrecisError
from appliance.store.database import Store


@dataclass(frozen=True)
class SchoolClass:
    id: int
    name: str
    archived: bool
    size: int


class Classes:
    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> list[SchoolClass]:
        """This year's classes, then past ones."""
        rows = self._store.rows(
            """SELECT id, name, archived, (
                   SELECT count(*) FROM enrolments JOIN students ON students.id = student_id
                   WHERE class_id = classes.id AND active AND (classes.archived OR NOT students.archived)
               ) FROM classes ORDER BY archived, name_key, id DESC"""
        )
        return [SchoolClass(class_id, name, bool(archived), size) for class_id, name, archived, size in rows]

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

    def edit(self, class_id: int, name: str, *, archived: bool = False) -> None:
        name = _class_name(name)
        with self._store.transaction():
            if not archived and self.find(name) not in (None, class_id):
                raise PrecisError(f"There is already a class {name}. Choose another name.")
            self._store.revise("classes", {"id": class_id}, name=name, name_key=name_key(name), archived=archived)

    def roll_over(self, next_names: Mapping[int, str]) -> None:
        """Close those classes, keeping their work, and move each one's students to the class named for it.

        An empty name means that they leave: students left with no class are archived.
        """
        store = self._store
        with store.transaction():
            sql = "SELECT student_id FROM enrolments WHERE class_id = ? AND active"
            members = {class_id: [row[0] for row in store.rows(sql, class_id)] for class_id in next_names}
            for class_id in next_names:
                store.revise("classes", {"id": class_id}, archived=True)
            for class_id, name in next_names.items():
                if name.strip():
                    next_id = self.find_or_add(name)
                    for student_id in members[class_id]:
                        store.link("enrolments", True, class_id=next_id, student_id=student_id)
            sql = "SELECT student_id FROM enrolments JOIN classes ON id = class_id WHERE active AND NOT archived"
            for student_id in set().union(*members.values()) - {row[0] for row in store.rows(sql)}:
                store.revise("students", {"id": student_id}, archived=True)


def next_year(name: str) -> str:
    """A first guess: `7A` becomes `8A`."""
    return re.sub(r"\d+", lambda number: str(int(number[0]) + 1), name, count=1)


def _class_name(typed: str) -> str:
    if re.search("[,;]", typed):
        raise PrecisError(f"The class “{typed}” has a comma or a semicolon, which separate classes. Leave it out.")
    return clean_name(typed, "class")
