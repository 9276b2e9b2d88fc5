"""A seat's side of the worker: it says that it is here, and starts a worker whenever there is none."""

import fcntl
import os
import subprocess
import sys
from pathlib import Path

from appliance.classroom.home import is_locked, take_lock, wait_for_lock

WORKER_LOCK = "worker.lock"
SEATS_LOCK = "seats.lock"
STARTING_LOCK = "starting.lock"
_WORKER = "from appliance.cli.main import precis; precis(['worker', '--with-seats'])"


class Presence:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._seat = wait_for_lock(home / SEATS_LOCK, fcntl.LOCK_SH)
        self.worker: subprocess.Popen[bytes] | None = None

    def ensure_worker(self) -> None:
        """Cheap enough to call every second."""
        if self.worker and self.worker.poll() is None:
            return
        # The child inherits this lock, so thirty seats that find no worker start one between them.
        starting = take_lock(self._home / STARTING_LOCK)
        if starting is None:
            return
        with starting:
            if not is_locked(self._home / WORKER_LOCK):
                self.worker = subprocess.Popen(
                    [sys.executable, "-c", _WORKER],
                    cwd=self._home,
                    env=os.environ | {"PRECIS_HOME": str(self._home)},
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    pass_fds=[starting.fileno()],
                    start_new_session=True,  # it outlives the seat that started it, and leaves with the last
                )

    def leave(self) -> None:
        self._seat.close()
