"""Changes to lessons, books, classes and students: checked, in order, and never undoing another teacher's."""

import time
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from appliance.classroom.labels import told_apart
from appliance.classroom.lessons.library import Library
from appliance.classroom.people.roster import Roster
from appliance.errors import PrecisError
from appliance.kinds.answer.settings import ONTOLOGY, add_question
from appliance.kinds.summary.settings import SummarySettings, add_summaries
from appliance.levels.question import MAX_QUESTION, Level
from appliance.reports.scope import find_classes, find_lessons
from appliance.store.database import Store
from appliance.summary.assessment import Rules
from appliance.text.document import Block, Document
from appliance.transfer.backup import back_up
from appliance.transfer.export import export
from appliance.transfer.lesson_sets import export_lessons, import_lessons
from appliance.transfer.merge import merge
from tests.classroom.school import BEES, VOLCANOES
from tests.kinds.science import set_question
from tests.pond import EXPERT, QUESTION
from tests.reports.files import rows
from tests.samples import SAMPLES
from tests.transfer.boxes import record

CHAPTERS = [Document(name, (Block(f"This is chapter {name}."),)) for name in "ABCD"]


def order(library, book="Earth"):
    return [(lesson.section, lesson.title) for lesson in library.lessons() if lesson.book == book]


def test_an_import_meets_the_editors_checks_and_keeps_the_questions_files(school, stick, tmp_path):
    lesson, review = set_question(school)
    review.lesson.attach_ontology(SAMPLES / "pond.obo")
    review.give_level(record(school.store, school.teacher.roster.add("Ada"), lesson, EXPERT), 4)

    def import_with(levels):
        other = Store(tmp_path / str(len(levels)))
        add_question(Library(other), "The pond", replace(QUESTION, levels=levels), 1)
        return import_lessons(school.store, export_lessons(other, stick))

    before = review.lesson.settings
    with pytest.raises(PrecisError, match=r"not imported\. The pond: Work is marked at level 4"):
        import_with((Level(0, "No"), Level(1, "Yes")))
    assert review.lesson.settings == before
    assert import_with(QUESTION.levels).updated == 1
    assert (review.lesson.settings.pass_level, review.lesson.attachment_name(ONTOLOGY)) == (1, "pond.obo")


def test_editing_a_questions_text_and_importing_examples_are_checked_too(school):
    lesson, library = set_question(school)[0], school.teacher.library
    with pytest.raises(PrecisError, match="Shorten it"):
        library.edit(lesson, document=Document("", (Block("Why? " * MAX_QUESTION),)))
    with pytest.raises(PrecisError, match="no level 9"):
        library.extras.add_examples(lesson, [("Fine.", 1), ("Wild.", 9)])
    assert library.extras.examples(lesson) == []


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sets(st.integers(0, 3), max_size=3), max_size=2), st.uuids())
def test_skipped_chapters_take_their_places_later(school, skips, book):
    library, book = school.teacher.library, str(book)
    for skipped in [*skips, ()]:
        library.add(CHAPTERS, SummarySettings(), book, skipped)
    assert order(library, book) == list(enumerate("ABCD", 1))


def test_chapters_that_arrive_in_separate_sets_make_one_book_in_order(school, stick, tmp_path):
    ids, other = add_summaries(school.teacher.library, CHAPTERS, "Earth"), Store(tmp_path / "other")
    for part in ([ids[1], ids[3]], [ids[0]], [ids[2]]):
        import_lessons(other, export_lessons(school.store, stick, part))
    assert order(Library(other)) == list(enumerate("ABCD", 1))


def test_a_moved_section_opens_in_its_new_place(school):
    ada, library = school.enrol("Ada One"), school.teacher.library
    _, second = school.assign(VOLCANOES, BEES)
    for _ in range(2):
        library.move(second, -1)
    assert [(one.lesson.title, one.progress.state.value) for one in ada.assignments()] == [
        ("Bees", "new"),
        ("Volcanoes", "locked"),
    ]


