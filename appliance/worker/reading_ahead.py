"""While nothing waits, the worker reads the finished sentences of drafts, and so has less to do when a class hands in.

Nothing is stored or shown. The models only remember what they have read.
"""

import re
import time
from collections.abc import Callable
from functools import lru_cache

from appliance.store.database import Store

LONGEST_CHARACTERS = 2500  # so that it never keeps someone who hands in waiting for long
_LOOK_SECONDS = 0.1
_REST_TIMES = 3  # as long as it worked, so that typing stays quick at every seat
_FINISHED = re.compile(r".*[.!?\n]", re.DOTALL)


class ReadingAhead:
    def __init__(self, store: Store, read: Callable[[int, str], object]) -> None:
        """`read` takes the id of a lesson's version, and a text."""
        self._store, self._read = store, lru_cache(maxsize=256)(read)
        self._seen = self._newest()  # a draft that killed the last worker must not kill this one
        self._next_look = 0.0

    def read_next(self) -> None:
        """Cheap enough to call all the time. Saving a draft gives it a new rowid."""
        if (began := time.monotonic()) < self._next_look:
            return
        newest = self._newest()
        draft = self._store.row(
            """SELECT drafts.rowid AS place, version_id, text FROM drafts JOIN current_lessons ON id = lesson_id
               WHERE drafts.rowid > ? AND length(text) <= ? AND text NOT IN (
                   SELECT text FROM attempts WHERE (student_id, lesson_id) = (drafts.student_id, drafts.lesson_id))
               ORDER BY drafts.rowid LIMIT 1""",
            self._seen,
            LONGEST_CHARACTERS,
        )
        self._seen = draft["place"] if draft else newest
        if draft and (finished := _FINISHED.match(draft["text"])):
            self._read(draft["version_id"], finished[0])
        now = time.monotonic()
        self._next_look = now + (_REST_TIMES * (now - began) if draft else _LOOK_SECONDS)

    def _newest(self) -> int:
        return int(self._store.value("SELECT coalesce(max(rowid), 0) FROM drafts"))
