"""An error costs only one job. So does a crash or a hang: the lock file tells the next process which job it was."""

import faulthandler
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from appliance.store.faults import StoreError
from appliance.store.home import log_fault

_STANDARD_ERROR = 2


class Watchdog:
    def __init__(self, home: Path, lock: TextIO | None, hung_seconds: int) -> None:
        """Without a lock, it only contains errors."""
        self._home, self._lock, self._hung_seconds = home, lock, hung_seconds

    def fatal_job(self) -> str:
        """The id of the job that the last process died on, if it died. It is given only once."""
        if not self._lock:
            return ""
        job = self._lock.read().strip()
        self._lock.truncate(0)
        return job

    @contextmanager
    def contained(self, what: str, job_id: int = 0) -> Iterator[None]:
        self.watch(job_id)
        try:
            yield
        except StoreError:
            raise
        except Exception as error:
            log_fault(self._home, what, error)
        finally:
            if self._lock:
                faulthandler.cancel_dump_traceback_later()
                self._lock.truncate(0)

    def watch(self, job_id: int = 0) -> None:
        if self._lock:
            os.pwrite(self._lock.fileno(), f"{job_id:<20}".encode(), 0)
            faulthandler.dump_traceback_later(self._hung_seconds, file=_STANDARD_ERROR, exit=True)
