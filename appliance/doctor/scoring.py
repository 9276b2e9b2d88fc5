"""Checks of the pack, the worker and the box's speed."""

import os
import time
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING

from appliance.classroom.box import Box
from appliance.doctor.finding import Finding, State
from appliance.kinds.sample import SAMPLES
from appliance.readers.documents.reading import read_document
from appliance.readers.tables.reading import read_table
from appliance.store.database import Store
from appliance.store.home import LOG, is_locked
from appliance.worker.presence import LAB_LOCK, LAB_NOTE, NO_SSH, SEATS_LOCK, STARTING_LOCK, WORKER_LOCK, is_served

if TYPE_CHECKING:
    from appliance.summary.scorer import Scorer

PATIENCE_SECONDS = 10
_CLASS, _SLOW_SECONDS = 30, 10
_LAB_BYTES = 3e9  # thirty seats and the worker, with room for the system
_RESTART = "Switch the box off and on. Waiting work is kept."


def load_scorer(pack: Path | None) -> "Scorer":
    from appliance.summary.scorer import Scorer  # here, so that a runtime that cannot load is a finding

    return Scorer(pack)


def check_pack(scorer: "Scorer") -> Finding:
    """To have a scorer at all, the pack and the judge passed their checksums and repeated their references."""
    models = f"{scorer.pack_id} and its judge, {scorer.judge_id},"
    return Finding("pack", State.OK, f"{models} are whole, and give the right results on {scorer.pack.runs_on}.")


def check_worker(store: Store) -> Finding:
    waiting = {row["id"] for row in store.rows("SELECT id FROM queue")}
    count = f"Attempts waiting: {len(waiting):,}."
    if not any(is_locked(store.home / lock) for lock in (WORKER_LOCK, STARTING_LOCK, SEATS_LOCK)):
        state, advice = (State.WARNING, "Open a seat, or run: precis worker --once") if waiting else (State.OK, "")
        return Finding("worker", state, f"At rest, as no seat is open. {count}", advice)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (fault := Box(store).worker_fault) and time.monotonic() < deadline:
        is_moving = not waiting or waiting - {row["id"] for row in store.rows("SELECT id FROM queue")}
        if is_moving and is_locked(store.home / WORKER_LOCK):
            return Finding("worker", State.OK, f"Running. {count}")
        time.sleep(0.2)
    if fault:
        return Finding("worker", State.FAULT, f"It cannot score. {count}", fault)
    if not is_locked(store.home / WORKER_LOCK):
        return Finding("worker", State.FAULT, f"It does not start. {count}", f"{_RESTART} See {store.home / LOG}.")
    advice = f"A long essay or a new book can take a while. If this lasts ten minutes: {_RESTART}"
    return Finding("worker", State.WARNING, f"It has scored nothing in {PATIENCE_SECONDS} seconds. {count}", advice)


def check_speed(scorer: "Scorer") -> Finding:
    lesson, times = scorer.prepare(read_document(SAMPLES / "volcanoes.md")), []
    text = read_table(SAMPLES / "volcanoes-summaries.csv", ["text"])[0].cells["text"]
    for _ in range(3):
        if scorer.judge:
            scorer.judge.forget()
        began = time.perf_counter()
        scorer.score(lesson, text)
        times.append(time.perf_counter() - began)
    each, memory = median(times), os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    found = (
        f"Scoring and judging a summary takes {each * 1000:.0f} ms, so thirty take {each * _CLASS:.1f} s. "
        f"Memory: {memory / 1e9:.1f} GB."
    )
    if each * _CLASS > _SLOW_SECONDS:
        advice = "A class will wait for feedback. Close other programs, and check the box's fan and power supply."
        return Finding("speed", State.WARNING, found, advice)
    if memory < _LAB_BYTES:
        return Finding("speed", State.WARNING, found, "That is too little for thirty seats. Serve fewer, with --seats.")
    return Finding("speed", State.OK, found)


def check_lab(home: Path) -> Finding:
    if (home / LAB_NOTE).exists() and is_served(home):
        directions = (home / LAB_NOTE).read_text(encoding="utf-8") or "Serving."
        if NO_SSH in directions:
            return Finding("lab", State.WARNING, directions, "Use browsers until SSH is mended. Then restart the box.")
        return Finding("lab", State.OK, directions)
    if (home / LAB_LOCK).exists():
        return Finding("lab", State.WARNING, "No longer served.", "Restart the box, or run: precis serve --lab")
    return Finding("lab", State.OK, "Not served. To let other machines in, run: precis serve --lab")
