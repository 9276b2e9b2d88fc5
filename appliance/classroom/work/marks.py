"""Teachers' acts on attempts. Each is a row of its own that says nothing else, so a merge keeps them all."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from appliance.classroom.box import Box
from appliance.classroom.kind import Kind
from appliance.classroom.records import Act, Attempt, Mark, Order, Outcome
from appliance.store import lineage
from appliance.store.codec import decode, encode
from appliance.store.database import Store

ACTS = "json_group_array(json_array(json_array(number, time, uid), teacher, act, grade, detail))"


class _Row(Struct, array_like=True):
    order: Order
    teacher: str
    act: Act
    grade: float | None
    detail: str


def mark_of(acts: str, kind: Kind[Any]) -> Mark:
    """What one attempt's `ACTS` add up to. A pass or a send-back keeps the grade, and a new grade replaces them."""
    mark = Mark()
    for row in sorted(decode(acts, list[_Row]), key=lambda row: row.order):
        if row.act is Act.RELEASE:
            mark = replace(mark, teacher=mark.teacher or row.teacher, released=True)
        elif row.act is Act.ACCEPT:
            accepted = (*mark.accepted, decode(row.detail, tuple[int, int]))
            mark = replace(mark, teacher=mark.teacher or row.teacher, accepted=accepted)
        elif row.act is Act.UNACCEPT:
            span = decode(row.detail, tuple[int, int])
            mark = replace(mark, accepted=tuple(other for other in mark.accepted if other != span))
        elif row.act in (Act.PASS, Act.SEND_BACK):
            outcome = Outcome.PASSED if row.act is Act.PASS else Outcome.REVISE
            mark = replace(mark, teacher=row.teacher, outcome=outcome, order=row.order)
        else:
            detail = None if row.detail == "null" else decode(row.detail, kind.mark_detail)
            mark = Mark(row.teacher, None, row.grade, detail, mark.released, row.order, mark.accepted)
    return mark


def add_mark(
    store: Store, attempt: Attempt, teacher: str, act: Act, grade: float | None = None, detail: object = None
) -> None:
    """Call it in a transaction."""
    place = next_place(store, attempt.student_id, attempt.lesson_id)
    earlier = store.rows(
        """SELECT marks.uid, follows FROM attempts JOIN marks ON attempt_id = attempts.id
           WHERE student_id = ? AND lesson_id = ?""",
        attempt.student_id,
        attempt.lesson_id,
    )
    said = {"teacher": teacher, "act": act.value, "grade": grade, "detail": encode(detail)}
    store.insert("marks", attempt_id=attempt.id, follows=lineage.follows(earlier), **said, **place)


def next_place(store: Store, student_id: int, lesson_id: int) -> dict[str, int]:
    """The number and the time of the next mark or message about that work."""
    latest = store.value(
        """SELECT max(number) FROM (
               SELECT number FROM messages WHERE student_id = ?1 AND lesson_id = ?2
               UNION ALL SELECT marks.number FROM attempts JOIN marks ON attempt_id = attempts.id
               WHERE student_id = ?1 AND lesson_id = ?2)""",
        student_id,
        lesson_id,
    )
    return {"number": (latest or 0) + 1, "time": Box(store).note_time()}
