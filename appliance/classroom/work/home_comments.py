"""What a teacher writes on a student's report for home. The latest stands, and each is kept, so stores merge."""

import math
from typing import NamedTuple

from appliance.classroom.box import Box
from appliance.classroom.names import clean_note
from appliance.errors import PrecisError
from appliance.store.database import Store

MAX_COMMENT = 600  # characters, which fit on the page
_WRITING_TIME = 30 * 24 * 3600  # reports are often written after the term's last day


class HomeComment(NamedTuple):
    teacher: str = ""
    text: str = ""
    time: int = 0


def home_comment(store: Store, student_id: int, period: tuple[float, float] = (-math.inf, math.inf)) -> HomeComment:
    row = store.row(
        """SELECT teacher, text, time FROM home_comments WHERE student_id = ? AND time >= ? AND time < ?
           ORDER BY number DESC, time DESC, uid DESC LIMIT 1""",
        *(student_id, period[0], period[1] + _WRITING_TIME),
    )
    return HomeComment(*row or ())


def set_home_comment(store: Store, student_id: int, teacher: str, text: str) -> None:
    """An empty one takes the comment away."""
    text = " ".join(clean_note(text).split())
    if len(text) > MAX_COMMENT:
        raise PrecisError(f"The page has room for {MAX_COMMENT} characters. Shorten the comment.")
    with store.transaction():
        if not store.row("SELECT 1 FROM students WHERE id = ?", student_id):
            raise PrecisError("That student has been erased.")
        store.append(
            "home_comments", {"student_id": student_id}, teacher=teacher, time=Box(store).note_time(), text=text
        )
