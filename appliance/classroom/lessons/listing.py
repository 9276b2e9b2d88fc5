"""Lessons in their order, each with a label of its own."""

from functools import cache
from typing import Any

from msgspec.structs import replace

from appliance.classroom.labels import box_labels, told_apart
from appliance.classroom.records import Lesson
from appliance.store.database import Store

_COLUMNS = "id, uid, box, kind, title, book, section, tries, archived, version_id, word_count, part_of"


def select_lessons(store: Store, where: str = "1", *values: Any) -> list[Lesson]:
    """In the order that they were added, with each book's sections together and the archived last.

    Quick checks come straight after their reading.
    """
    rows = store.rows(f"SELECT {_COLUMNS} FROM current_lessons WHERE {where} ORDER BY id", *values)
    lessons = [Lesson(**{**row, "archived": bool(row["archived"])}) for row in rows]
    firsts = {(one.box, one.book): one.id for one in reversed(lessons) if one.book}
    places = {one.uid: (firsts.get((one.box, one.book), one.id), one.section, one.uid) for one in lessons}
    lessons.sort(key=lambda one: (one.archived, places.get(one.part_of, places[one.uid]), bool(one.part_of)))
    boxes = cache(lambda: box_labels(store))
    labels = told_apart(
        lessons,
        lambda one: one.title,
        lambda one: boxes()[one.box],
        lambda one: "archived" * one.archived,
        lambda one: one.book,
        lambda one: f"section {one.section}" if one.book else "",
        lambda one: one.kind,
    )
    return [replace(lesson, label=label) for lesson, label in zip(lessons, labels, strict=True)]
