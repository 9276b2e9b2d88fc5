"""Which attempt counts, and with what result, as the student, the teacher and Moodle see it."""

import time
from datetime import date

import pytest
from msgspec.structs import replace

from appliance.classroom.records import Outcome, Reason
from appliance.classroom.work.attempts import enqueue
from appliance.classroom.work.results import State
from appliance.kinds.summary.ideas import set_ideas
from appliance.kinds.summary.settings import SummarySettings
from appliance.levels import rule
from appliance.reports.scope import Selection
from appliance.summary.assessment import Rules
from appliance.transfer.export import export
from tests.classroom.school import BEES, HARD, SUMMARIES, TRIES, VOLCANOES
from tests.kinds.science import set_question
from tests.kinds.summaries import IDEAS
from tests.pond import BEGINNER, EXPERT, LOST, NO_IDEAS
from tests.reports.files import attempts, rows
from tests.transfer.boxes import record


@pytest.fixture
def ada(school):
    return school.enrol("Ada One")


@pytest.fixture
def seen(school, ada, stick):
    """Her state, the attempt that counts and its percentage, once every view is found to agree."""

    def seen(lesson):
        own, folder = ada.assignment(lesson), export(school.store, stick).folder
        result, title = own.progress, own.lesson.title
        assert school.teacher.review.progress(school.ids["Ada One"])[lesson] == result
        [row] = (row for row in rows(folder / "gradebook.csv") if row["lesson"] == title)
        assert (row["result"] == "passed", int(row["counted_attempt"])) == (result.state is State.PASSED, result.best)
        assert rows(folder / "7A/moodle.csv")[0].get(title) == (None if result.percent is None else str(result.percent))
        return result.state, result.best, result.percent

    return seen


def scored(school, lesson, text, outcome, score):
    return record(school.store, school.ids["Ada One"], lesson, text, outcome, score)


def test_better_work_outranks_a_teachers_pass_until_they_judge_it_too(school, seen):
    lesson, review = school.assign(VOLCANOES, pass_mark=0), school.teacher.review
    weak = scored(school, lesson, SUMMARIES["thin"], "revise", -1)
    review.override(weak, Outcome.PASSED)
    assert seen(lesson) == (State.PASSED, 1, 50)
    strong = scored(school, lesson, SUMMARIES["strong"], "passed", 1.6)
    scored(school, lesson, SUMMARIES["fair"], "passed", 0.4)
    assert seen(lesson) == (State.PASSED, 2, 90)
    review.grade(strong, 0)
    assert seen(lesson) == (State.PASSED, 3, 60)


def test_a_better_answer_outranks_a_teachers_level(school, seen):
    lesson, review = set_question(school)
    review.give_level(scored(school, lesson, BEGINNER, "revise", 1), 3)
    assert seen(lesson) == (State.PASSED, 1, 75)
    scored(school, lesson, EXPERT, "passed", 4)
    assert seen(lesson) == (State.PASSED, 2, 100)


def test_a_send_back_sets_earlier_work_aside_and_the_same_text_does_not_undo_it(school, ada, seen):
    lesson, review = school.assign(VOLCANOES, pass_mark=0), school.teacher.review
    first = scored(school, lesson, SUMMARIES["fair"], "passed", 0.4)
    review.override(scored(school, lesson, SUMMARIES["strong"], "passed", 1.6), Outcome.REVISE)
    scored(school, lesson, SUMMARIES["strong"] + " Yes.", "passed", 1.6)
    assert seen(lesson) == (State.STUCK, 3, 49)
    assert ada.attempts(lesson)[-1].outcome is Outcome.REVISE
    review.override(first, Outcome.PASSED)
    assert seen(lesson) == (State.PASSED, 1, 60)


def test_in_a_short_answer_one_word_is_a_new_answer(school, seen):
    lesson, review = set_question(school)
    review.give_level(scored(school, lesson, "They lack nitrogen.", "revise", 1), 0)
    scored(school, lesson, "They lack oxygen.", "passed", 3)
    assert seen(lesson) == (State.PASSED, 2, 75)


def test_the_same_level_has_the_same_result_whenever_it_was_given(school, seen):
    (lesson, review), library = set_question(school), school.teacher.library
    answer = scored(school, lesson, BEGINNER, "revise", 2)
    for by_teacher in (False, True):
        if by_teacher:
            review.give_level(answer, 2)
        for pass_level, state in ((2, State.PASSED), (3, State.REVISING)):
            library.edit(lesson, settings=replace(review.lesson.settings, pass_level=pass_level))
            assert seen(lesson) == (state, 1, 50)


