from dataclasses import replace

import pytest

from appliance.classroom.lessons.library import Library
from appliance.classroom.work.results import State
from appliance.errors import PrecisError
from appliance.kinds.answer.checks import LEVELS, add_check, book_questions
from appliance.kinds.answer.review import AnswerReview
from appliance.levels.choices import with_options
from appliance.levels.question import Question, parse_ideas
from appliance.store.database import Store
from appliance.transfer.export import export
from appliance.transfer.lesson_sets import export_lessons, import_lessons
from tests.classroom.school import BEES, SUMMARIES, VOLCANOES
from tests.kinds.science import ROADS

CHECK = Question("What is magma?", LEVELS, parse_ideas(["Magma is melted rock"]))


def test_checks_come_from_the_book_and_a_wrong_answer_points_to_the_paragraph(school):
    ada, library = school.enrol("Ada One"), school.teacher.library
    reading = library.lesson(school.assign(ROADS))
    why, what, unanswered = book_questions(library, reading)
    with pytest.raises(PrecisError, match="needs its right answer"):
        add_check(library, reading, unanswered)
    why, what = add_check(library, reading, why), add_check(library, reading, what)
    assert book_questions(library, reading) == [unanswered]
    assert school.hand_in(ada, why, "They liked how it looked.").feedback[-1].endswith("Read paragraph 2 again.")
    assert school.hand_in(ada, what, "a").feedback[-1] == "Think again about: “Pipes”. Read paragraph 3 again."
    school.hand_in(ada, why, "So that the army could march faster.")
    school.hand_in(ada, what, "pipes")
    assert ada.assignment(what).progress.counted == 2
    school.hand_in(ada, what, "B")
    grid, progress = (
        school.teacher.review.grid(school.class_id()),
        school.teacher.review.progress(school.ids["Ada One"]),
    )
    assert [one.title for one in grid.lessons] == ["Roman roads", "Check 1: Roman roads", "Check 2: Roman roads"]
    assert [(progress[check].state, progress[check].percent) for check in (why, what)] == [
        (State.PASSED, 100),
        (State.MOVED_ON, 0),
    ]


@pytest.mark.parametrize(
    ("options", "tries", "state", "percent"),
    [
        (4, ["B", "a", "b."], State.PASSED, 100),
        (4, ["a", "A. ", "ash", "b"], State.PASSED, 50),
        (4, ["a", "c", "b"], State.MOVED_ON, 0),
        (2, ["a", "b"], State.MOVED_ON, 0),
    ],
)
def test_trying_each_option_in_turn_does_not_pass(school, options, tries, state, percent):
    ada, library = school.enrol("Ada One"), school.teacher.library
    text = with_options("What is melted rock called?", ["Ash", "Magma", "Crust", "Steam"][:options])
    check = add_check(library, library.lesson(school.assign(VOLCANOES)), Question(text, LEVELS, parse_ideas(["Magma"])))
    last = school.hand_in(ada, check, *tries)
    progress = ada.assignment(check).progress
    assert (progress.state, progress.percent, last.feedback[0]) == (state, percent, "Level 2. Right.")
    assert any("marks" in line for line in last.feedback) == (percent < 100)
    school.teacher.review.grade(last.id, 2)
    assert ada.assignment(check).progress.percent == 100


def test_the_right_option_is_kept_in_words_and_a_class_is_seen_by_its_first_choices(school):
    ada, library = school.enrol("Ada One"), school.teacher.library
    reading, text = library.lesson(school.assign(VOLCANOES)), with_options("Which is hot?", ["Ice", "Lava; magma"])
    with pytest.raises(PrecisError, match="none of the options"):
        add_check(library, reading, Question(text, LEVELS, parse_ideas(["Hot rock"])))
    check = add_check(library, reading, Question(text, LEVELS, parse_ideas(["b"])))
    assert school.hand_in(ada, check, "a", "b").feedback[-1] == "You have said: Lava, magma."
    result = AnswerReview(school.teacher, check).class_result(school.class_id())
    assert (result.levels, result.missed) == ({0: 1}, {"Lava, magma": 1})


def test_checks_follow_their_reading_and_never_hold_a_book_back(school):
    ada, library = school.enrol("Ada One"), school.teacher.library
    first, second = school.assign(VOLCANOES, BEES)
    late, early = (add_check(library, library.lesson(reading), CHECK) for reading in (second, first))

    def open_lessons():
        return [each.lesson.id for each in ada.assignments() if each.progress.state is not State.LOCKED]

    assert open_lessons() == [first, early]
    school.hand_in(ada, first, SUMMARIES["strong"])
    assert open_lessons() == [first, early, second, late]
    library.assign([second], [], [school.class_id()])
    library.set_archived(first, True)
    assert open_lessons() == []
    library.set_archived(first, False)
    assert open_lessons() == [first, early]


def test_a_students_exported_page_does_not_give_the_answer_away(school, stick):
    ada, library = school.enrol("Ada One"), school.teacher.library
    check = add_check(library, library.lesson(school.assign(VOLCANOES)), CHECK)
    assert school.hand_in(ada, check, "It is a kind of cloud.").missing == ["Magma is melted rock"]
    page = (export(school.store, stick).folder / "7A/Ada-One.html").read_text(encoding="utf-8")
    assert "kind of cloud" in page
    assert "melted rock" not in page


def test_checks_travel_with_their_reading(school, stick, tmp_path):
    library, other = school.teacher.library, Store(tmp_path / "other")
    readings = school.assign(VOLCANOES, BEES)
    for reading in readings:
        add_check(library, library.lesson(reading), replace(CHECK, needs=(0, 1, 1)))
    path = export_lessons(school.store, stick, readings)
    assert [import_lessons(other, path).added for _ in range(2)] == [4, 0]
    volcanoes, check, bees, _ = (there := Library(other)).lessons()
    assert (there.reading_of(check.id).id, bees.book, bees.section) == (volcanoes.id, "Nature", 2)
