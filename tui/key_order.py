"""Keys take effect in the order typed, even when a busy box or a slow link delivers them all at once.

Textual hands a letter straight to the focused widget, but runs Enter, Tab and Backspace a few messages later. Left to
itself, it would put a password typed ahead into the name field.
"""

import termios
from collections import deque
from contextlib import suppress

from textual import events
from textual.message import Message
from textual.timer import Timer
from textual.widgets import Input, TextArea

from tui.textual_private import DiscreetApp

_LAPS = 2  # one behind the key, and one behind what its action sends
_PATIENCE_SECONDS = 0.5  # a widget that closes meanwhile drops the message


class Behind(Message):
    """Follows a key from the focused widget up to the app."""

    def __init__(self, key: events.Event, laps: int) -> None:
        super().__init__()
        self.key, self.laps = key, laps


class KeysInOrder(DiscreetApp, inherit_bindings=False):
    def __init__(self) -> None:
        super().__init__()
        self._held: deque[events.Key | events.Paste] = deque()
        self._awaited: events.Event | None = None
        self._patience: Timer | None = None

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self._held.append(_as_meant(event))
            await self._release()
        else:
            await super().on_event(event)

    async def on_behind(self, message: Behind) -> None:
        if message.key is self._awaited and not (message.laps and self._follow(message.key, message.laps)):
            self._awaited = None
            await self._release()

    async def _release(self) -> None:
        while self._held and self._awaited is None:
            event = self._held.popleft()
            is_text = isinstance(event, events.Paste) or event.is_printable
            is_text &= isinstance(self.focused, Input | TextArea)
            await super().on_event(event)
            if not is_text and self._follow(event, _LAPS):
                self._awaited = event

    def _follow(self, key: events.Event, laps: int) -> bool:
        if self._patience:
            self._patience.stop()
        self._patience = self.set_timer(_PATIENCE_SECONDS, lambda: self.post_message(Behind(key, 0)))
        return bool(self.screen_stack) and (self.focused or self.screen).post_message(Behind(key, laps - 1))


def _as_meant(event: events.Key | events.Paste) -> events.Key | events.Paste:
    """Terminals send Ctrl+Backspace as ^H, which Textual calls Backspace. A few do send Backspace so, and say it."""
    if isinstance(event, events.Key) and event.character == "\b":
        with suppress(termios.error):
            if termios.tcgetattr(0)[-1][termios.VERASE] != b"\b":
                return events.Key("ctrl+backspace", None)
    return event