def test_a_lower_pass_mark_reaches_earlier_summaries_and_a_higher_one_takes_no_pass_away(school, ada, seen):
    hard, easy = (school.assign(document, pass_mark=mark) for document, mark in ((VOLCANOES, HARD), (BEES, 0)))
    set_ideas(school.teacher.library, school.teacher.library.lesson(hard), IDEAS)
    school.hand_in(ada, hard, *TRIES)
    scored(school, easy, SUMMARIES["fair"], "passed", 0.4)
    assert school.reasons() == ["stuck"]
    for lesson, mark in ((hard, -2), (easy, 1)):
        school.teacher.library.edit(lesson, settings=SummarySettings(Rules(pass_mark=mark)))
    assert (seen(hard)[0], seen(easy)) == (State.PASSED, (State.PASSED, 1, 60))
    school.score()
    assert school.reasons() == []


def test_answers_that_nobody_has_marked_are_waiting(school, ada, seen):
    lesson, review = set_question(school, NO_IDEAS)
    last = school.hand_in(ada, lesson, LOST, BEGINNER, EXPERT)
    assert (seen(lesson), school.reasons()) == ((State.WAITING, 3, None), [])
    review.give_level(last.id, 2)
    assert (seen(lesson), school.reasons()) == ((State.REVISING, 3, 50), [])


def test_taking_back_a_mark_puts_an_unsure_answer_on_the_list_again(school, ada, monkeypatch):
    lesson, review = set_question(school)
    school.score()
    monkeypatch.setattr(rule, "SURE", 1.1)
    answer = school.hand_in(ada, lesson, EXPERT)
    for level, reasons, state in ((4, [], State.PASSED), (None, ["unsure"], State.WAITING)):
        review.give_level(answer.id, level)
        assert (school.reasons(), ada.assignment(lesson).progress.state) == (reasons, state)
    assert [one.id for one in review.to_mark()] == [answer.id]
    review.give_level(answer.id, 4)
    assert (school.hand_in(ada, lesson, f"{EXPERT} Yes.").score, school.reasons()) == (4, [])


def test_taking_back_a_mark_puts_unscored_work_on_the_list_again(school, ada):
    attempt = scored(school, school.assign(VOLCANOES), "Lava.", "failed", None)
    for outcome in (Outcome.PASSED, None):
        school.teacher.review.override(attempt, outcome)
    assert [flag.reason for flag in school.teacher.review.flags()] == [Reason.UNSCORED]


def test_a_pass_keeps_the_teachers_score_and_scoring_again_keeps_the_pass(school, ada, seen):
    lesson, review = school.assign(VOLCANOES, pass_mark=0), school.teacher.review
    attempt = scored(school, lesson, SUMMARIES["fair"], "passed", 0.4)
    enqueue(school.store, attempt)
    assert seen(lesson) == (State.PASSED, 1, 60)
    review.grade(attempt, 1.2)
    review.override(attempt, Outcome.PASSED)
    assert (seen(lesson), ada.attempts(lesson)[0].score) == ((State.PASSED, 1, 80), 1.2)


def test_a_student_who_moves_stays_with_the_class_that_has_their_work(school, ada, stick):
    lesson, teacher, student = school.assign(VOLCANOES, pass_mark=0), school.teacher, school.ids["Ada One"]
    later = school.assign(BEES)
    scored(school, lesson, SUMMARIES["fair"], "passed", 0.4)
    teacher.roster.edit(student, "Ada One", ["7B"], "aone", may_paste=False)
    old, new = school.class_id("7A"), school.class_id("7B")
    folder = export(school.store, stick, Selection([old])).folder
    [row] = rows(folder / "gradebook.csv")
    assert (row["classes"], row["lesson"], row["result"], len(attempts(folder))) == (
        "7A (left)",
        "Volcanoes",
        "passed",
        1,
    )
    assert [(row.id, row.has_left) for row in teacher.review.grid(old).students] == [(student, True)]
    teacher.library.assign([lesson, later], [new])
    assert [len(teacher.review.grid(class_id).students) for class_id in (old, new)] == [0, 1]


def test_an_export_of_some_days_clears_and_lowers_no_grade_in_moodle(school, ada, stick, monkeypatch):
    old, again = school.assign(VOLCANOES, BEES, pass_mark=0)
    ben = school.teacher.roster.add("Ben Two", ["7A"])
    work = [(1, 1, old, 1), (1, 1, again, 2), (1, ben, again, 0.4), (2, 1, again, 0), (3, ben, again, 1.2)]
    for day, student, lesson, score in work:
        monkeypatch.setattr(time, "time", lambda day=day: time.mktime((2026, 9, day, 12, 0, 0, 0, 0, -1)))
        record(school.store, student, lesson, f"Day {day}", "passed", score)
    folder = export(school.store, stick, Selection(first_day=date(2026, 9, 2), last_day=date(2026, 9, 2))).folder
    moodle = rows(folder / "7A/moodle.csv")
    assert ("Volcanoes" in moodle[0], [row["Bees"] for row in moodle]) == (False, ["100", "80"])
    assert [row["percent"] for row in rows(folder / "gradebook.csv")] == ["100", "60"]
    assert [line["text"] for line in attempts(folder)] == ["Day 2"]
