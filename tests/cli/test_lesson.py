import json

import pytest
from click.testing import CliRunner

from appliance.classroom.lessons.library import Library
from appliance.classroom.people.classes import Classes
from appliance.cli.main import precis
from appliance.kinds.sample import SAMPLES
from appliance.store.database import Store


def run(*arguments):
    return CliRunner().invoke(precis, list(map(str, arguments)))


def titles(*arguments):
    return [json.loads(line)["title"] for line in run("lesson", *arguments, "--json").stdout.splitlines()]


@pytest.fixture
def book(tmp_path):
    path = tmp_path / "book.md"
    path.write_text("# Earth\n\n" + "".join(f"## {name}\n\n{'Rock is hard. ' * 400}\n\n" for name in ("Land", "Sea")))
    return path


def test_a_book_is_previewed_split_assigned_and_added_once(book):
    Classes(Store()).find_or_add("7A")
    assert titles("add", book, "--preview") == ["Land", "Sea"]
    assert titles("add", book, "--preview", "--split", 0) == ["Earth"]
    assert titles("list") == []
    added = json.loads(run("lesson", "add", book, "--class", "7A", "--json").stdout.splitlines()[0])
    assert added == {"id": 1, "title": "Land", "book": "Earth", "words": 1200, "classes": ["7A"]}
    assert "0 added, 2 already here" in run("lesson", "add", book).stderr


@pytest.mark.parametrize(("extra", "message"), [(["absent.md"], "absent.md"), (["--class", "9Z"], "no class 9Z")])
def test_one_fault_adds_nothing(book, extra, message):
    result = run("lesson", "add", book, *extra)
    assert (result.exit_code, titles("list")) == (2, [])
    assert message in result.stderr


def test_the_worker_reads_new_lessons():
    run("lesson", "add", SAMPLES / "bees.md")
    assert run("worker", "--once").exit_code == 0
    assert Store().value("SELECT count(*) FROM preparations") == 1


def test_the_classroom_needs_a_terminal():
    assert "needs a terminal" in run().stderr


def test_what_is_left_out_is_named_and_can_be_kept(book):
    book.write_text(f"{book.read_text()}## Further reading\n\nThere is a good book on the subject in the library.")
    assert "references" in run("lesson", "add", book, "--preview").stdout
    assert titles("add", book, "--preview", "--keep", "further reading", "--skip", "Sea") == ["Land", "Further reading"]
    assert "no section called “Sky”" in run("lesson", "add", book, "--keep", "Sky").stderr
    assert "Left out: Further reading (references)" in run("lesson", "add", book).stderr


def test_settings_apply_to_a_whole_book_or_not_at_all(book):
    run("lesson", "add", book)
    assert run("lesson", "set", "earth", "--least-words", 30, "--tries", 5).exit_code == 0
    assert run("lesson", "set", "Sea", "--most-words", 60).exit_code == 0
    assert run("lesson", "set", "Earth", "--least-words", 70).exit_code == 2
    library = Library(Store())
    rules = [(lesson.tries, library.current(lesson.id).settings.rules) for lesson in library.lessons()]
    assert [(tries, one.least_words, one.most_words) for tries, one in rules] == [(5, 30, 200), (5, 30, 60)]
