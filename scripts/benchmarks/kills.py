"""Kills export, backup, restore and merge at random moments, and looks at what each leaves behind."""

import hashlib
import random
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path

from appliance.errors import PrecisError
from appliance.store.database import Store
from appliance.store.saving import UNFINISHED
from appliance.transfer.backup import back_up
from appliance.transfer.copies import unpacked
from appliance.transfer.export import export
from appliance.transfer.local_backups import LocalBackups
from appliance.transfer.merge import KEYS, merge
from appliance.transfer.restore import restoring
from scripts.benchmarks.measuring import show
from scripts.benchmarks.school import analysed_models, build_school

KILLS, STUDENTS = 200, 20


def _restore(home: Path, stick: Path, other: Path) -> None:
    with restoring(other, home) as plan:
        plan.apply()


OPERATIONS: dict[str, Callable[[Path, Path, Path], object]] = {
    "export": lambda home, stick, other: export(Store(home), stick),
    "backup": lambda home, stick, other: back_up(Store(home), stick),
    "restore": _restore,
    "merge": lambda home, stick, other: merge(Store(home), other),
}


def _operate(name: str, signals: Connection, *places: Path) -> None:
    signals.send("begun")
    OPERATIONS[name](*places)
    signals.send("done")


def fingerprint(store: Store) -> str:
    digest = hashlib.sha256(store.value("PRAGMA integrity_check").encode())
    for table in (*KEYS, "progress"):
        digest.update(repr(list(map(tuple, store.rows(f"SELECT * FROM {table}")))).encode())
    return digest.hexdigest()


class Trial:
    """A box and a stick with earlier work on them, copied afresh for each run; and another box's backup."""

    def __init__(self, folder: Path, students: int, models: Path) -> None:
        self._start, self._now = folder / "start", folder / "now"
        self._home, self._stick = self._now / "home", self._now / "stick"
        with closing(build_school(folder / "other", students, models)) as other:
            self._other = back_up(other, folder)
        with closing(build_school(self._start / "home", students, models)) as store:
            back_up(store, self._start / "stick")
            self._export = _sizes(export(store, self._start / "stick").folder)
            self._before = fingerprint(store)
        self._earlier = _contents(self._start / "stick")
        self._processes = get_context("forkserver")
        self._processes.set_forkserver_preload([__name__])

    def kill(self, name: str, times: int, chance: random.Random) -> tuple[Counter[str], list[str]]:
        """How many kills left the old state and the new, and the faults that were found."""
        duration = self._run(name, None) or 0
        after, states, faults = self._state(), Counter[str](), []
        while states.total() < times:
            if self._run(name, chance.uniform(0, duration)) is not None:
                duration *= 0.95  # it finished first, which does not count
                continue
            state = self._state()
            is_new = state != self._before or len({*self._stick.iterdir()} - {self._stick / UNFINISHED}) > 2
            states["new" if is_new else "old"] += 1
            found = self._faults(name, state, after)
            OPERATIONS[name](self._home, self._stick, self._other)
            if self._state() != after or any(self._now.rglob(UNFINISHED)) or any(self._home.glob("scratch/*")):
                found.append("doing it again did not finish the job and clear up")
            faults += [f"{name}: {fault}" for fault in found]
        return states, faults

    def _run(self, name: str, kill_after: float | None) -> float | None:
        """The seconds that it took, or None if it was killed first."""
        shutil.rmtree(self._now, ignore_errors=True)
        shutil.copytree(self._start, self._now)
        ours, theirs = self._processes.Pipe()
        process = self._processes.Process(target=_operate, args=(name, theirs, self._home, self._stick, self._other))
        process.start()
        ours.recv()
        began = time.monotonic()
        process.join(kill_after)
        process.kill()
        process.join()
        assert process.exitcode is not None
        assert process.exitcode <= 0, f"{name} failed"
        return time.monotonic() - began if ours.poll() else None

    def _state(self) -> str:
        with closing(Store(self._home)) as store:
            return fingerprint(store)

    def _faults(self, name: str, state: str, after: str) -> list[str]:
        faults = [] if state in (self._before, after) else ["the store is neither as it was nor as it should be"]
        if not self._earlier.items() <= _contents(self._stick).items():
            faults.append("an earlier file has changed")
        faults += [f"{path} is not whole" for path in self._stick.glob("*results*") if _sizes(path) != self._export]
        kept = list(LocalBackups(self._home).folder.glob("*.precis"))
        if name == "restore" and state == after and not kept:
            faults.append("the store that was replaced is gone")
        for path in [*self._stick.glob("*.precis"), *kept]:
            try:
                with unpacked(path, self._start / "home") as copy:
                    if fingerprint(copy) != self._before:
                        faults.append(f"{path} differs from the store")
            except PrecisError as error:
                faults.append(str(error))
        return faults


def _contents(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def _sizes(folder: Path) -> dict[Path, int]:
    """Two exports differ only in their time of day. That changes a workbook's size, so its end is looked for."""
    return {
        path: data.count(b"PK\x05\x06", -22) if path.suffix == ".xlsx" else len(data)
        for path, data in _contents(folder).items()
    }


def main(data: Path) -> None:
    """Takes `data` like every benchmark, and needs none."""
    with tempfile.TemporaryDirectory() as name:
        trial, chance = Trial(Path(name), STUDENTS, analysed_models()), random.Random(0)
        for operation in OPERATIONS:
            states, faults = trial.kill(operation, KILLS // len(OPERATIONS), chance)
            left = f"{states['old']} left the old state, {states['new']} the new"
            show(f"Faults in {states.total()} kills of {operation} ({left})", len(faults), most=0)
            for fault in faults:
                print(fault)
