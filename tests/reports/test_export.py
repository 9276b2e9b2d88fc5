import re
import time
import zipfile
from datetime import date
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup

from appliance.classroom.people.roster import Roster
from appliance.classroom.records import Outcome
from appliance.classroom.review import Review
from appliance.errors import PrecisError
from appliance.kinds.essay.drafts import Brief, add_essay
from appliance.kinds.sample import SAMPLES
from appliance.reports import student_files
from appliance.reports.scope import Selection, find_classes, find_lessons, parse_day
from appliance.store.database import Store
from appliance.transfer.backup import back_up
from appliance.transfer.export import export
from appliance.transfer.merge import merge
from tests.classroom.school import BEES, HARD, SUMMARIES, TRIES, VOLCANOES
from tests.reports.files import attempts, rows, sheets
from tests.transfer.boxes import add_question, record

HOSTILE = '=1+1;<script>alert("x")</script>'


def page(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "lxml")


def everything(folder):
    """All names and text, with the workbook unpacked."""
    with zipfile.ZipFile(folder / "gradebook.xlsx") as book:
        parts = [book.read(name).decode() for name in book.namelist()]
    files = [path for path in folder.rglob("*.*") if path.suffix != ".xlsx"]
    return "\n".join([*parts, *(f"{path.relative_to(folder)} {path.read_text(encoding='utf-8')}" for path in files)])


@pytest.fixture
def term(school):
    """Søren has work of all three kinds, with a teacher's marks. Ada has a summary and an answer, and Ben none."""
    soren, ada, _ = map(school.enrol, ["Søren Müller", "Ada One", "Ben Two"])
    library, summary = school.teacher.library, school.assign(VOLCANOES, pass_mark=HARD)
    essay, question = add_essay(library, "Living there", Brief("Why live by a volcano?")), add_question(school.store)
    library.assign([essay, question], [school.class_id()])
    last = school.hand_in(soren, summary, TRIES[0], f"{TRIES[1]} By soren MÜLLER with Ada.\u2028sm@school.example")
    school.teacher.review.override(last.id, Outcome.PASSED)
    school.teacher.review.comment(last.id, "Good, Søren.")
    school.hand_in(soren, essay, (SAMPLES / "essay.md").read_text(encoding="utf-8") + "\n\nSøren Müller")
    school.hand_in(ada, summary, TRIES[0])
    school.hand_in(ada, question, "It flows because the rock is hot and melts.")
    answer = record(school.store, school.ids["Søren Müller"], question, "It melts.", score=0)
    school.teacher.review.grade(answer, 2)
    return school


@pytest.mark.parametrize("pseudonyms", [False, True])
def test_several_processes_export_what_one_does_even_if_they_fail(term, stick, monkeypatch, pseudonyms):
    def exported():
        read.clear()
        folder = export(term.store, stick, pseudonyms=pseudonyms, with_writing=True).folder
        files = (path for path in folder.rglob("*.*") if path.suffix != ".xlsx")
        return {path.relative_to(folder): path.read_bytes() for path in files}, sheets(folder)

    read, read_one = [], student_files.StudentReader.read
    monkeypatch.setattr(student_files.StudentReader, "read", lambda *args: read.append(args) or read_one(*args))
    monkeypatch.setattr("appliance.transfer.export.describe_time", lambda _: "today")
    alone = exported()
    monkeypatch.setattr(student_files, "STUDENTS_EACH", 1)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: {0, 1, 2})
    assert (exported(), len(read)) == (alone, 1)
    monkeypatch.setattr("sys.executable", "/bin/false")
    assert (exported(), len(read)) == (alone, 3)


