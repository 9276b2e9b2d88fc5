"""The one process that holds the models. It takes attempts from the store's queue and stores their analyses."""

import faulthandler
import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

from appliance.classroom.attempts import Analysis, Attempt, Outcome, select_attempts
from appliance.classroom.box import Box
from appliance.classroom.flags import Reason, raise_flag
from appliance.classroom.home import LOG, is_locked, log_fault, take_lock
from appliance.classroom.kinds import ANALYSTS, SUMMARY, Analyst, Preparation
from appliance.classroom.library import Library, Version
from appliance.classroom.presence import SEATS_LOCK, WORKER_LOCK
from appliance.classroom.progress import refresh_progress
from appliance.classroom.store import Store, StoreError
from appliance.errors import PrecisError

POLL_SECONDS = 0.015
RETRY_SECONDS = 3
MAX_CRASHES = 5  # more than a run of power cuts would pin on an innocent attempt
HUNG_SECONDS = 300
_STANDARD_ERROR = 2


class Worker:
    def __init__(self, store: Store, lock: TextIO | None = None) -> None:
        self._store = store
        self._library = Library(store)
        self._lock = lock
        self._analysts: dict[str, Analyst] = {}
        self._tried: set[int] = set()

    def catch_up(self) -> None:
        """Score all that waits, and read new lessons while nothing does."""
        self._analyst(SUMMARY)  # loaded before anyone waits for it
        self.report_fault("")
        while self._score_next() or self._prepare_next():
            pass

    def report_fault(self, fault: str) -> None:
        if Box(self._store).worker_fault != fault:
            self._store.run("UPDATE this_box SET worker_fault = ?", fault)

    def count_crash(self) -> None:
        """The lock file names the job that the last worker died on, if it died."""
        if self._lock and (job := self._lock.read().strip()):
            self._store.run("UPDATE queue SET crashes = crashes + 1 WHERE id = ?", job)
            self._lock.truncate(0)

    def _score_next(self) -> bool:
        job = self._store.row("SELECT id, attempt_id, crashes FROM queue ORDER BY crashes, id LIMIT 1")
        if job is None:
            return False
        for attempt in select_attempts(self._store, "id = ?", job["attempt_id"]):
            version = self._library.version(attempt.version_id)
            analyst = self._analyst(version.kind)
            result = None
            if job["crashes"] < MAX_CRASHES:
                with self._contained(f"attempt {attempt.id}", job["id"]):
                    result = analyst.analyse(version, self._preparation(version), attempt)
            failure = Analysis(analyst.pack_id, Outcome.FAILED, None, {}), Reason.UNSCORED
            self._record(job["id"], attempt, *(result or failure))
        return True

    def _record(self, job_id: int, attempt: Attempt, analysis: Analysis, reason: Reason | None) -> None:
        """The job leaves the queue in the commit that stores its analysis, so it is scored exactly once."""
        with self._store.transaction():
            if self._store.row("DELETE FROM queue WHERE id = ? RETURNING id", job_id):
                fields = vars(analysis) | {"detail": json.dumps(analysis.detail)}
                self._store.append("analyses", {"attempt_id": attempt.id}, **fields)
                if reason:
                    raise_flag(self._store, reason, attempt.student_id, attempt.lesson_id, attempt.id)
                refresh_progress(self._store, attempt.student_id, attempt.lesson_id)

    def _prepare_next(self) -> bool:
        for kind, analyst in self._analysts.items():
            for (version_id,) in self._store.rows(
                """SELECT version_id FROM current_lessons AS lesson WHERE kind = ?1 AND NOT archived AND NOT EXISTS (
                       SELECT 1 FROM preparations WHERE (text_id, kind, pack) = (lesson.text_id, ?1, ?2))""",
                kind,
                analyst.pack_id,
            ):
                if version_id not in self._tried:
                    self._tried.add(version_id)
                    with self._contained(f"lesson version {version_id}"):
                        self._preparation(self._library.version(version_id))
                    return True
        return False

    def _preparation(self, version: Version) -> Preparation:
        analyst = self._analyst(version.kind)
        key = {"text_id": version.text_id, "kind": version.kind, "pack": analyst.pack_id}
        sql = "SELECT detail, vectors FROM preparations WHERE (text_id, kind, pack) = (?, ?, ?)"
        if row := self._store.row(sql, *key.values()):
            return Preparation(json.loads(row["detail"]), row["vectors"])
        prepared = analyst.prepare(version.document)
        self._store.insert("preparations", **key, detail=json.dumps(prepared.detail), vectors=prepared.vectors)
        return prepared

    def _analyst(self, kind: str) -> Analyst:
        if kind not in self._analysts:
            self._analysts[kind] = ANALYSTS[kind](self._store)
        return self._analysts[kind]

    @contextmanager
    def _contained(self, what: str, job_id: int = 0) -> Iterator[None]:
        """An error costs only this job. So does a crash or a hang: the next worker learns which job it was."""
        if self._lock:
            os.pwrite(self._lock.fileno(), f"{job_id:<20}".encode(), 0)
            faulthandler.dump_traceback_later(HUNG_SECONDS, file=_STANDARD_ERROR, exit=True)
        try:
            yield
        except StoreError:
            raise
        except Exception as error:
            log_fault(self._store.home, what, error)
        finally:
            if self._lock:
                faulthandler.cancel_dump_traceback_later()
                self._lock.truncate(0)


def run_worker(store: Store, *, until: Callable[[], bool]) -> bool:
    """Work until told to stop, which is asked whenever nothing waits. False if another worker is at work."""
    lock = take_lock(store.home / WORKER_LOCK)
    if lock is None:
        return False
    with lock:
        worker, seen = Worker(store, lock), None
        worker.count_crash()
        while True:
            try:
                if (stamp := store.stamp()) != seen:
                    worker.catch_up()
                    seen = stamp
                pause = POLL_SECONDS
            except StoreError as error:
                log_fault(store.home, "worker", error)
                pause = RETRY_SECONDS
            except Exception as error:  # such as a pack that cannot be trusted: attempts wait until it is mended
                log_fault(store.home, "worker", error)
                worker.report_fault(str(error) if isinstance(error, PrecisError) else f"See {store.home / LOG}.")
                pause = RETRY_SECONDS
            if until():
                return True
            time.sleep(pause)


def seats_are_gone(store: Store) -> bool:
    return not is_locked(store.home / SEATS_LOCK)
