"""A teacher's rubric mark, as the student reads it."""

from collections.abc import Iterator, Sequence

from textual.content import Content

from appliance.classroom.records import Attempt
from appliance.kinds.essay.drafts import rubric_mark
from tui.essay.view import heading
from tui.look import plain


def latest_rubric(attempts: Sequence[Attempt]) -> Iterator[Content | str]:
    """It stays in sight through later drafts."""
    for attempt in reversed(attempts):
        if given := rubric_mark(attempt):
            yield heading(f"{attempt.mark.teacher}'s mark for draft {attempt.number}: {attempt.percent}%")
            yield from (plain(f"{name}: ", "bold") + plain(level) for name, level in given.in_words)
            yield ""
            return
