"""Proofreading, in a process beside the worker.

Its dictionaries take about 250 MB, which it gives back when the class has left. No feedback on meaning waits for it,
and a fault in it costs only notes.
"""

import os
import subprocess
import sys
import time
from contextlib import suppress
from functools import lru_cache
from typing import TextIO

from appliance.classroom.kind import kind_named
from appliance.classroom.lessons.library import Library
from appliance.processes import start_subprocess
from appliance.store.codec import encode
from appliance.store.database import Store
from appliance.store.faults import StoreError
from appliance.store.home import take_lock
from appliance.worker.watchdog import Watchdog

LOCK = "proofreader.lock"
IDLE_SECONDS, HUNG_SECONDS = 600, 60
_POLL_SECONDS, _LOOK_SECONDS, _REST_SECONDS = 0.05, 0.25, 20
_BATCH_SECONDS = 0.25  # of older work between commits, each of which makes every seat look again
_FAILED = "null"
_CLASS_IS_WAITING = """SELECT 1 FROM queue WHERE attempt_id NOT IN (SELECT attempt_id FROM analyses) LIMIT 1 OFFSET 2"""
_CLASSMATES = """SELECT DISTINCT name FROM enrolments AS own JOIN enrolments AS other USING (class_id)
    JOIN students ON students.id = other.student_id WHERE own.student_id = ?"""


class ProofreaderProcess:
    """As the worker sees it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._process: subprocess.Popen[bytes] | None = None
        self._next_look = 0.0

    def start_if_needed(self) -> None:
        """Cheap enough to call all the time."""
        if time.monotonic() < self._next_look or (self._process and self._process.poll() is None):
            return
        self._next_look = time.monotonic() + _LOOK_SECONDS
        if self._store.row("SELECT 1 FROM proofreadings WHERE notes IS NULL LIMIT 1"):
            self._next_look += _REST_SECONDS  # in case it cannot start
            self._process = start_subprocess(f"{__name__}:run_proofreader", str(os.getpid()), home=self._store.home)


class Proofreader:
    def __init__(self, store: Store, lock: TextIO | None = None) -> None:
        self._store, self._watchdog = store, Watchdog(store.home, lock, HUNG_SECONDS)
        self._lesson = lru_cache(maxsize=8)(self._read_lesson)
        if died_on := self._watchdog.fatal_job():
            store.run("UPDATE proofreadings SET notes = ? WHERE attempt_id = ? AND notes IS NULL", _FAILED, died_on)

    def read_some(self) -> bool:
        """The newest attempts first, as their writers are waiting. Says whether there were any."""
        if self._store.row(_CLASS_IS_WAITING):  # feedback on meaning comes first, and needs the cores
            return False
        deadline, found = time.monotonic() + _BATCH_SECONDS, {}
        for attempt_id, student_id, version_id, text, kind in self._store.rows(
            """SELECT id, student_id, version_id, text, (SELECT kind FROM lessons WHERE id = lesson_id)
               FROM proofreadings JOIN attempts ON id = attempt_id
               WHERE notes IS NULL ORDER BY attempt_id DESC LIMIT 30"""
        ):
            names = [row[0] for row in self._store.rows(_CLASSMATES, student_id)]
            found[attempt_id] = self._notes(attempt_id, text, version_id, names, kind)
            if time.monotonic() > deadline:
                break
        if found:
            with self._store.transaction():
                for attempt_id, notes in found.items():
                    self._store.run("UPDATE proofreadings SET notes = ? WHERE attempt_id = ?", notes, attempt_id)
        return bool(found)

    def _notes(self, attempt_id: int, text: str, version_id: int, names: list[str], kind: str) -> str:
        from appliance.proofreading.proofreader import proofread

        with self._watchdog.contained(f"proofreading attempt {attempt_id}", attempt_id):
            notes = proofread(text, lesson=self._lesson(version_id), names=names)
            return encode([note for note in notes if note.slip not in kind_named(kind).allowed_slips])
        return _FAILED

    def _read_lesson(self, version_id: int) -> str:
        """With its glossary, and with the settings, which may hold a question's ideas."""
        version = Library(self._store).version(version_id)
        return "\n".join([*(block.text for block in version.document.all_blocks), encode(version.settings)])


def run_proofreader() -> None:
    """Until it has been idle for long, or the worker that started it has gone."""
    os.nice(10)
    store, worker = Store(), int(sys.argv[1])
    if (lock := take_lock(store.home / LOCK)) is None:
        return
    with lock, suppress(StoreError):  # which the worker reports
        proofreader, seen, last_work = Proofreader(store, lock), None, time.monotonic()
        while os.getppid() == worker and time.monotonic() - last_work < IDLE_SECONDS and not store.is_replaced:
            if (stamp := store.stamp()) != seen and proofreader.read_some():
                last_work = time.monotonic()
            else:
                seen = stamp
                time.sleep(_POLL_SECONDS)
