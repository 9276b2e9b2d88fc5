"""A store of schema 1, written as the first release wrote it, opens whole."""

import hashlib
import json
import shutil
import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest

from appliance.classroom.lessons.library import Library
from appliance.classroom.records import Act, Outcome
from appliance.classroom.review import Review
from appliance.classroom.student_desk import StudentDesk
from appliance.classroom.work.progress import refresh_stale
from appliance.classroom.work.results import State
from appliance.store import migrations
from appliance.store.checksums import COVERED
from appliance.store.database import Store
from appliance.transfer.backup import back_up
from appliance.transfer.merge import merge

QUESTION = {
    "levels": [{"level": n, "description": "x"} for n in range(5)],
    "ideas": [],
    "pass_level": 3,
    "attachments": {},
}
SUMMARY = {"rules": {"least_words": 50, "most_words": 200, "pass_mark": -0.2}, "key_phrases": None}
NO_LEVEL = {"feedback": ["Think about: light."], "found": [], "missing": [{"phrase": "light"}], "unsure": False}
# A number, a time, and the whole mark as it then stood. The clock went back after the first.
MARKS = {
    1: [(1, 900, None, None, 0, "For Ben"), (2, 100, "passed", 4, 0, "For Ben"), (3, 100, "revise", 1, 0, "Say why.")],
    2: [(1, 200, None, None, 1, ""), (2, 200, "passed", None, 1, "Oops"), (3, 200, None, None, 1, "")],
}
SECTIONS = [
    ("Earth", "B", 1),
    ("Earth", "C", 2),
    ("Earth", "A", 1),
    *[("Life", "XY"[n % 2], n % 2 + 1) for n in range(4)],
]


@pytest.fixture
def old(home, monkeypatch):
    with monkeypatch.context() as released:
        released.setattr(migrations, "SCRIPTS", migrations.SCRIPTS[:1])
        store = Store()
    with closing(store), store.transaction(), patch.dict(COVERED, clear=True):  # it had no checksums
        names = {"box": store.box, "name": "Ada", "name_key": "ada"}
        store.insert("students", **names, username="ada", username_key="ada", secret_hash="pin")
        store.insert("classes", **names)
        blocks = '[["Why?", 0]]'
        store.insert("texts", digest=hashlib.sha256(blocks.encode()).hexdigest(), word_count=1, blocks=blocks)
        for book, title, section in [("", "Pond", 1), *SECTIONS]:
            kind, settings = ("summary", SUMMARY) if book else ("answer", QUESTION)
            lesson = store.insert("lessons", box=store.box, kind=kind, title=title, book=book, section=section)
            store.append("versions", {"lesson_id": lesson}, text_id=1, settings=json.dumps(settings))
        store.insert("enrolments", class_id=1, student_id=1)
        store.insert("assignments", class_id=1, lesson_id=1)
        work = {"student_id": 1, "lesson_id": 1}
        for text in ("It is dark.", "The algae block the light.", "The plants die with no light, so no oxygen."):
            attempt = store.append("attempts", work, version_id=1, time=50, text=text)
            store.append("analyses", {"attempt_id": attempt}, pack="p", outcome="revise", detail=json.dumps(NO_LEVEL))
            for values in MARKS.get(attempt, ()):
                columns = dict(zip(("number", "time", "outcome", "grade", "released", "comment"), values, strict=True))
                store.insert("marks", attempt_id=attempt, teacher="Teacher", **columns)
        store.insert("progress", **work, state="moved-on", attempts=3, honest=3)
        store.insert("flags", **work, attempt_id=3, reason="stuck", note="Went on without passing")
        store.insert("flags", **work, attempt_id=3, reason="help", note="What is oxygen?")
    return home


def test_each_mark_stands_as_it_did_and_comments_join_the_thread(old):
    ada = StudentDesk(Store(), 1, "Ada", "pin")
    assert [(one.outcome, one.score, one.mark.released, one.comment) for one in ada.attempts(1)] == [
        (Outcome.REVISE, 1, False, "Say why."),
        (Outcome.UNMARKED, None, True, ""),
        (Outcome.UNMARKED, None, False, ""),
    ]
    assert [(one.teacher, one.text) for one in ada.thread(1) if not one.act] == [
        ("", "What is oxygen?"),
        ("Teacher", "Say why."),
    ]
    assert [one.act for one in ada.thread(1) if one.act] == [Act.RELEASE, Act.PASS, Act.CLEAR, Act.GRADE, Act.GRADE]
    assert ada.assignment(1).unread == 1
    ada.note_as_read(1, ada.thread(1))
    assert ada.assignment(1).unread == 0
    with closing(sqlite3.connect(old / "backups/before-schema-2.db")) as before:
        assert before.execute("SELECT count(*) FROM marks").fetchall() == [(6,)]


def test_results_follow_todays_rule_at_once(old):
    review = Review(store := Store(), "Teacher")
    assert review.progress(1)[1].state is State.WAITING
    assert (refresh_stale(store), refresh_stale(store)) == (True, False)
    assert (review.progress(1)[1].state, [flag.note for flag in review.flags()]) == (State.WAITING, ["What is oxygen?"])


def test_books_come_out_in_order_and_apart(old):
    assert [(one.book, one.title, one.section) for one in Library(Store()).lessons()[1:]] == [
        *(("Earth", "A", 1), ("Earth", "B", 2), ("Earth", "C", 3)),
        *((book, title, section) for book in ("Life", "Life (2)") for section, title in enumerate("XY", 1)),
    ]


def test_two_copies_that_migrate_apart_merge_with_nothing_doubled(old, stick, tmp_path):
    copy, store = Store(shutil.copytree(old, tmp_path / "copy")), Store()
    before = Review(store, "Teacher").thread(1, 1), Library(store).lessons()
    merge(store, back_up(copy, stick))
    assert (Review(store, "Teacher").thread(1, 1), Library(store).lessons()) == before


def test_usernames_that_the_box_may_have_made_up_are_not_the_schools(home, monkeypatch):
    people = {"aone2": "ada one", "lobrien": "o'brien, li", "ada.one": "ada one", "s1042": "ben two"}
    with monkeypatch.context() as released:
        released.setattr(migrations, "SCRIPTS", migrations.SCRIPTS[:1])
        with closing(Store()) as store:
            for username, name in people.items():
                store.insert(
                    "students", box=store.box, name=name, name_key=name, username=username, username_key=username
                )
    assert [row[0] for row in Store().rows("SELECT school_username FROM students ORDER BY id")] == [
        "",
        "",
        "ada.one",
        "s1042",
    ]
