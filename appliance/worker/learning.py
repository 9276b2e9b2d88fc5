"""Learning from teachers' marks, one lesson at a time, whenever what there is to learn from has changed."""

import math
from collections.abc import Callable

from appliance.classroom.analyst import Analyst, Learner, Learnt
from appliance.classroom.lessons.library import Library
from appliance.classroom.records import Lesson
from appliance.errors import PrecisError
from appliance.store.codec import encode
from appliance.store.database import Store
from appliance.store.faults import StoreError
from appliance.store.home import LOG
from appliance.worker.watchdog import Watchdog

_GROWTH = 1.25
# Whether any lesson's basis can have changed. Most writes are drafts, and this is far quicker than _BASES.
_LATEST = """SELECT (SELECT max(id) FROM marks), (SELECT max(id) FROM versions), (SELECT max(id) FROM attempts),
    (SELECT count(*) FROM erasures), (SELECT count(*) FROM learnt), (SELECT total(revision + 1) FROM examples)"""
# Archived lessons too, so that no model outlives the writing that it was made from.
_BASES = """SELECT id, kind, basis, coalesce(handed_in, 0), version_id, marked, imported FROM current_lessons
    LEFT JOIN learnt ON learnt.lesson_id = id
    LEFT JOIN (SELECT lesson_id AS id, sum(attempts) AS handed_in FROM progress GROUP BY 1) USING (id)
    LEFT JOIN (SELECT lesson_id AS id, total(revision + 1) AS imported FROM examples GROUP BY 1) USING (id)
    LEFT JOIN (SELECT lesson_id AS id, count(*) || '/' || max(marks.id) AS marked
               FROM marks CROSS JOIN attempts ON attempts.id = attempt_id GROUP BY 1) USING (id)"""


class Learning:
    def __init__(
        self, store: Store, analyst: Callable[[str], Analyst], watchdog: Watchdog, pause: Callable[[], object]
    ) -> None:
        """The two functions are the worker's: a kind's analyst, and its look at the queue."""
        self._store, self._analyst, self._watchdog, self._pause = store, analyst, watchdog, pause
        self._failed: set[tuple[int, str]] = set()  # lessons that could not be learnt from, with their bases
        self._learnt_up_to: tuple[object, ...] = ()

    def learn_next(self) -> bool:
        """False if there is nothing to learn."""
        if (latest := tuple(self._store.rows(_LATEST)[0])) == self._learnt_up_to:
            return False
        for lesson_id, kind, known, attempts, *parts in self._store.rows(_BASES):
            analyst = self._analyst(kind)
            # New answers change what is best marked next, but too little to learn again for each.
            basis = " ".join(map(str, (analyst.pack_id, *parts, int(math.log(1 + attempts, _GROWTH)))))
            if isinstance(analyst, Learner) and basis != known and (lesson_id, basis) not in self._failed:
                self._learn(analyst, Library(self._store).lesson(lesson_id), basis)
                return True
        self._learnt_up_to = latest
        return False

    def _learn(self, learner: Learner, lesson: Lesson, basis: str) -> None:
        learnt, fault = None, f"The box could not learn from these marks. See {self._store.home / LOG}."
        with self._watchdog.contained(f"the marks of lesson {lesson.id}"):
            try:
                learnt = learner.learn(lesson, self._pause)
            except StoreError:
                raise
            except PrecisError as error:
                fault = str(error)
        if learnt is None:  # the next worker tries again
            self._failed.add((lesson.id, basis))
            learnt, basis = Learnt({"fault": fault}), ""
        with self._store.transaction():
            sql = "INSERT OR REPLACE INTO learnt VALUES (?, ?, ?, ?)"
            self._store.run(sql, lesson.id, basis, encode(learnt.detail), learnt.model)
            for attempt_id in learnt.rescore:
                self._store.run(
                    "INSERT OR IGNORE INTO queue (attempt_id) SELECT id FROM attempts WHERE id = ?", attempt_id
                )
