"""What someone was typing in a message or a form when their seat signed out. It waits until they open that again."""

from collections.abc import Mapping
from typing import NamedTuple

from appliance.classroom.records import Lesson
from appliance.store.codec import decode, encode
from appliance.store.database import Store

_OWN = "teacher_id IS ?1 AND (?1 NOT NULL OR student_id = ?2)"


class Place(NamedTuple):
    key: str  # the same whenever that form is opened for that record
    title: str  # as it follows "You had not finished"
    about: int | None = None  # the student with whose erasure a teacher's typing must go

    @classmethod
    def of_settings(cls, lesson: Lesson) -> "Place":
        return cls(f"settings {lesson.id}", f"editing {lesson.title}")


class Unfinished:
    """One person's."""

    def __init__(self, store: Store, *, teacher_id: int | None = None, student_id: int | None = None) -> None:
        self._store, self._writer = store, (teacher_id, student_id)

    def keep(self, place: Place, typed: Mapping[str, str]) -> None:
        """Unless the writer, or the student that it is about, has gone from the box."""
        self._store.run(
            """INSERT INTO unfinished (teacher_id, student_id, place, title, typed) SELECT ?1, ?2, ?3, ?4, ?5
               WHERE (?1 IS NULL OR ?1 IN (SELECT id FROM teachers))
               AND (?2 IS NULL OR ?2 IN (SELECT id FROM students))""",
            *(self._writer[0], self._writer[1] or place.about, place.key, place.title, encode(typed)),
        )

    def take(self, place: Place) -> dict[str, str]:
        """The latest. If two seats each left some, the other comes at the next opening."""
        sql = f"SELECT typed FROM unfinished WHERE {_OWN} AND place = ?3 ORDER BY rowid DESC"
        if not (stored := self._store.value(sql, *self._writer, place.key)):
            return {}
        sql = f"DELETE FROM unfinished WHERE {_OWN} AND (place, typed) = (?3, ?4)"  # a closing seat may save twice
        self._store.run(sql, *self._writer, place.key, stored)
        typed: dict[str, str] = decode(stored, dict[str, str])
        return typed

    def announce(self) -> list[str]:
        """The titles of what the writer has not yet been told of."""
        rows = self._store.rows(f"SELECT DISTINCT title FROM unfinished WHERE {_OWN} AND NOT announced", *self._writer)
        if rows:
            self._store.run(f"UPDATE unfinished SET announced = 1 WHERE {_OWN}", *self._writer)
        return [row[0] for row in rows]
