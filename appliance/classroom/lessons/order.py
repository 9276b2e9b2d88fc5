"""Where a section stands in its book. A book is known by its box and its title."""

from collections.abc import Iterator, Sequence
from itertools import count

from appliance.classroom.lessons.listing import select_lessons
from appliance.classroom.records import Lesson
from appliance.errors import PrecisError
from appliance.store.database import Store


def titles_for(book: str) -> Iterator[str]:
    """A second book of one title takes the second of these."""
    return (f"{book} ({number})" if number > 1 else book for number in count(1))


def sections_of(store: Store, box: str, book: str) -> list[Lesson]:
    return select_lessons(store, "box = ? AND book = ? AND NOT archived", box, book)


def make_room(store: Store, book: str, wanted: int, before: Sequence[int], after: Sequence[int]) -> int:
    """The number for a new section of this box's book, between the lessons with those ids. Later ones move down."""
    sql = "SELECT id, section FROM lessons WHERE box = ? AND book = ? AND NOT archived"
    numbers = {row[0]: row[1] for row in store.rows(sql, store.box, book)}
    least = numbers[before[-1]] + 1 if before else 1
    number = max(least, min(wanted, numbers[after[0]]) if after else wanted)
    if number in numbers.values():
        for lesson_id, section in numbers.items():
            if section >= number:
                store.revise("lessons", {"id": lesson_id}, section=section + 1)
    return number


def move_section(store: Store, lesson: Lesson, by: int) -> None:
    if not lesson.book or lesson.archived:
        raise PrecisError("Only a section of a book can be moved, and not while it is archived.")
    with store.transaction():
        order = [section.id for section in sections_of(store, lesson.box, lesson.book)]
        place = order.index(lesson.id)
        order.insert(max(place + by, 0), order.pop(place))
        for number, lesson_id in enumerate(order, 1):
            store.revise("lessons", {"id": lesson_id}, section=number)
