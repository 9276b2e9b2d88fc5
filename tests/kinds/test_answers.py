import subprocess
import sys
from dataclasses import replace

import pytest

from appliance.classroom.records import Outcome
from appliance.classroom.work.results import State
from appliance.errors import PrecisError
from appliance.kinds.answer import learning
from appliance.kinds.answer.detail import level_of
from appliance.kinds.answer.feedback import hint_lines
from appliance.kinds.answer.settings import PACK, edit_question
from appliance.kinds.answer.standing import Source
from appliance.levels import rule
from appliance.levels.marks import Marked
from appliance.levels.question import Level, parse_ideas
from appliance.worker.loop import Worker
from tests.classroom.school import SUMMARIES, VOLCANOES
from tests.kinds.science import set_question
from tests.pond import BEGINNER, EXPERT, KEY_WORDS, LOST, MARKED, NO_IDEAS, QUESTION, WRONG


@pytest.fixture
def work(school):
    return school.enrol("Ada One"), *set_question(school)


def learnt_model(school):
    return school.store.value("SELECT model FROM learnt")


def edit(school, lesson, **changes):
    library = school.teacher.library
    edit_question(library, library.lesson(lesson), "The pond", replace(QUESTION, **changes), 3)
    school.score()


def test_the_first_answer_gets_a_level_and_hints_and_none_of_the_examples(school, work):
    ada, lesson, _ = work
    attempt = school.hand_in(ada, lesson, BEGINNER)
    assert (level_of(attempt), attempt.outcome, school.reasons()) == (1, Outcome.REVISE, [])
    assert attempt.missing == [idea.name for idea in QUESTION.ideas[1:]]
    assert not any(word in repr(attempt.analysis.detail) for word in ("algae", "oxygen", "sunlight"))
    assert "Think again about: What the rain did." in school.hand_in(ada, lesson, WRONG).feedback
    assert level_of(school.hand_in(ada, lesson, EXPERT)) == 4
    assert ada.assignment(lesson).progress.state is State.PASSED


def test_a_plain_idea_is_not_given_away_and_its_contradiction_is_quoted(school):
    ideas = parse_ideas(["Rain washed fertiliser into the pond", "Bacteria use up the oxygen"])
    lesson, _ = set_question(school, replace(QUESTION, ideas=ideas))
    assert school.hand_in(school.enrol("Ada One"), lesson, WRONG).feedback[1:] == (
        "Think again about: “The rain did not wash any fertiliser into the pond.”",
        "Still to find: 1 more idea.",
    )


def test_editing_the_ideas_or_the_rule_judges_every_answer_again_once(school, work):
    ada, lesson, review = work
    review.give_level(school.hand_in(ada, lesson, EXPERT).id, 2)
    school.hand_in(ada, lesson, BEGINNER)
    edit(school, lesson, ideas=QUESTION.ideas[:1])
    assert [(one.box_score, level_of(one), one.missing) for one in ada.attempts(lesson)] == [(4, 2, []), (4, 4, [])]
    edit(school, lesson, needs=(0, 1, 1, 2, 4))
    assert level_of(ada.attempts(lesson)[-1]) == 2
    edit(school, lesson, needs=(0, 1, 1, 2, 4), text="Why did they die?")
    assert school.store.value("SELECT count(*) FROM analyses") == 6


def test_the_feedback_beside_a_teachers_level_agrees_with_it(school, work):
    ada, lesson, review = work
    review.give_level(school.hand_in(ada, lesson, BEGINNER).id, 4)
    assert ada.attempts(lesson)[0].feedback == (f"Level 4. {QUESTION.describe(4)}", "You have said: What the rain did.")


def test_an_answer_judged_by_the_first_release_keeps_its_level_and_hints_until_the_ideas_change(school, work):
    ada, lesson, _ = work
    attempt_id = ada.submit(lesson, BEGINNER)
    stored = '{"feedback": [], "found": [{"phrase": "Rain"}], "missing": [{"phrase": "Algae"}], "unsure": false}'
    with school.store.transaction():
        school.store.run("DELETE FROM queue")
        school.store.append(
            "analyses", {"attempt_id": attempt_id}, pack="old", outcome="revise", score=2, detail=stored
        )
    school.score()
    [attempt] = ada.attempts(lesson)
    lines = hint_lines(attempt.settings_now, attempt.analysis.detail, None)
    assert (level_of(attempt), [line.sentence for line in lines]) == (
        2,
        ["You have said: Rain.", "Think about: Algae."],
    )
    edit(school, lesson, ideas=QUESTION.ideas[:1])
    assert level_of(ada.attempts(lesson)[0]) == 4


def test_wrong_answers_are_grouped_from_every_try(school, work):
    ada, lesson, review = work
    school.hand_in(ada, lesson, WRONG, EXPERT)
    school.hand_in(school.enrol("Ben Two"), lesson, "No fertiliser was washed into the pond by the rain.", LOST)
    commonest, *others = review.mistakes(school.class_id())
    assert commonest.idea.startswith("What the rain did")
    assert commonest.students == list(school.ids.values())
    assert commonest.texts not in [group.texts for group in others]
    assert "The rain did not wash any fertiliser into the pond." in commonest.texts
    assert ("", [LOST]) in [(group.idea, group.texts) for group in others]


def test_marks_take_over_from_a_rule_that_they_disagree_with(school, work):
    ada, lesson, review = work
    edit(school, lesson, needs=(0, 4, 4, 4, 4))
    review.lesson.import_examples(MARKED)
    school.score()
    assert review.standing().source(has_ideas=True) is Source.MODEL
    assert level_of(school.hand_in(ada, lesson, BEGINNER)) == 1


