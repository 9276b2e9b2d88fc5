"""Long essays and long lessons go to a second process, at low priority, so that no summary waits behind one.

It starts when there is such work, and ends, freeing its memory, when there is none.
"""

import subprocess
import time
from enum import Enum

from appliance.processes import start_subprocess
from appliance.store.database import Store
from appliance.worker.packs import pack_kinds

SLOW_LOCK = "slow-lane.lock"
LONG_CHARACTERS, LONG_WORDS = 30_000, 1_000  # an attempt, and a lesson, that take about as long as five summaries
_LOOK_SECONDS, _REST_SECONDS = 0.25, 3

# Conditions on a row of `current_lessons` and of `queue`. The one parameter is the id of the pack.
SLOW_LESSON = f"""(kind IN {pack_kinds()} AND word_count > {LONG_WORDS} AND text_id NOT IN (
    SELECT text_id FROM preparations WHERE kind IN {pack_kinds()} AND pack = ?1))"""
SLOW_JOB = f"""(SELECT length(text) > {LONG_CHARACTERS} OR {SLOW_LESSON} FROM attempts
    JOIN versions ON versions.id = version_id JOIN texts ON texts.id = text_id
    JOIN lessons ON lessons.id = attempts.lesson_id WHERE attempts.id = queue.attempt_id)"""


class Lane(Enum):
    """Its value tests one of those conditions."""

    QUICK = "= 0"
    SLOW = "= 1"
    BOTH = "IN (0, 1)"


class SlowLane:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._process: subprocess.Popen[bytes] | None = None
        self._next_look = 0.0
        self._given: set[int] = set()  # a lesson that cannot be prepared must not start it for ever

    def forget_lessons(self) -> None:
        """Another pack must read them all again."""
        self._given = set()

    def start_if_needed(self, pack: str) -> None:
        """Cheap enough to call all the time."""
        if time.monotonic() < self._next_look or (self._process and self._process.poll() is None):
            return
        self._next_look = time.monotonic() + _LOOK_SECONDS
        if self._process and self._process.returncode < 0:  # killed, so its lessons may be half done
            self._process, self._given = None, set()
        unread = self._store.rows(f"SELECT version_id FROM current_lessons WHERE NOT archived AND {SLOW_LESSON}", pack)
        lessons = {row[0] for row in unread}
        if lessons - self._given or self._store.row(f"SELECT 1 FROM queue WHERE {SLOW_JOB} LIMIT 1", pack):
            self._given, self._next_look = lessons, time.monotonic() + _REST_SECONDS
            self._process = start_subprocess("appliance.worker.loop:run_slow_lane", home=self._store.home)
