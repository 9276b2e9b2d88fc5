"""The process that holds the models. It takes attempts from the store's queue and stores their analyses."""

import os
import time
from collections.abc import Callable
from functools import partial
from typing import TextIO

from msgspec.structs import asdict

from appliance.classroom.analyst import Analyst, Preparation, ReadsAhead
from appliance.classroom.box import Box
from appliance.classroom.kind import all_kinds, kind_named
from appliance.classroom.lessons.library import Library
from appliance.classroom.records import Analysis, Attempt, Outcome, Reason, Version
from appliance.classroom.work.attempts import find_attempt
from appliance.classroom.work.flags import lower_flags, raise_flag
from appliance.classroom.work.progress import flag_if_held_back, refresh_progress, refresh_stale
from appliance.classroom.work.trials import answer_trial, drop_old_trials, take_trial
from appliance.errors import PrecisError
from appliance.kinds.scorers import shared_scorer
from appliance.store.codec import decode, encode
from appliance.store.database import Store
from appliance.store.faults import StoreError
from appliance.store.home import LOG, installed_pack, is_locked, log_fault, take_lock
from appliance.worker.lanes import SLOW_JOB, SLOW_LESSON, SLOW_LOCK, Lane, SlowLane
from appliance.worker.learning import Learning
from appliance.worker.packs import Rescoring, is_rescoring
from appliance.worker.presence import SEATS_LOCK, WORKER_LOCK
from appliance.worker.proofreader import ProofreaderProcess
from appliance.worker.reading_ahead import ReadingAhead
from appliance.worker.watchdog import Watchdog

POLL_SECONDS = 0.015
RETRY_SECONDS = 3
MAX_CRASHES = 5  # more than a run of power cuts would pin on an innocent attempt
HUNG_SECONDS = 300


