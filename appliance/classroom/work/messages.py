"""The one thread between a student and the teachers at each lesson, whatever the attempt."""

from collections.abc import Sequence
from dataclasses import dataclass

from appliance.classroom.records import Act
from appliance.classroom.work.marks import next_place
from appliance.store.database import Store

# Student ?1's messages, and the teachers' acts on their attempts.
_ENTRIES = """SELECT entry.*, teacher != '' AND id > coalesce(iif(act IS NULL, last_message, last_mark), 0) AS unread
    FROM (SELECT id, lesson_id, attempt_id, number, time, uid, teacher, text, NULL AS act, NULL AS grade
          FROM messages WHERE student_id = ?1
          UNION ALL SELECT marks.id, lesson_id, attempt_id, marks.number, marks.time, marks.uid, teacher, '', act, grade
          FROM attempts JOIN marks ON attempt_id = attempts.id WHERE student_id = ?1) AS entry
    LEFT JOIN readings ON readings.student_id = ?1 AND readings.lesson_id = entry.lesson_id"""


@dataclass(frozen=True)
class Message:
    """Something that was written or, if it has an `act`, something that a teacher did to an attempt."""

    id: int
    teacher: str  # empty if the student wrote it
    time: int
    text: str
    attempt_id: int | None
    act: Act | None
    grade: float | None
    unread: bool  # by the student


def thread(store: Store, student_id: int, lesson_id: int) -> list[Message]:
    """Oldest first."""
    rows = store.rows(f"{_ENTRIES} WHERE entry.lesson_id = ?2 ORDER BY number, time, uid", student_id, lesson_id)
    return [
        Message(
            *(row["id"], row["teacher"], row["time"], row["text"], row["attempt_id"]),
            *(row["act"] and Act(row["act"]), row["grade"], bool(row["unread"])),
        )
        for row in rows
    ]


def unread_counts(store: Store, student_id: int) -> dict[int, int]:
    """By lesson."""
    rows = store.rows(f"SELECT lesson_id, count(*) FROM ({_ENTRIES}) WHERE unread GROUP BY lesson_id", student_id)
    return {row[0]: row[1] for row in rows}


def add_message(store: Store, student_id: int, lesson_id: int, teacher: str, text: str, attempt_id: int | None) -> None:
    with store.transaction():
        work = {"student_id": student_id, "lesson_id": lesson_id, "attempt_id": attempt_id}
        store.insert("messages", **work, **next_place(store, student_id, lesson_id), teacher=teacher, text=text)


def note_as_read(store: Store, student_id: int, lesson_id: int, shown: Sequence[Message]) -> None:
    """Whatever has arrived since those were shown stays unread."""
    if any(message.unread for message in shown):
        store.run(
            """INSERT INTO readings VALUES (?1, ?2, ?3, ?4) ON CONFLICT (student_id, lesson_id) DO UPDATE
               SET last_message = max(last_message, ?3), last_mark = max(last_mark, ?4)""",
            *(student_id, lesson_id),
            max((message.id for message in shown if not message.act), default=0),
            max((message.id for message in shown if message.act), default=0),
        )
