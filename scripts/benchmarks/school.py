"""A school of any size, with a year's work of every kind. A few students' work is really analysed, and then repeated.

What is built stays in the temporary folder until the models, the store's schema or this file change.
"""

import hashlib
import os
import random
import shutil
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import cache, partial
from itertools import count, islice
from multiprocessing import get_context
from pathlib import Path

from appliance.classroom.lessons.library import Library
from appliance.classroom.people.roster import Roster
from appliance.classroom.records import Outcome
from appliance.classroom.review import Review
from appliance.classroom.work.progress import add_attempt
from appliance.kinds.answer.checks import add_check
from appliance.kinds.answer.settings import add_question, usual_pass_level
from appliance.kinds.essay.drafts import Brief, add_essay
from appliance.kinds.sample import SAMPLES
from appliance.kinds.summary.settings import add_summaries
from appliance.levels.question import question_in
from appliance.readers.documents.reading import read_document
from appliance.readers.tables.reading import read_table
from appliance.store.checksums import checksum
from appliance.store.database import Store
from appliance.store.home import STORE
from appliance.text.document import Document
from appliance.transfer.backup import back_up

SIZES = (100, 1_000)  # students, each with about 100 attempts at 40 lessons
CLASS_SIZE, READINGS, CHECKS, BOXES = 30, 34, 4, 10
_SUMMARIES = ("thin fair strong", "copied fair", "short off-topic copied", "thin fair") * 2
_ROOT, _FIRST_DAY, _LESSON_SECONDS = Path(__file__).parents[2], 1_780_000_000, 4 * 24 * 3600
_TEXTS = 2_000  # so many differ, which is more than a compressor remembers


def add_lessons(library: Library) -> None:
    """Lesson 0 with its quick checks, a question, an essay, and the other readings."""
    blocks, question = (
        read_document(SAMPLES / "volcanoes.md").blocks,
        question_in(read_document(SAMPLES / "pond.md")),
    )
    [first] = add_summaries(library, [Document("Lesson 0", blocks)])
    add_question(library, "The pond", question, usual_pass_level(question))
    add_essay(library, "Street trees", Brief("Should towns plant more street trees?"))
    for _ in range(CHECKS):
        add_check(library, library.lesson(first), question)
    for number in range(1, READINGS):
        add_summaries(library, [Document(f"Lesson {number}", blocks)])


def add_models(store: Store) -> None:
    """Students who each hand in two or three attempts at one of the first three lessons, which is one of each kind."""
    named = {
        row.cells["id"]: row.cells["text"] for row in read_table(SAMPLES / "volcanoes-summaries.csv", ["id", "text"])
    }
    answers = (row.cells["text"] for row in read_table(SAMPLES / "pond-answers.csv", ["text"]))
    essay = read_document(SAMPLES / "essay.md").paragraphs[1:-1]
    work = (
        [[f"{named[name]} it is dangerus." for name in names.split()] for names in _SUMMARIES],
        [list(islice(answers, 0, 2 * length, 2)) for length in (3, 2) * 5],
        [["\n\n".join(essay[:end]) for end in ends] for ends in ((2, 4, None), (2, None))],
    )
    library, numbers = Library(store), count()
    with store.transaction():
        add_lessons(library)
        for lesson_id, histories in enumerate(work, 1):
            for history in histories:
                student_id = Roster(store).add(f"Model {next(numbers)}")
                for text in history:
                    add_attempt(store, student_id, lesson_id, library.lesson(lesson_id).version_id, text)


def analyse_models(home: Path) -> None:
    """A teacher has marked one summary in eight, and written to its writer."""
    from appliance.worker.loop import Worker
    from appliance.worker.proofreader import Proofreader

    with closing(Store(home)) as store:
        add_models(store)
        Worker(store).catch_up()
        while Proofreader(store).read_some():
            pass
        review = Review(store, "Teacher")
        last = review.attempts(store.value("SELECT min(id) FROM students") + 1, 1)[-1]
        review.override(last.id, Outcome.PASSED)
        review.comment(last.id, "This has the main ideas. Next time, say them in your own words.")


