"""What a student keeps beside their attempts at a lesson, in a record of its kind's design."""

from typing import Any

from appliance.classroom.kind import kind_named
from appliance.store.codec import decode, encode
from appliance.store.database import Store


def read_notes(store: Store, student_id: int, lesson_id: int) -> Any:
    kind = kind_named(store.value("SELECT kind FROM lessons WHERE id = ?", lesson_id))
    detail = store.value("SELECT detail FROM reflections WHERE (student_id, lesson_id) = (?, ?)", student_id, lesson_id)
    return decode(detail or "{}", kind.notes)


def write_notes(store: Store, student_id: int, lesson_id: int, notes: object) -> None:
    with store.transaction():
        sql = "INSERT OR IGNORE INTO reflections (student_id, lesson_id, detail) VALUES (?, ?, '{}')"
        store.run(sql, student_id, lesson_id)
        store.revise("reflections", {"student_id": student_id, "lesson_id": lesson_id}, detail=encode(notes))
