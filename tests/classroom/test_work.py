import time

import pytest

from appliance.classroom.records import Outcome
from appliance.classroom.student_desk import MAX_WAITING
from appliance.classroom.work.attempts import enqueue
from appliance.classroom.work.results import State
from appliance.errors import PrecisError
from appliance.kinds.summary.changes import improvements
from appliance.kinds.summary.settings import SummarySettings, assessment_of, checked_phrases
from appliance.summary.assessment import MAX_SUMMARY_CHARACTERS, Rules
from appliance.text.document import Block, Document
from tests.classroom.school import BEES, HARD, SUMMARIES, TRIES, VOLCANOES, shared_scorer


@pytest.fixture
def ada(school):
    return school.enrol("Ada One")


def states(student):
    return [assignment.progress.state for assignment in student.assignments()]


def test_passing_opens_the_next_section(school, ada):
    first, second = school.assign(VOLCANOES, BEES)
    with pytest.raises(PrecisError, match="opens when"):
        ada.version(second)
    attempt = school.hand_in(ada, first, SUMMARIES["strong"])
    assert attempt.analysis.pack == f"{shared_scorer().pack_id}+{shared_scorer().judge_id}"
    assert states(ada) == [State.PASSED, State.NEW]
    school.hand_in(ada, first, SUMMARIES["short"])
    assert states(ada) == [State.PASSED, State.NEW]


def test_two_books_of_one_title_do_not_hold_each_other_back(school, ada):
    school.assign(VOLCANOES, BEES)
    school.assign(Document("One", BEES.blocks), Document("Two", VOLCANOES.blocks))
    assert states(ada) == [State.NEW, State.LOCKED] * 2


def test_after_three_counted_attempts_they_go_on_flagged(school, ada):
    first, _ = school.assign(VOLCANOES, BEES, pass_mark=HARD)
    school.hand_in(ada, first, *TRIES[:2])
    assert (states(ada), school.reasons()) == ([State.REVISING, State.LOCKED], [])
    school.hand_in(ada, first, TRIES[2])
    assert (states(ada), school.reasons()) == ([State.MOVED_ON, State.NEW], ["stuck"])


def test_rejected_and_barely_changed_attempts_do_not_count(school, ada):
    first, _ = school.assign(VOLCANOES, BEES, pass_mark=HARD)
    school.hand_in(ada, first, SUMMARIES["short"], TRIES[0], TRIES[0] + " Yes.", TRIES[0] + "!")
    assert (states(ada), school.reasons()) == ([State.STUCK, State.LOCKED], ["stuck"])
    school.teacher.library.edit(first, tries=1)
    assert states(ada) == [State.MOVED_ON, State.NEW]


def test_a_teachers_mark_outranks_the_model_and_survives_rescoring(school, ada):
    lesson, review = school.assign(VOLCANOES), school.teacher.review
    attempt = school.hand_in(ada, lesson, SUMMARIES["fair"], SUMMARIES["strong"])
    review.override(attempt.id, Outcome.REVISE)
    review.comment(attempt.id, "Say why.")
    enqueue(school.store, attempt.id)
    school.score()
    latest = ada.attempts(lesson)[-1]
    assert (latest.analysis.outcome, latest.outcome, latest.comment) == (
        Outcome.PASSED,
        Outcome.REVISE,
        "Say why.",
    )
    assert states(ada) == [State.REVISING]
    assert ada.assignment(lesson).unread
    review.override(attempt.id, None)
    assert states(ada) == [State.PASSED]


def test_a_released_summary_is_scored(school, ada):
    lesson = school.assign(VOLCANOES)
    attempt = school.hand_in(ada, lesson, SUMMARIES["short"])
    assert (attempt.outcome, attempt.analysis.score) == (Outcome.REJECTED, None)
    school.teacher.review.release(attempt.id)
    school.score()
    assert isinstance(ada.attempts(lesson)[0].analysis.score, float)
    with pytest.raises(PrecisError, match="Only an attempt that was rejected"):
        school.teacher.review.release(attempt.id)


def test_editing_a_lesson_leaves_old_and_waiting_attempts_on_the_old_text(school, ada):
    lesson = school.assign(VOLCANOES, phrases=("geothermal energy",))
    ada.submit(lesson, SUMMARIES["fair"])
    school.teacher.library.edit(lesson, document=Document("", (Block("A new opening."), *VOLCANOES.blocks)))
    school.hand_in(ada, lesson, SUMMARIES["fair"])
    found = []
    for attempt in ada.attempts(lesson):
        [idea] = assessment_of(attempt).missing
        assert idea.phrase in ada.version(lesson, attempt.version_id).document.paragraphs[idea.paragraph - 1]
        found.append(idea.paragraph)
    assert found[1] == found[0] + 1


