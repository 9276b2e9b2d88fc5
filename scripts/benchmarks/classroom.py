"""The classroom's targets, timed from outside: real seats on pseudo-terminals, a real worker, and a large store."""

import json
import os
import pty
import random
import re
import select
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from appliance.classroom.people.roster import Slip
from appliance.classroom.sign_in import SignIn
from appliance.classroom.work.progress import add_attempt, refresh_progress
from appliance.kinds.sample import SAMPLES
from appliance.kinds.summary.settings import add_summaries
from appliance.readers.documents.reading import read_document
from appliance.readers.tables.reading import read_table
from appliance.store.database import Store
from appliance.store.home import is_locked
from appliance.text.document import Document
from appliance.worker.loop import Worker
from appliance.worker.presence import STARTING_LOCK
from scripts.benchmarks.measuring import peak_megabytes, show

SCHOOLS, LESSONS, ATTEMPTS_EACH = (100, 1_000), 40, 100  # students in each school; lessons; attempts by each
PASSWORD = "benchmark password"
PATIENCE = 90
# The key that opens a screen, and text that appears only once it is filled in.
TEACHER_SCREENS = {
    "Needs you": (b"2", "Attempts are|Went on"),
    "Lessons": (b"3", "Lesson 10"),
    "Lesson settings": (b"e", "Pass mark"),
    "Students": (b"4", "Student 0010"),
    "Settings": (b"5", "New school year"),
    "Progress": (b"1", "Student 0010"),
    "Attempts": (b"\r", "borrowed"),
    "Insights": (b"i", "Once you mark"),
}


class Terminal:
    """A seat's process, on a pseudo-terminal of 80 by 24."""

    def __init__(self, home: Path, prelude: str = "") -> None:
        self._home, self.output = home, b""
        self._end, far = pty.openpty()
        program = f"{prelude}\nfrom appliance.cli.main import precis; precis([])"
        env = os.environ | {"PRECIS_HOME": str(home), "TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}
        self.process = subprocess.Popen([sys.executable, "-c", program], stdin=far, stdout=far, stderr=far, env=env)
        os.close(far)

    def until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(self.output[-2000:])
            if select.select([self._end], [], [], 0.05)[0]:
                self.output += os.read(self._end, 65536)

    def send(self, keys: bytes, then: str) -> float:
        """Milliseconds until the seat draws text that matches `then`."""
        start, began = len(self.output), time.perf_counter()
        os.write(self._end, keys)
        self.until(lambda: re.search(then.encode(), self.output[start:]))
        return 1000 * (time.perf_counter() - began)

    def rest(self) -> None:
        end = time.monotonic() + 0.4
        self.until(lambda: time.monotonic() > end)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self._end)
        while is_locked(self._home / STARTING_LOCK):  # the worker leaves with the last seat
            time.sleep(0.05)


def build_school(store: Store, summaries: list[str], size: int) -> Slip:
    """All students are in one class, the worst case for every screen. Returns the slip of a student with no work.

    The sample summaries are really scored. The bulk repeats their analyses under texts of shuffled words.
    """
    desk, _ = SignIn(store).set_up("Teacher", PASSWORD)
    blocks, chance = read_document(SAMPLES / "volcanoes.md").blocks, random.Random(0)
    with store.transaction():
        students = [desk.roster.add(f"Student {n:04}", ["School"], f"s{n}") for n in range(size)]
        lessons = [add_summaries(desk.library, [Document(f"Lesson {n}", blocks)])[0] for n in range(LESSONS)]
        desk.library.assign(lessons, [desk.classes.require("School")])
        versions = {lesson.id: lesson.version_id for lesson in desk.library.lessons()}
        for text in summaries:
            add_attempt(store, students[0], lessons[0], versions[lessons[0]], text)
    Worker(store).catch_up()
    scored = store.rows("SELECT text, pack, model_outcome AS outcome, score, detail FROM results")
    pairs = [{"student_id": student, "lesson_id": lesson} for lesson in lessons for student in students[:-1]]
    with store.transaction():
        for n in range(size * ATTEMPTS_EACH - len(summaries)):
            pair, analysis = pairs[n % len(pairs)], dict(chance.choice(scored))
            words = analysis.pop("text").split()
            text = " ".join(chance.sample(words, len(words)))
            attempt = store.append("attempts", pair, version_id=versions[pair["lesson_id"]], time=0, text=text)
            store.append("analyses", {"attempt_id": attempt}, **analysis)
        for pair in pairs:
            refresh_progress(store, **pair)
    return desk.roster.issue_pins(students[-1:])[0]


def report(name: str, waits: list[float], target: float) -> None:
    show(f"{name}, median of {len(waits)}", median(waits), "ms", most=target)
    show(f"{name}, slowest", max(waits), "ms", most=target)


def time_student(home: Path, slip: Slip, summary: str) -> None:
    openings = []
    for last in (False,) * 4 + (True,):
        seat = Terminal(home)
        openings.append(seat.send(b"", "PIN or password"))
        if not last:
            seat.close()
    try:
        report("A seat opens", openings, 1000)
        seat.send(f"{slip.student.username}\r{slip.pin}\r".encode(), "Not started")
        seat.send(b"\r", "need 50")
        seat.send(summary.encode(), "saved")
        waits = []
        for n in range(21):
            seat.rest()
            seat.send(f" {n}".encode(), "saved")
            waits.append(seat.send(b"\x04", "You passed|Not there yet|did not count|You can go on"))
        report("Submit to feedback", waits[1:], 250)  # the first may wait for the worker to load its models
        show("A student's seat, peak memory", peak_megabytes(seat.process.pid), "MB", most=80)
    finally:
        seat.close()


def time_teacher(home: Path) -> None:
    seat, waits = Terminal(home), {name: list[float]() for name in TEACHER_SCREENS}
    try:
        seat.send(b"", "PIN or password")
        seat.send(f"Teacher\r{PASSWORD}\r".encode(), "Student 0010")
        for _ in range(5):
            for name, (key, landmark) in TEACHER_SCREENS.items():
                seat.rest()
                waits[name].append(seat.send(key, landmark))
                if not key.isdigit():
                    seat.rest()
                    seat.send(b"\x1b", "Sign out")
        for name, values in waits.items():
            report(f"Teacher: {name}", values, 300)
        show("A teacher's seat, peak memory", peak_megabytes(seat.process.pid), "MB", most=80)
    finally:
        seat.close()


def main(data: Path | None = None) -> None:
    """Takes `data` like every benchmark, and needs none."""
    summaries = [row.cells["text"] for row in read_table(SAMPLES / "volcanoes-summaries.csv", ["text"])]
    for size in SCHOOLS:
        with tempfile.TemporaryDirectory() as folder:
            store = Store(Path(folder))
            slip = build_school(store, summaries, size)
            counts = {name: store.value(f"SELECT count(*) FROM {name}") for name in ("students", "attempts", "flags")}
            print(f"Store: {json.dumps(counts)}, {store.path.stat().st_size / 1e6:.0f} MB", flush=True)
            time_student(store.home, slip, summaries[0])
            time_teacher(store.home)


if __name__ == "__main__":
    main()