def build_school(home: Path, students: int, models: Path) -> Store:
    """Each student repeats a model's work at each lesson, with its words shuffled."""
    store = Store(home)
    store.run("ATTACH ? AS models", str(models / STORE))
    with store.transaction():
        add_lessons(Library(store))
        for number in range(students):
            Roster(store).add(f"Student {number:04}", [f"Class {number // CLASS_SIZE}"], f"s{number}")
        store.run("INSERT INTO assignments (class_id, lesson_id) SELECT classes.id, lessons.id FROM classes, lessons")
        store.run("CREATE TEMP TABLE copies (attempt_id INTEGER PRIMARY KEY, student_id, lesson_id, model)")
        _copy_attempts(store)
        store.run("DELETE FROM main.proofreadings")
        for table in ("analyses", "proofreadings", "marks", "messages", "flags"):
            _copy(store, table, "ON model = theirs.attempt_id")
        firsts = "JOIN models.attempts ON id = model AND number = 1 AND attempts.student_id = theirs.student_id"
        _copy(store, "progress", firsts)
        store.run("INSERT INTO main.preparations SELECT * FROM models.preparations")
    store.run("DETACH models")
    return store


def _copy_attempts(store: Store) -> None:
    histories: dict[str, dict[int, list[Sequence]]] = {}
    for kind, student_id, *attempt in store.rows(
        """SELECT kind, student_id, attempts.id, number, text FROM models.attempts
           JOIN models.lessons ON lessons.id = lesson_id ORDER BY attempts.id"""
    ):
        histories.setdefault(kind, {}).setdefault(student_id, []).append(attempt)
    students, chance, ids = [row[0] for row in store.rows("SELECT id FROM main.students")], random.Random(0), count(1)

    @cache
    def shuffled(text: str, _: int) -> str:
        return " ".join(chance.sample(words := text.split(" "), len(words)))

    for lesson_id, version_id, kind in store.rows("SELECT id, version_id, kind FROM main.current_lessons"):
        theirs, attempts, copies = list(histories[kind].values()), [], []
        for student_id in students:
            for model, number, text in theirs[(student_id + lesson_id) % len(theirs)]:
                attempt_id, time = next(ids), _FIRST_DAY + lesson_id * _LESSON_SECONDS + 600 * number
                covered = number, time, text if kind == "essay" else shuffled(text, attempt_id % _TEXTS)
                attempts.append((attempt_id, student_id, lesson_id, version_id, *covered, checksum(covered)))
                copies.append((attempt_id, student_id, lesson_id, model))
        columns = "id, student_id, lesson_id, version_id, number, time, text, checksum"
        store.connection.executemany(f"INSERT INTO main.attempts ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", attempts)
        store.connection.executemany("INSERT INTO copies VALUES (?, ?, ?, ?)", copies)


def _copy(store: Store, table: str, join: str) -> None:
    columns = [
        row["name"] for row in store.rows(f"PRAGMA main.table_info({table})") if row["name"] not in ("id", "uid")
    ]
    values = (
        f"{'copies' if name in ('attempt_id', 'student_id', 'lesson_id') else 'theirs'}.{name}" for name in columns
    )
    store.run(
        f"""INSERT INTO main.{table} ({", ".join(columns)})
            SELECT {", ".join(values)} FROM copies CROSS JOIN models.{table} AS theirs {join}"""
    )


def analysed_models() -> Path:
    return _kept("models", analyse_models)


def copy_school(students: int, home: Path) -> Path:
    return shutil.copytree(_kept(f"school-{students}", partial(_save_school, students, analysed_models())), home)


def other_boxes() -> list[Path]:
    """Backups of schools of the first size."""
    return sorted(_kept("boxes", partial(_save_boxes, analysed_models())).glob("*.precis"))


def _save_school(students: int, models: Path, home: Path) -> None:
    build_school(home, students, models).close()


def _save_boxes(models: Path, folder: Path) -> None:
    for _ in range(BOXES):
        with tempfile.TemporaryDirectory() as home, closing(build_school(Path(home), SIZES[0], models)) as store:
            back_up(store, folder)


def _kept(name: str, build: Callable[[Path], None]) -> Path:
    """Built in another process, or its memory would count in the peak of every command that this one starts."""
    sources = [Path(__file__), *_ROOT.glob("models/**/manifest.json"), *_ROOT.glob("appliance/store/schema/*.sql")]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(sources))).hexdigest()[:12]
    folder = Path(tempfile.gettempdir(), f"precis-bench-{os.getuid()}", digest)
    if not folder.exists():
        shutil.rmtree(folder.parent, ignore_errors=True)
        folder.mkdir(parents=True)
    if not (folder / name).exists():
        unfinished = Path(tempfile.mkdtemp(dir=folder))
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            pool.submit(build, unfinished).result()
        unfinished.rename(folder / name)
    return folder / name


def main(data: Path) -> None:
    """Builds them all, so that the other benchmarks start at once. It times nothing."""
    for students in SIZES:
        _kept(f"school-{students}", partial(_save_school, students, analysed_models()))
    print(f"Built, beside {other_boxes()[0].parent}")
