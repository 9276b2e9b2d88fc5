"""The moment between handing in and feedback.

Drawing a screen costs the box more than scoring a summary does. So one line says that the work is saved, and the screen
is drawn once, with the feedback, unless that is slow or a key is pressed.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress

from appliance.errors import PrecisError
from tui.seating import Seating

SAVED = "Handed in and saved. Your feedback is on its way..."
_HOLD_SECONDS, _EAGER_SECONDS = 4, 10  # after that, the seat's own tick notices the feedback
_SECONDS_EACH, _LONGEST_SLEEP = 0.015, 0.15  # the further back in the queue, the less often it looks


async def await_feedback(seat: Seating, place_in_queue: Callable[[], int]) -> None:
    began = time.monotonic()
    with ExitStack() as hold, suppress(PrecisError):  # the next tick reports it
        if not seat.is_headless:
            hold.callback(seat.screen.refresh)
            hold.enter_context(seat.batch_update())
            line = f" {SAVED}".ljust(seat.size.width)[: seat.size.width]
            seat.write_to_terminal(f"\x1b7\x1b[H\x1b[0;7m{line}\x1b[0m\x1b8")  # over the title, in reverse video
        while (place := place_in_queue()) and time.monotonic() - began < _EAGER_SECONDS:
            if seat.last_touched > began or time.monotonic() - began > _HOLD_SECONDS:
                hold.close()
            await asyncio.sleep(min(place * _SECONDS_EACH, _LONGEST_SLEEP))
        seat.look_for_changes()
