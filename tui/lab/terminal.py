"""A browser's seat runs on a pseudo-terminal, like every other seat, so it saves and restarts as they do."""

import asyncio
import fcntl
import os
import pty
import struct
import subprocess
import termios
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import suppress

_MOST_COLUMNS, _MOST_ROWS = 400, 150
_SAVING_SECONDS = 30  # longer than a seat waits for the store
_FULL_SECONDS = 0.005  # until the seat has read some more
_ENVIRONMENT = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
_NOT_INHERITED = ("COLUMNS", "LINES", "NO_COLOR", "SSH_", "TEXTUAL")


class PseudoTerminal:
    def __init__(self, command: Sequence[str], env: Mapping[str, str], width: int, height: int, link: int) -> None:
        """The command inherits `link`, a file descriptor."""
        self._unwritten, self._is_open = b"", True
        self._end, far = pty.openpty()
        inherited = {name: value for name, value in env.items() if not name.startswith(_NOT_INHERITED)}
        try:
            os.set_blocking(self._end, False)
            self.resize(width, height)
            self._process = subprocess.Popen(
                command,
                stdin=far,
                stdout=far,
                stderr=far,
                cwd="/",
                env=inherited | _ENVIRONMENT,
                pass_fds=[link],
                start_new_session=True,
            )
        except OSError:
            os.close(self._end)
            raise
        finally:
            os.close(far)

    async def output(self) -> AsyncIterator[bytes]:
        """Until the seat closes."""
        with suppress(OSError):
            while True:
                await self._readable()
                with suppress(BlockingIOError):
                    yield os.read(self._end, 1 << 16)

    async def write(self, data: bytes) -> None:
        """Calls may overlap, as when a page connects again during a long paste. Their order is kept."""
        self._unwritten += data
        while self._unwritten and self._is_open:
            try:
                self._unwritten = self._unwritten[os.write(self._end, self._unwritten) :]
            except BlockingIOError:
                await asyncio.sleep(_FULL_SECONDS)

    async def hang_up(self) -> None:
        """The kernel tells the seat, which saves and ends. It would do the same if this process were killed."""
        self._is_open = False
        os.close(self._end)
        for _ in range(_SAVING_SECONDS * 10):
            if self._process.poll() is not None:
                return
            await asyncio.sleep(0.1)
        self._process.kill()

    def resize(self, width: int, height: int) -> None:
        size = max(1, min(height, _MOST_ROWS)), max(1, min(width, _MOST_COLUMNS))
        if self._is_open:
            fcntl.ioctl(self._end, termios.TIOCSWINSZ, struct.pack("4H", *size, 0, 0))

    async def _readable(self) -> None:
        loop, ready = asyncio.get_running_loop(), asyncio.Event()
        loop.add_reader(self._end, ready.set)
        try:
            await ready.wait()
        finally:
            loop.remove_reader(self._end)
