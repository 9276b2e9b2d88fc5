"""A browser's seat runs on a pseudo-terminal, like every other seat.

textual-serve's own pipe would end the seat without saving its draft, and could not start it again after a fault.
"""

import asyncio
import fcntl
import os
import pty
import struct
import subprocess
import termios
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import suppress

_MOST_COLUMNS, _MOST_ROWS = 400, 150
_SAVING_SECONDS = 30  # longer than a seat waits for the store
_ENVIRONMENT = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
_NOT_INHERITED = ("COLUMNS", "LINES", "NO_COLOR", "SSH_", "TEXTUAL")


class PseudoTerminal:
    """Takes the calls that textual-serve makes of its `AppService`."""

    def __init__(self, command: Sequence[str], env: Mapping[str, str], width: int, height: int) -> None:
        self._end, far = pty.openpty()
        inherited = {name: value for name, value in env.items() if not name.startswith(_NOT_INHERITED)}
        try:
            os.set_blocking(self._end, False)
            self._resize(width, height)
            self._process = subprocess.Popen(
                command,
                stdin=far,
                stdout=far,
                stderr=far,
                cwd="/",
                env=inherited | _ENVIRONMENT,
                start_new_session=True,
            )
        except OSError:
            os.close(self._end)
            raise
        finally:
            os.close(far)

    async def output(self) -> AsyncIterator[bytes]:
        """Until the seat closes."""
        loop = asyncio.get_running_loop()
        with suppress(OSError):
            while True:
                await self._ready(loop.add_reader, loop.remove_reader)
                with suppress(BlockingIOError):
                    yield os.read(self._end, 1 << 16)

    async def send_bytes(self, data: bytes) -> None:
        loop = asyncio.get_running_loop()
        while data and self._process.poll() is None:
            try:
                data = data[os.write(self._end, data) :]
            except BlockingIOError:
                await self._ready(loop.add_writer, loop.remove_writer)

    async def set_terminal_size(self, width: int, height: int) -> None:
        self._resize(width, height)

    async def focus(self) -> None:
        """The browser's terminal reports this itself."""

    blur = focus

    async def hang_up(self) -> None:
        """The kernel tells the seat, which saves and ends. It would do the same if this process were killed."""
        os.close(self._end)
        for _ in range(_SAVING_SECONDS * 10):
            if self._process.poll() is not None:
                return
            await asyncio.sleep(0.1)
        self._process.kill()

    def _resize(self, width: int, height: int) -> None:
        size = max(1, min(height, _MOST_ROWS)), max(1, min(width, _MOST_COLUMNS))
        fcntl.ioctl(self._end, termios.TIOCSWINSZ, struct.pack("4H", *size, 0, 0))

    async def _ready(self, watch: Callable[..., None], stop: Callable[[int], bool]) -> None:
        ready = asyncio.Event()
        watch(self._end, ready.set)
        try:
            await ready.wait()
        finally:
            stop(self._end)
