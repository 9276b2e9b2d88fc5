"""Export, backup, restore and merge for a school and a district, and at a tenth of each. Each is its own command."""

import os
import random
import shutil
import tempfile
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context
from pathlib import Path
from typing import Any
from unittest.mock import patch

from appliance.classroom.lessons.library import Library
from appliance.classroom.people.roster import Roster
from appliance.kinds.sample import SAMPLES, add_sample_class
from appliance.kinds.summary.settings import add_summaries
from appliance.readers.documents.reading import read_document
from appliance.store.database import Store
from appliance.text.document import Document
from appliance.transfer.backup import back_up
from scripts.benchmarks.measuring import run_precis, show, show_growth

ATTEMPTS, BOXES, BOX_ATTEMPTS = 100_000, 100, 10_000
LESSONS, CLASS_SIZE, ATTEMPTS_EACH = 40, 30, 100
Scored = Sequence[tuple[Any, ...]]


def scored_samples(home: Path) -> Scored:
    """The sample class's summaries, with real analyses."""
    from appliance.worker.loop import Worker

    with closing(Store(home)) as store:
        add_sample_class(store)
        Worker(store).catch_up()
        summaries = "FROM results JOIN lessons ON lessons.id = lesson_id WHERE kind = 'summary'"
        return list(map(tuple, store.rows(f"SELECT text, pack, model_outcome, score, detail {summaries}")))


def build_store(home: Path, attempts: int, scored: Scored, seed: int = 0) -> Store:
    """Real analyses repeat under texts of words drawn at random. Students' attempts interleave, as in a real term."""
    store, chance = Store(home), random.Random(seed)
    roster, library = Roster(store), Library(store)
    blocks = read_document(SAMPLES / "volcanoes.md").blocks
    with store.transaction():
        students = [
            roster.add(f"Student {n:04}", [f"Class {n // CLASS_SIZE}"], f"s{n}")
            for n in range(max(attempts // ATTEMPTS_EACH, 1))
        ]
        for n in range(LESSONS):
            add_summaries(library, [Document(f"Lesson {n}", blocks)])
        store.run("INSERT INTO assignments (class_id, lesson_id) SELECT classes.id, lessons.id FROM classes, lessons")
        pairs = [(student, one.id, one.version_id) for one in library.lessons() for student in students]
        for n in range(attempts):
            (text, *analysis), (lap, place) = chance.choice(scored), divmod(n, len(pairs))
            work = dict(zip(("student_id", "lesson_id", "version_id"), pairs[place], strict=True))
            text = " ".join(chance.choices(text.split(), k=len(text.split())))
            attempt = store.insert("attempts", **work, number=lap + 1, time=1_780_000_000 + 60 * n, text=text)
            scoring = dict(zip(("pack", "outcome", "score", "detail"), analysis, strict=True))
            store.insert("analyses", attempt_id=attempt, number=1, **scoring)
        store.run(
            """INSERT INTO progress SELECT student_id, lesson_id, 'revising', count(*), count(*), 1, 40, 0
               FROM attempts GROUP BY student_id, lesson_id"""
        )
    return store


def prepare(folder: Path, attempts: int, boxes: int) -> None:
    scored = scored_samples(folder / "sample")
    build_store(folder / "school", attempts, scored).close()
    for box in range(boxes):
        with closing(build_store(folder / "box", BOX_ATTEMPTS, scored, box)) as store:
            back_up(store, folder / "boxes")
        shutil.rmtree(folder / "box")


def measure(folder: Path, attempts: int, boxes: int) -> dict[str, tuple[float, float]]:
    """The seconds and the megabytes of each command."""
    figures, stick = {}, folder / "stick"

    def report(name: str, most_seconds: float | None, *arguments: str | Path) -> None:
        seconds, megabytes = figures[name] = run_precis(*arguments)
        show(name, seconds, "s", most=most_seconds)
        show(f"{name}, peak memory", megabytes, "MB", most=300)

    with ProcessPoolExecutor(1, get_context("spawn")) as pool:  # or the model would count in every command's peak
        pool.submit(prepare, folder, attempts, boxes).result()
    os.environ["PRECIS_HOME"] = str(folder / "school")
    show(f"A store of {attempts:,} attempts", (folder / "school/classroom.db").stat().st_size / 1e6, "MB")
    report("Export it", 15, "export", stick)
    report("Export it with pseudonyms", 15, "export", stick, "--pseudonyms")
    report("Back it up", 5, "backup", stick)
    [backup] = stick.glob("*.precis")
    show("Its backup", backup.stat().st_size / 1e6, "MB")
    report("Restore it over itself", None, "restore", backup, "--yes")
    os.environ["PRECIS_PASSPHRASE"] = "benchmark passphrase"
    report("Back it up, encrypted", 5, "backup", stick, "--encrypt")
    os.environ["PRECIS_HOME"] = str(folder / "district")
    print(f"{boxes} backups of {BOX_ATTEMPTS:,} attempts")
    report("Merge them", 120, "merge", folder / "boxes")
    with closing(Store()) as district:
        show("Attempts merged", district.value("SELECT count(*) FROM attempts"), least=boxes * BOX_ATTEMPTS)
    return figures


def main(data: Path) -> None:
    """Takes `data` like every benchmark, and needs none. It needs 5 GB of disk."""
    sizes = []
    for share in (10, 1):
        with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ):
            sizes.append(measure(Path(folder), ATTEMPTS // share, BOXES // share))
    for name, usual in sizes[0].items():
        print(name)
        show_growth(usual, sizes[1][name])