def test_what_improved_is_named(school, ada):
    lesson = school.assign(VOLCANOES)
    school.hand_in(ada, lesson, SUMMARIES["short"], SUMMARIES["strong"])
    assert improvements(*ada.attempts(lesson))[0] == "The length is right now."


def test_when_the_clock_goes_back_the_later_attempt_is_still_the_latest(school, ada, monkeypatch):
    lesson, now = school.assign(VOLCANOES), time.time()
    ada.submit(lesson, "First.")
    assert school.teacher.box.warnings() == []
    monkeypatch.setattr(time, "time", lambda: now - 30 * 86_400)
    ada.submit(lesson, "Second.")
    assert [attempt.text for attempt in ada.attempts(lesson)] == ["First.", "Second."]
    assert "Check the date" in school.teacher.box.warnings()[0]
    school.teacher.box.accept_clock()
    assert school.teacher.box.warnings() == []


def test_language_and_requests_wait_in_one_list(school, ada):
    lesson = school.assign(VOLCANOES)
    for note in ("Help", "Help, please"):
        ada.ask_for_help(lesson, note)
    attempt = school.hand_in(ada, lesson, SUMMARIES["fair"] + " This is fucking boring.")
    assert [(flag.reason.value, flag.note) for flag in school.teacher.review.flags()] == [
        ("language", ""),
        ("help", "Help, please"),
    ]
    school.teacher.review.comment(attempt.id, "See me.")
    assert school.reasons() == ["language"]


def test_the_lessons_own_words_and_special_tokens_are_ordinary_text(school, ada):
    turtles = Document("Turtles", (*VOLCANOES.blocks, Block("The sex of a turtle depends on nest temperature.")))
    text = SUMMARIES["fair"] + " Warm ash sets the sex of turtles. [SEP] </s> '); DROP TABLE attempts; --"
    attempt = school.hand_in(ada, school.assign(turtles), text)
    assert (attempt.text, school.reasons()) == (text, [])
    assert attempt.analysis.score is not None


def test_a_teachers_key_phrase_matches_by_lemma_not_by_substring(school, ada):
    document = Document("Cells", (*VOLCANOES.blocks, Block("Cave art shows one cell.")))
    lesson = school.assign(document, phrases=checked_phrases(document, ["art", "cell", ""]))
    attempt = school.hand_in(ada, lesson, SUMMARIES["fair"] + " Each particle of ash harms cells.")
    assert [idea.phrase for idea in assessment_of(attempt).missing] == ["art"]
    with pytest.raises(PrecisError, match="No paragraph"):
        checked_phrases(document, ["photosynthesis"])


def test_limits_are_refused_at_once_and_lose_no_draft(school, ada):
    lesson = school.assign(VOLCANOES)
    for n in range(MAX_WAITING):
        ada.submit(lesson, f"Attempt {n}")
    refusals = {" \n": "nothing to hand in", f"Attempt  {n}": "already handed", "One more": "still waiting"}
    for text, message in refusals.items():
        with pytest.raises(PrecisError, match=message):
            ada.submit(lesson, text)
    with pytest.raises(PrecisError, match="Shorten it"):
        ada.save_draft(lesson, "x" * (MAX_SUMMARY_CHARACTERS + 1))
    assert ada.draft(lesson) == f"Attempt {n}"


def test_a_draft_is_kept_when_its_lesson_is_withdrawn(school, ada):
    lesson = school.assign(VOLCANOES)
    ada.save_draft(lesson, "Lava")
    school.teacher.library.set_archived(lesson, True)
    ada.save_draft(lesson, "Lava is hot")
    school.teacher.library.set_archived(lesson, False)
    assert ada.draft(lesson) == "Lava is hot"


@pytest.mark.parametrize(
    "rules", [Rules(0, 10), Rules(60, 50), Rules(1, 5000), Rules(pass_mark=60), Rules(pass_mark=float("nan"))]
)
def test_impossible_rules_are_refused(school, rules):
    lesson = school.assign(VOLCANOES)
    with pytest.raises(PrecisError):
        school.teacher.library.edit(lesson, settings=SummarySettings(rules))


def test_trading_one_fault_for_another_is_no_improvement(school):
    ada, lesson = school.enrol("Ada"), school.assign(VOLCANOES)
    school.hand_in(ada, lesson, " ".join(" ".join(VOLCANOES.paragraphs).split()[:80]), "Magma is hot.")
    assert improvements(*ada.attempts(lesson)) == []
