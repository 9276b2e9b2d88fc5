"""A real seat, driven by its keys from outside."""

import os
import pty
import re
import select
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import psutil

from appliance.store.home import is_locked
from appliance.worker.presence import STARTING_LOCK

PATIENCE = 90
_REST_SECONDS = 0.06
COLOURS = re.compile(rb"\x1b\[[\d;]*m")


class Terminal:
    """A seat's process, on a pseudo-terminal of 80 by 24."""

    def __init__(self, home: Path, prelude: str = "") -> None:
        self._home, self.output = home, b""
        self._end, far = pty.openpty()
        program = f"{prelude}\nfrom appliance.cli.main import precis; precis([])"
        env = os.environ | {"PRECIS_HOME": str(home), "TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}
        self.process = subprocess.Popen([sys.executable, "-c", program], stdin=far, stdout=far, stderr=far, env=env)
        os.close(far)

    def until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(COLOURS.sub(b"", self.output)[-2500:].decode(errors="replace"))
            if select.select([self._end], [], [], 0.05)[0]:
                self.output += os.read(self._end, 65536)

    def send(self, keys: bytes, then: str) -> float:
        """Milliseconds until the seat draws text that matches `then`."""
        start, began = len(self.output), time.perf_counter()
        os.write(self._end, keys)
        self.until(lambda: re.search(then.encode(), COLOURS.sub(b"", self.output[start:])))
        return 1000 * (time.perf_counter() - began)

    def rest(self) -> None:
        """Until it has been idle for a moment."""
        used = None
        while used != (used := self.processor_seconds()):
            end = time.monotonic() + _REST_SECONDS
            self.until(lambda end=end: time.monotonic() > end)

    def processor_seconds(self) -> float:
        return sum(psutil.Process(self.process.pid).cpu_times()[:2])

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self._end)
        while is_locked(self._home / STARTING_LOCK):  # the worker leaves with the last seat
            time.sleep(0.05)
