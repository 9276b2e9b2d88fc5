"""A seat's side of the worker: it says that it is here, and starts a worker whenever there is none."""

import fcntl
import os
import subprocess
import time
from pathlib import Path

from appliance.classroom.people.guesses import PEER
from appliance.processes import PRECIS, start_subprocess
from appliance.store.home import is_locked, take_lock, wait_for_lock

WORKER_LOCK = "worker.lock"
SEATS_LOCK = "seats.lock"
STARTING_LOCK = "starting.lock"
LAB, LAB_LOCK, LAB_NOTE = "lab", "lab/serving.lock", "lab/directions.txt"  # kept by `precis serve`
NO_SSH = "No SSH seats."  # in that note, if they were asked for and failed
_REST_SECONDS = 5


def is_served(home: Path) -> bool:
    return (home / LAB_LOCK).exists() and is_locked(home / LAB_LOCK)


def is_served_seat() -> bool:
    """Whether this seat is used over SSH or in a browser, by someone who may be far from the box and its sticks."""
    return PEER in os.environ


class Presence:
    def __init__(self, home: Path, *, is_server: bool = False) -> None:
        self._home, self._is_server = home, is_server
        self._seat = wait_for_lock(home / SEATS_LOCK, fcntl.LOCK_SH)
        self.worker: subprocess.Popen[bytes] | None = None
        self._started = 0.0

    def ensure_worker(self) -> None:
        """Cheap enough to call every second."""
        if self.worker and self.worker.poll() is None:
            return
        if not self._is_server and is_served(self._home):
            return  # the server's own worker has the right priority, and outlasts any seat's service
        if self.worker and self.worker.returncode > 0 and time.monotonic() - self._started < _REST_SECONDS:
            return  # it gave up, as on a damaged store, and would only give up again
        # The child inherits this lock, so thirty seats that find no worker start one between them.
        starting = take_lock(self._home / STARTING_LOCK)
        if starting is None:
            return
        with starting:
            if not is_locked(self._home / WORKER_LOCK):
                self._started = time.monotonic()
                self.worker = start_subprocess(
                    *(PRECIS, "worker", "--with-seats"),
                    home=self._home,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    pass_fds=[starting.fileno()],
                    start_new_session=True,  # it outlives the seat that started it, and leaves with the last
                )

    def leave(self) -> None:
        self._seat.close()
