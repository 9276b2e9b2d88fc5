"""Every screen that waits for something, timed from outside: real seats on pseudo-terminals, and a real worker.

The school, the class, the book and the class list each come in a usual size, and at ten times that.
"""

import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from appliance.classroom.sign_in import SignIn
from appliance.processes import PRECIS, start_subprocess
from appliance.store.database import Store
from appliance.store.home import BACKUPS
from exporter.data.corpus import read_textbook
from scripts.benchmarks.inputs import write_book, write_class_list
from scripts.benchmarks.measuring import peak_megabytes, show
from scripts.benchmarks.school import CLASS_SIZE, SIZES, copy_school
from scripts.benchmarks.terminal import Terminal
from scripts.benchmarks.walks import Step, adding_a_book, students_steps, teachers_steps
from scripts.proofs.driving import PASSWORD, SIGN_IN

OPENING_MS = 1000


def walk(seat: Terminal, who: str, steps: Callable[[int], Sequence[Step]], most_megabytes: int | None = 80) -> None:
    """Twice, as the first time also loads the screens' code."""

    def wait(step: Step) -> float:
        seat.rest()
        return seat.send(step.keys.encode(), step.then)

    first, second = ([wait(step) for step in steps(turn)] for turn in range(2))
    for step, *waits in zip(steps(0), first, second, strict=True):
        if step.name:
            show(f"{who}: {step.name}, {waits[0]:.0f} ms at first; then", waits[1], "ms", most=step.target)
    show(f"{who}: the seat's peak memory", peak_megabytes(seat.process.pid), "MB", most=most_megabytes)


def set_up(home: Path, class_size: int) -> str:
    """A teacher, a class that comes first, and a student with no work. Returns what that student types to sign in."""
    with closing(Store(home)) as store:
        desk, _ = SignIn(store).set_up("Teacher", PASSWORD)
        with store.transaction():
            for (student_id,) in store.rows("SELECT id FROM students ORDER BY id LIMIT ?", class_size):
                desk.roster.enrol(student_id, ["A year"])
            desk.library.assign([lesson.id for lesson in desk.library.lessons()], [desk.classes.require("A year")])
        [slip] = desk.roster.issue_pins([desk.roster.add("Student New", ["A year"])])
        store.run("UPDATE students SET may_paste = 1")
    return f"{slip.student.username}\r{slip.pin}\r"


def measure(home: Path, typed: str, book: Path, class_list: Path) -> None:
    openings = []
    for _ in range(3):
        with closing(Terminal(home)) as seat:
            openings.append(seat.send(b"", SIGN_IN))
    show("A seat opens", median(openings), "ms", most=OPENING_MS)
    with closing(Terminal(home)) as seat:
        seat.send(b"", SIGN_IN)
        seat.send(typed.encode(), "Not started")
        walk(seat, "Student", students_steps)
    with closing(Terminal(home)) as seat:
        seat.send(b"", SIGN_IN)
        seat.send(f"Teacher\r{PASSWORD}\r".encode(), "Student 0010")
        walk(seat, "Teacher", partial(teachers_steps, class_list))
        walk(seat, "With a book", partial(adding_a_book, book), most_megabytes=None)  # which loads the dictionary


def main(data: Path) -> None:
    sections = read_textbook(data, "macroeconomics")
    for students in SIZES:
        scale = students // SIZES[0]
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            home = copy_school(students, folder / "school")
            typed = set_up(home, CLASS_SIZE * scale)
            book = write_book(folder / "book.md", sections[: 9 * scale])
            class_list = write_class_list(folder / "list.csv", 100 * scale)
            print(f"A class of {CLASS_SIZE * scale}, in a school of {students:,} with 100 attempts each", flush=True)
            with start_subprocess(PRECIS, "worker", home=home) as worker:
                try:
                    while not any((home / BACKUPS).glob("auto-*")):  # which it takes as it starts
                        time.sleep(0.1)
                    measure(home, typed, book, class_list)
                finally:
                    worker.kill()