class Worker:
    def __init__(self, store: Store, lock: TextIO | None = None, lane: Lane = Lane.BOTH) -> None:
        self._store, self._lane = store, lane
        self._slow_lane = SlowLane(store)
        self._proofreader = ProofreaderProcess(store)
        self._library = Library(store)
        self._watchdog = Watchdog(store.home, lock, HUNG_SECONDS)
        self._pack, self._rescoring = installed_pack(store.home), Rescoring(store)
        self._analysts: dict[str, Analyst] = {}
        self._tried: set[int] = set()
        self._learning = Learning(store, self._analyst, self._watchdog, self._pause)
        self._reading_ahead = ReadingAhead(store, self._read_draft)
        self._looked = 0.0

    def catch_up(self) -> None:
        """Score all that waits, and read new lessons and marks while nothing does."""
        self._follow_pack()
        pack_id = self._pack_id()  # loaded before anyone waits for it
        if self._lane is not Lane.SLOW:
            shared_scorer(self._pack).open_judge()  # here, so that if it cannot be trusted attempts wait and none fails
        self.report_fault("")
        if self._lane is not Lane.SLOW:
            self._rescoring.feed(pack_id)
        steps = (
            self._score_next,
            self._try_next,
            partial(refresh_stale, self._store),
            self._prepare_next,
            self._learn_next,
        )
        while any(step() for step in steps):
            pass

    def use_spare_time(self) -> None:
        if self._lane is Lane.QUICK:
            self._slow_lane.start_if_needed(self._pack_id())
            self._proofreader.start_if_needed()
            self._reading_ahead.read_next()

    def report_fault(self, fault: str) -> None:
        if Box(self._store).worker_fault != fault:
            self._store.run("UPDATE this_box SET worker_fault = ?", fault)

    def count_crash(self) -> None:
        if job := self._watchdog.fatal_job():
            self._store.run("UPDATE queue SET crashes = crashes + 1 WHERE id = ?", job)

    def _follow_pack(self) -> None:
        if (pack := installed_pack(self._store.home)) != self._pack:
            self._pack, self._rescoring, self._tried = pack, Rescoring(self._store), set()
            self._analysts = {
                kind: analyst for kind, analyst in self._analysts.items() if not kind_named(kind).uses_pack
            }
            self._slow_lane.forget_lessons()

    def _score_next(self) -> bool:
        self._follow_pack()
        job = self._store.row(  # a student who has just handed in goes before work that is being scored again
            f"""SELECT id, attempt_id, crashes FROM queue WHERE {SLOW_JOB} {self._lane.value}
               ORDER BY crashes, EXISTS (SELECT 1 FROM analyses WHERE attempt_id = queue.attempt_id), id LIMIT 1""",
            self._pack_id(),
        )
        if job is None:
            return False
        if attempt := find_attempt(self._store, job["attempt_id"]):
            version = self._library.version(attempt.version_id)
            analyst = self._analyst(version.settings.kind)
            result = None
            if job["crashes"] < MAX_CRASHES:
                with self._watchdog.contained(f"attempt {attempt.id}", job["id"]):
                    analysis, reason = analyst.analyse(version, self._preparation(version), attempt)
                    decode(encode(analysis.detail), kind_named(attempt.kind).detail)  # it must read back
                    result = analysis, reason
            failure = Analysis(analyst.pack_id, Outcome.FAILED), Reason.UNSCORED
            self._record(job["id"], attempt, *(result or failure))
        return True

    def _record(self, job_id: int, attempt: Attempt, analysis: Analysis, reason: Reason | None) -> None:
        """The job leaves the queue in the commit that stores its analysis, so it is scored exactly once."""
        with self._store.transaction():
            if self._store.row("DELETE FROM queue WHERE id = ? RETURNING id", job_id):
                fields = asdict(analysis) | {"detail": encode(analysis.detail)}
                self._store.append("analyses", {"attempt_id": attempt.id}, **fields)
                if analysis.score is not None:
                    lower_flags(self._store, attempt.student_id, attempt.lesson_id, Reason.UNSURE)
                if reason:
                    raise_flag(self._store, reason, attempt.student_id, attempt.lesson_id, attempt.id)
                if analysis.outcome is Outcome.PASSED and not attempt.analysis:
                    flag_if_held_back(self._store, attempt.id)
                refresh_progress(self._store, attempt.student_id, attempt.lesson_id)

    def _try_next(self) -> bool:
        if self._lane is Lane.SLOW or not (trial := take_trial(self._store)):
            return False
        trial_id, version, attempt = trial
        analyst = self._analyst(attempt.kind)
        analysis = Analysis(analyst.pack_id, Outcome.FAILED)
        with self._watchdog.contained("a teacher's trial"):
            prepared = self._preparation(version) if version.text_id else analyst.prepare(version.document)
            analysis, _ = analyst.analyse(version, prepared, attempt)
        answer_trial(self._store, trial_id, analysis)
        return True

    def _prepare_next(self) -> bool:
        for kind, analyst in self._analysts.items():
            for (version_id,) in self._store.rows(
                f"""SELECT version_id FROM current_lessons AS lesson WHERE kind = ?2 AND NOT archived AND NOT EXISTS (
                       SELECT 1 FROM preparations WHERE (text_id, kind, pack) = (lesson.text_id, ?2, ?1))
                    AND {SLOW_LESSON} {self._lane.value}""",
                analyst.pack_id,
                kind,
            ):
                if version_id not in self._tried:
                    self._tried.add(version_id)
                    with self._watchdog.contained(f"lesson version {version_id}"):
                        self._preparation(self._library.version(version_id))
                    return True
        return False

    def _learn_next(self) -> bool:
        return self._lane is not Lane.SLOW and self._learning.learn_next()

    def _read_draft(self, version_id: int, draft: str) -> None:
        with self._watchdog.contained("a draft"):
            version = self._library.version(version_id)
            analyst = self._analysts.get(version.settings.kind)
            if isinstance(analyst, ReadsAhead) and (prepared := self._stored_preparation(version)):
                analyst.read_ahead(version, prepared, draft)

    def _pause(self) -> None:
        if time.monotonic() - self._looked >= POLL_SECONDS:
            while self._score_next() or self._try_next():
                pass
            self._looked = time.monotonic()
            self._watchdog.watch()

    def _preparation(self, version: Version) -> Preparation:
        if stored := self._stored_preparation(version):
            return stored
        analyst = self._analyst(version.settings.kind)
        key = {"text_id": version.text_id, "kind": version.settings.kind, "pack": analyst.pack_id}
        prepared = analyst.prepare(version.document)
        with self._store.transaction():
            if not self._stored_preparation(version):  # the other lane may have got there first
                # Seats do not know which models are in use, and show whichever preparation is here.
                self._store.run("DELETE FROM preparations WHERE text_id = ? AND kind = ?", key["text_id"], key["kind"])
                self._store.insert("preparations", **key, detail=encode(prepared.detail), vectors=prepared.vectors)
        return prepared

    def _stored_preparation(self, version: Version) -> Preparation | None:
        sql = "SELECT detail, vectors FROM preparations WHERE (text_id, kind, pack) = (?, ?, ?)"
        row = self._store.row(sql, version.text_id, version.settings.kind, self._analyst(version.settings.kind).pack_id)
        return Preparation(decode(row["detail"], dict), row["vectors"]) if row else None

    def _pack_id(self) -> str:
        return next(self._analyst(kind.name).pack_id for kind in all_kinds() if kind.uses_pack)

    def _analyst(self, kind: str) -> Analyst:
        if kind not in self._analysts:
            self._analysts[kind] = kind_named(kind).analyst(self._store)
        return self._analysts[kind]


def run_worker(store: Store, *, until: Callable[[], bool], lane: Lane = Lane.BOTH) -> bool:
    """Work until told to stop, which is asked whenever nothing waits. False if another worker is at work."""
    lock = take_lock(store.home / (SLOW_LOCK if lane is Lane.SLOW else WORKER_LOCK))
    if lock is None:
        return False
    with lock:
        worker, seen = Worker(store, lock, lane), None
        worker.count_crash()
        if lane is not Lane.SLOW:
            drop_old_trials(store)
        while True:
            try:
                if (stamp := (store.stamp(), installed_pack(store.home), is_rescoring(store.home))) != seen:
                    worker.catch_up()
                    seen = stamp
                worker.use_spare_time()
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


def run_slow_lane() -> None:
    os.nice(15)
    run_worker(Store(), until=lambda: True, lane=Lane.SLOW)


def seats_are_gone(store: Store) -> bool:
    return not is_locked(store.home / SEATS_LOCK)
