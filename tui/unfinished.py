"""Keeps what is typed in a message or a form if the seat signs out, and puts it back when that is next opened."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from appliance.classroom.people.unfinished import Place
from appliance.errors import PrecisError
from tui.terminal import Terminal
from tui.widgets.fields import Field


class KeptFields:
    def __init__(self, place: Place, fields: Sequence[Field]) -> None:
        self._place, self._shown = place, {field: field.value for field in fields}

    def unsaved(self, seat: Terminal) -> Callable[[], None] | None:
        """Only the fields that were changed, so that the others show what is stored by then."""
        typed = {field.label: field.value for field, shown in self._shown.items() if field.value != shown}
        return partial(seat.desk.unfinished.keep, self._place, typed) if typed and seat.desk else None

    def restore(self, seat: Terminal) -> None:
        with suppress(PrecisError):  # on a full disk it stays kept
            if typed := seat.desk and seat.desk.unfinished.take(self._place):
                for field in self._shown:
                    if field.label in typed:
                        field.fill(typed[field.label])
                seat.tell("What you were typing last time is back.")
