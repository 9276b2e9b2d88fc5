"""Stores to carry about, and ways to look into what comes of them."""

import hashlib
import json
import shutil
from pathlib import Path

import zstandard

from appliance.classroom.lessons.library import Library
from appliance.classroom.people.roster import Roster
from appliance.classroom.records import Reason
from appliance.classroom.work.flags import raise_flag
from appliance.classroom.work.progress import add_attempt, progress_of, refresh_progress
from appliance.kinds.answer import settings as answers
from appliance.kinds.summary.settings import add_summaries
from appliance.levels.question import Level, Question
from appliance.store.codec import encode
from appliance.store.database import Store
from appliance.summary.assessment import Assessment, MissingPhrase, Status
from appliance.transfer.archive import BACKUP
from appliance.transfer.merge import _PARENTS, KEYS, merge
from appliance.transfer.restore import restoring
from tests.classroom.school import VOLCANOES

RELEASED = Path(__file__).with_name("released")
ONTOLOGY = b"[Term]\nid: X:1\nname: magma\n"
LEVELS = tuple(Level(level, f"Names {level} causes") for level in range(3))


def add_question(store):
    """A short-answer lesson with an attachment and a marked example."""
    library = Library(store)
    files = {answers.ONTOLOGY: library.extras.keep_attachment("rocks.obo", ONTOLOGY)}
    lesson = answers.add_question(library, "Why lava flows", Question("Why does lava flow?", LEVELS), 2)
    library.edit(lesson, settings=answers.AnswerSettings(LEVELS, (), 2, attachments=files))
    library.extras.add_examples(lesson, [("It is hot.", 1)])
    return lesson


def record(store, student, lesson, text, outcome="revise", score=0.0):
    """An attempt, with an analysis unless `outcome` is None, for tests that are not about scoring."""
    with store.transaction():
        attempt = add_attempt(store, student, lesson, Library(store).lesson(lesson).version_id, text)
        if outcome:
            analyse(store, attempt, outcome, score)
    return attempt


def analyse(store, attempt, outcome, score):
    """Its detail has the fields of a summary's, which include an answer's."""
    missing = (MissingPhrase("magma", 1),)
    detail = encode(Assessment(Status.REVISE, (), score, score, 0.5, 0.1, 0.5, 50, (), missing, (), ("Say more.",)))
    with store.transaction():
        store.append("analyses", {"attempt_id": attempt}, pack="test", outcome=outcome, score=score, detail=detail)
        store.run("DELETE FROM queue WHERE attempt_id = ?", attempt)
        refresh_progress(store, *store.row("SELECT student_id, lesson_id FROM attempts WHERE id = ?", attempt))


def restore(path, home, passphrase=""):
    with restoring(path, home, passphrase) as plan:
        return plan.apply()


def names(store):
    return [row[0] for row in store.rows("SELECT name FROM students ORDER BY name")]


def zero_page(store, table):
    """The table's first page; or, for None, the file's."""
    number = store.value("SELECT rootpage - 1 FROM sqlite_master WHERE name = ?", table) if table else 0
    size, data = store.value("PRAGMA page_size"), bytearray(store.path.read_bytes())
    store.close()
    data[number * size : (number + 1) * size] = bytes(size)
    store.path.write_bytes(data)
    return bytes(data)


def copy_of(store, home):
    home.mkdir()
    shutil.copy(store.path, home)
    return Store(home)


def contents(store):
    """Every merged row and every result, with uids in place of local ids."""
    uids = {column: dict(store.rows(f"SELECT id, {KEYS[table][0]} FROM {table}")) for column, table in _PARENTS.items()}
    results = {
        (uid, uids["lesson_id"][lesson], result)
        for student, uid in uids["student_id"].items()
        for lesson, result in progress_of(store, student).items()
    }
    return results | {
        (table, *(uids[key].get(value) if key in uids else value for key, value in dict(row).items() if key != "id"))
        for table in (*KEYS, "erasures", "queue")
        for row in store.rows(f"SELECT * FROM {table}")
        if table != "boxes" or row["uid"] != store.box or store.row("SELECT 1 FROM students WHERE box = ?", store.box)
    }


def open_box(home):
    store = Store(home)
    ada, lesson = Roster(store).add("Ada One", ["7A"]), add_summaries(Library(store), [VOLCANOES])[0]
    Library(store).assign([lesson, add_question(store)], [1])
    record(store, ada, lesson, "first try of several words")
    raise_flag(store, Reason.HELP, ada, lesson, 1)
    store.insert("reflections", student_id=ada, lesson_id=lesson, detail="{}")
    return store


def merged(folder, paths):
    store = Store(Path(folder))
    store.run("PRAGMA synchronous = OFF")
    for path in paths:
        merge(store, path)
    return store


def forge(path, content, **label):
    """An archive with a right checksum, whatever its label says."""
    fields = {"kind": BACKUP, "box": "B", "time": 0, "size": len(content), "format": 1} | label
    data = b"Precis archive\n" + json.dumps(fields).encode() + b"\n" + zstandard.compress(content)
    path.write_bytes(data + hashlib.sha256(data).digest())
    return path