def test_the_teachers_mark_outranks_the_models_in_every_file(term, stick):
    folder = export(term.store, stick).folder
    assert (folder / "gradebook.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    book = {(row["student"], row["kind"]): row for row in rows(folder / "gradebook.csv")}
    facts = {key: (row["result"], row["marked_by"], row["model_result"]) for key, row in book.items()}
    assert facts["Søren Müller", "summary"] == ("passed", "teacher", "revise")
    assert facts["Ada One", "summary"] == ("revise", "model", "revise")
    assert facts["Ada One", "answer"] == ("no level yet", "", "no level yet")
    assert facts["Ben Two", "summary"] == ("not started", "", "")
    assert [book["Søren Müller", "essay"][key] for key in ("result", "mark", "percent")] == ["handed in", "", ""]
    assert [book["Søren Müller", "answer"][key] for key in ("mark", "model_mark")] == ["2.0", "0.0"]
    score = float(book["Søren Müller", "summary"]["mark"])
    assert sheets(folder)["7A"][4] == [
        *("Søren Müller", "smuller", "passed", score, "teacher", 2, "Fair"),
        *("handed in", "", "", 1, "", "passed", 2, "teacher", 1, "Excellent"),
    ]
    ada, ben, soren = rows(folder / "7A/moodle.csv")
    assert (soren["username"], soren["Volcanoes"], soren["Why lava flows"]) == ("", "50", "100")
    assert soren["Volcanoes (feedback)"] == "Passed, marked by the teacher. Good, Søren."
    assert (0 <= int(ada["Volcanoes"]) < 50, ben["Volcanoes"], "Living there" in ben) == (True, "-", False)
    lines = attempts(folder)
    assert [line["marked_by"] for line in lines] == ["model", None, "model", "teacher", None, "teacher"]
    assert [line["text"] for line in lines[2:]] == [
        row[0] for row in term.store.rows("SELECT text FROM attempts WHERE student_id = 1 ORDER BY lesson_id, number")
    ]
    secrets = [*term.pins.values(), "argon2", term.recovery_code]
    assert not re.search("|".join(rf"(?<![\d.]){secret}(?!\d)" for secret in secrets), everything(folder))


def test_reports_are_whole_in_themselves_and_show_the_work(term, stick):
    folder = export(term.store, stick).folder
    for path in folder.rglob("*.html"):
        assert not page(path).select("script, link, img, iframe, [src]")
        for link in (anchor["href"] for anchor in page(path).select("a[href]")):
            assert page(path).select(link) if link.startswith("#") else (path.parent / unquote(link)).is_file()
    student = page(folder / "7A/Søren-Müller.html")
    first = attempts(folder)[2]
    assert (student.blockquote.text, student.select_one(".attempt li").text) == (TRIES[0], first["feedback"][0])
    assert len(student.select("svg.progress circle")) == 2
    assert student.select(".essay-report")
    assert "Good, Søren." in student.text
    overview = page(folder / "7A/class-report.html").select_one(".overview").text
    missed = next(one["idea"] for one in first["ideas"] if not one["said"])
    assert [part for part in ("1 passed", "Students by mark", missed, "Attempt 2") if part not in overview] == []


def test_lessons_that_are_not_started_take_one_line(school, stick):
    school.hand_in(school.enrol("Ada One"), school.assign(VOLCANOES, BEES)[0], SUMMARIES["fair"])
    folder = export(school.store, stick).folder
    for name, heading in (("Ada-One", "Not started"), ("class-report", "Nobody has started")):
        report = page(folder / "7A" / f"{name}.html")
        assert f"{heading}: Bees" in report.text
        assert not any("Bees" in part.text for part in report.select("h2, td"))


def test_pseudonyms_leave_no_name_and_stay_the_same(term, stick):
    named, first, second = (
        export(term.store, stick, pseudonyms=hide, with_writing=True).folder for hide in (False, True, True)
    )
    names = re.compile(r"s[øo]ren|m[üu]ller|\bAda\b|aone|Ben Two|school\.example", re.IGNORECASE)
    assert names.search(everything(named))
    assert not names.search(everything(first))
    assert attempts(first) == attempts(second)
    assert len({line["student"] for line in attempts(first)}) == 2
    assert not any(line["student_id"][2:] in everything(named) for line in attempts(first))
    assert TRIES[0] in [line["text"] for line in attempts(first)]


def test_users_text_stays_text(school, stick):
    student = school.teacher.roster.add(HOSTILE, ["=A1/B1:*?"], "@user")
    lesson = school.assign(VOLCANOES, class_name="=A1/B1:*?")
    school.teacher.library.edit(lesson, title=HOSTILE)
    Review(school.store, HOSTILE).comment(record(school.store, student, lesson, f"{HOSTILE}\x1b[2J"), HOSTILE)
    folder = export(school.store, stick).folder
    for path in folder.rglob("*.csv"):
        cells = [cell for row in rows(path) for cell in (*row, *row.values())]
        assert f"'{HOSTILE}" in cells
        assert not [cell for cell in cells if cell.startswith(("=", "@"))]
    sheet = next(iter(sheets(folder).values()))
    assert (sheet[0][2], sheet[2][0]) == (HOSTILE, HOSTILE)
    assert not re.search("<f>|\x1b", everything(folder))
    assert not any(page(path).select("script") for path in folder.rglob("*.html"))
    assert attempts(folder)[0]["text"].startswith(HOSTILE)
    assert not any(re.search(r'["*:<>?\\|]', path.name) for path in folder.rglob("*"))


def test_by_class_lesson_and_date(school, stick, monkeypatch):
    store, roster = school.store, school.teacher.roster
    ada, ben = roster.add("Ada One", ["7A"]), roster.add("Ben Two", ["7B"])
    lessons = school.assign(VOLCANOES, BEES)
    school.teacher.library.assign(lessons, [school.class_id("7B")])
    for day, student, lesson in ((1, ada, lessons[0]), (2, ada, lessons[1]), (3, ben, lessons[0])):
        monkeypatch.setattr(time, "time", lambda day=day: time.mktime((2026, 9, day, 23, 59, 59, 0, 0, -1)))
        record(store, student, lesson, f"day {day}")

    def days(**selection):
        return [line["text"][-1] for line in attempts(export(store, stick, Selection(**selection)).folder)]

    assert days(class_ids=find_classes(store, ["7a"])) == ["1", "2"]
    assert days(lesson_ids=find_lessons(store, ["volcanoes"])) == ["1", "3"]
    assert days(lesson_ids=find_lessons(store, ["Nature"])) == ["1", "2", "3"]
    assert days(first_day=parse_day("2026-09-02"), last_day=parse_day("2026-09-02")) == ["2"]
    with pytest.raises(PrecisError, match="No work is dated"):
        days(first_day=date(2026, 9, 4))
    assert len(list(stick.iterdir())) == 4


def test_leavers_and_namesakes_from_other_boxes_are_all_there(school, stick, tmp_path):
    lesson, district = school.assign(VOLCANOES), Store(tmp_path / "district")
    for name in ("Ada One", "ADA ONE", "Cal Gone"):
        student = school.teacher.roster.add(name, ["7A"])
        record(school.store, student, lesson, name)
    school.teacher.roster.set_archived(student, True)
    other = Store(tmp_path / "other")
    record(other, Roster(other).add("Ada One", ["7A"]), add_question(other), "It melts.")
    for box in (school.store, other):
        merge(district, back_up(box, stick, readable=True))
    folder = export(district, stick).folder
    assert len({line["student_id"] for line in attempts(folder)}) == 4
    assert (
        len({str(path).lower() for path in folder.glob("*/*.html") if path.stem not in ("class-report", "for-home")})
        == 4
    )
    assert [name[:15] for name in sheets(folder)] == ["7A at Classroom", "7A at Classroom", "Other work", "Notes"]