def test_two_teachers_forms_lose_neither_change(school):
    teacher, student = school.teacher, school.teacher.roster.add("Ada One", ["7A", "Club"], "ada")
    [seen] = teacher.roster.students()
    teacher.roster.edit(student, "Ada Two", ["7A"], "ada", may_paste=False, seen=seen)
    teacher.roster.edit(student, "Ada One", ["7B", "Club"], "ada", may_paste=True, seen=seen)
    [now] = teacher.roster.students()
    assert (now.name, now.classes, now.may_paste) == ("Ada Two", ("7B",), True)

    seen = teacher.library.lesson(school.assign(VOLCANOES, pass_mark=0))
    teacher.library.edit(seen.id, title="Lava", tries=3, settings=SummarySettings(Rules(30, 200, 0)), seen=seen)
    teacher.library.edit(seen.id, title="Volcanoes", tries=5, settings=SummarySettings(Rules(50, 200, 1)), seen=seen)
    now = teacher.library.lesson(seen.id)
    assert (now.title, now.tries, teacher.library.current(seen.id).settings.rules) == ("Lava", 5, Rules(30, 200, 1))

    seen = teacher.classes.all()[0]
    teacher.classes.edit(seen.id, "7C", seen=seen)
    teacher.classes.edit(seen.id, "7A", archived=True, seen=seen)
    assert teacher.classes.all()[-1].label == "7C (past)"

    teacher.box.configure("Annex", 15, seen=("Classroom", 15))
    teacher.box.configure("Classroom", 30, seen=("Classroom", 15))
    assert (teacher.box.name, teacher.box.idle_minutes) == ("Annex", 30)


def test_classes_of_one_name_are_told_apart_by_year_and_box(school, stick, tmp_path, monkeypatch):
    classes, real = school.teacher.classes, time.localtime
    school.teacher.roster.add("Ada One", ["Club"])
    for year in (2025, 2026):
        monkeypatch.setattr(time, "localtime", lambda *_, year=year: real(time.mktime((year, 7, 1, 0, 0, 0, 0, 0, -1))))
        classes.roll_over({classes.find("Club"): "Club"})
    assert [group.label for group in classes.all()] == ["Club", "Club (past, 2026)", "Club (past, 2025)"]
    assert find_classes(school.store, ["club (past, 2025)"]) == {1}
    Roster(other := Store(tmp_path / "other")).add("Ben Two", ["Club"])
    other.revise("boxes", {"uid": other.box}, name="Annex")
    merge(school.store, back_up(other, stick))
    assert {group.label for group in classes.current()} == {"Club at Annex", "Club at Classroom"}


def test_sections_of_one_name_are_told_apart_in_moodle_too(school, stick):
    student, library = school.teacher.roster.add("Ada One", ["7A"]), school.teacher.library
    review = [replace(chapter, name="Review") for chapter in CHAPTERS]
    lessons = add_summaries(library, review[:2], "Earth") + add_summaries(library, [review[2], BEES], "Life")
    library.assign(lessons, [school.class_id()])
    for score, lesson in enumerate(lessons[:3]):
        record(school.store, student, lesson, "Text", "passed", score - 0.2)
    labels = ["Review (Earth, section 1)", "Review (Earth, section 2)", "Review (Life)"]
    assert [lesson.label for lesson in school.teacher.review.grid(school.class_id()).lessons] == [*labels, "Bees"]
    [row] = rows(export(school.store, stick).folder / "7A/moodle.csv")
    assert ([row[label] for label in labels], find_lessons(school.store, labels[1:2])) == (["50", "75", "100"], {2})


@given(st.lists(st.tuples(st.sampled_from(["A", "a", "A 2", "A (x)", "B"]), st.sampled_from(["", "x", "y"]))))
def test_no_two_labels_are_alike(items):
    labels = told_apart(items, lambda item: item[0], lambda item: item[1])
    assert len(set(map(str.casefold, labels))) == len(items)
    assert all(label.startswith(name) for label, (name, _) in zip(labels, items, strict=True))