def test_with_no_ideas_levels_come_with_enough_marks_even_to_answers_already_handed_in(school):
    ada, (lesson, review) = school.enrol("Ada One"), set_question(school, NO_IDEAS)
    review.lesson.import_examples(MARKED[::3])
    assert level_of(school.hand_in(ada, lesson, EXPERT)) is None
    assert review.standing().agreement.count == 20
    assert review.lesson.import_examples(MARKED) == 40
    school.score()
    assert (level_of(ada.attempts(lesson)[0]), ada.assignment(lesson).progress.state) == (4, State.PASSED)


def test_many_marks_that_disagree_give_no_level(school, work):
    ada, lesson, review = work
    review.lesson.import_examples([replace(one, level=n % 5) for n, one in enumerate(MARKED)])
    school.score()
    assert level_of(school.hand_in(ada, lesson, EXPERT)) is None


def test_an_unsure_answer_goes_first_to_the_teacher_whose_mark_then_stands(school, work, monkeypatch):
    ada, lesson, review = work
    school.hand_in(school.enrol("Ben Two"), lesson, LOST)
    with monkeypatch.context() as doubtful:
        doubtful.setattr(rule, "SURE", 1.1)
        attempt = school.hand_in(ada, lesson, EXPERT)
    assert (level_of(attempt), school.reasons(), review.to_mark()[0].id) == (None, ["unsure"], attempt.id)
    ada.ask_for_help(lesson)
    review.give_level(attempt.id, 1)
    school.store.run("INSERT INTO queue (attempt_id) VALUES (?)", attempt.id)
    school.score()
    [attempt] = ada.attempts(lesson)
    assert (attempt.analysis.score, level_of(attempt), attempt.outcome) == (4, 1, Outcome.REVISE)
    assert (school.reasons(), review.standing().marks) == (["help"], 1)


@pytest.mark.parametrize("text", [KEY_WORDS, QUESTION.text, "xkcd qwrtp zzzz", EXPERT * 20, f"{EXPERT} Shit."])
def test_what_is_no_answer_is_sent_back_until_a_teacher_releases_it(school, work, text):
    ada, lesson, _ = work
    attempt = school.hand_in(ada, lesson, text)
    assert (attempt.outcome, attempt.analysis.detail.ideas) == (Outcome.REJECTED, ())
    school.teacher.review.release(attempt.id)
    school.score()
    assert ada.attempts(lesson)[0].analysis.detail.ideas


def test_one_level_is_explained_and_a_level_in_use_cannot_be_dropped(school, work):
    _, lesson, review = work
    library = school.teacher.library
    review.lesson.import_examples([Marked(text, 4) for text in (LOST, EXPERT)])
    school.score()
    assert "Every mark so far is level 4" in review.standing().notes[0]
    with pytest.raises(PrecisError, match="marked at level 4"):
        edit_question(library, library.lesson(lesson), "The pond", replace(QUESTION, levels=QUESTION.levels[:4]), 3)


def test_an_erased_student_leaves_the_model_as_if_they_had_never_written(school, work):
    ada, lesson, review = work
    review.lesson.import_examples(MARKED[::4])
    attempt = school.hand_in(ada, lesson, EXPERT)
    without = learnt_model(school)
    review.give_level(attempt.id, 4)
    school.teacher.library.set_archived(lesson, True)
    (worker := Worker(school.store)).catch_up()
    assert learnt_model(school) != without
    school.teacher.roster.erase(school.ids["Ada One"])
    worker.catch_up()
    assert learnt_model(school) == without


def test_a_summary_that_arrives_during_training_is_scored_before_it_ends(school, work, monkeypatch):
    ada, _, review = work
    summary, train, waited = school.assign(VOLCANOES), learning.train, []

    def interrupted(*arguments, **options):
        ada.submit(summary, SUMMARIES["strong"])
        result = train(*arguments, **options)
        waited.append(ada.attempts(summary)[0].waiting)
        return result

    monkeypatch.setattr(learning, "train", interrupted)
    review.lesson.import_examples(MARKED[::2])
    school.score()
    assert waited == [False]


def test_a_model_from_a_stick_gives_levels_with_no_marks_and_must_fit_the_question(school, tmp_path):
    ada, (lesson, review) = school.enrol("Ada One"), set_question(school, NO_IDEAS)
    other, trainer = set_question(school, replace(NO_IDEAS, text="Why?"))
    trainer.lesson.import_examples(MARKED)
    school.score()
    (path := tmp_path / "pond.levels").write_bytes(
        school.store.value("SELECT model FROM learnt WHERE lesson_id = ?", other)
    )
    review.lesson.attach_pack(path)
    school.score()
    assert level_of(school.hand_in(ada, lesson, EXPERT)) == 4
    review.lesson.detach(PACK)
    school.score()
    assert level_of(school.hand_in(ada, lesson, BEGINNER)) is None
    _, narrow = set_question(school, replace(QUESTION, text="How?", levels=(Level(1, "No"), Level(2, "Yes"))))
    with pytest.raises(PrecisError, match="gives the levels 0, 1, 2, 3, 4"):
        narrow.lesson.attach_pack(path)


def test_a_fault_in_learning_is_shown_and_costs_no_feedback(school, work, monkeypatch):
    ada, lesson, review = work
    review.lesson.import_examples(MARKED[::4])
    with monkeypatch.context() as broken:
        broken.setattr(learning, "train", lambda *_, **__: 1 / 0)
        assert school.hand_in(ada, lesson, EXPERT).analysis.detail.ideas
    assert "could not learn" in review.standing().fault
    school.score()
    assert review.standing().agreement.count == 15


def test_a_seat_loads_no_model_and_no_numpy():
    code = "import sys, tui.answer.views, appliance.levels.ontology, appliance.levels.spelling; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "onnxruntime"} & set(loaded)
