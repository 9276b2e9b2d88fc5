"""Stores to carry about, and ways to look into what comes of them."""

import shutil

from appliance.classroom.lessons.library import Library
from appliance.classroom.work.progress import add_attempt, refresh_progress
from appliance.kinds.answer import settings as answers
from appliance.levels.question import Level, Question
from appliance.store.codec import encode
from appliance.store.database import Store
from appliance.summary.assessment import Assessment, MissingPhrase, Status
from appliance.transfer.restore import restoring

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
