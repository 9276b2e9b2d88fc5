"""What the judge's findings do to a summary's result, and what a teacher can do about them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from appliance.classroom.lessons.library import Library
from appliance.classroom.names import MAX_NOTE
from appliance.classroom.records import Outcome
from appliance.classroom.work import trials
from appliance.classroom.work.results import State
from appliance.errors import PrecisError
from appliance.kinds.summary.calibration import agreement, to_check
from appliance.kinds.summary.changes import improvements
from appliance.kinds.summary.ideas import proposed_ideas, set_ideas, try_ideas
from appliance.kinds.summary.insights import lesson_insights
from appliance.kinds.summary.queries import Query, dispute, queries_of, undisputed, uphold
from appliance.kinds.summary.settings import SummarySettings, assessment_of, set_rules
from appliance.kinds.summary.wording import advice_for_student
from appliance.store.database import Store
from appliance.summary.assessment import Assessment, MissingPhrase, Status
from appliance.summary.ideas.judgement import MOST_QUERIED
from appliance.transfer.export import export
from appliance.transfer.lesson_sets import export_lessons, import_lessons
from tests.classroom.school import EASY, HARD, SUMMARIES, VOLCANOES
from tests.kinds.summaries import EVIDENCE, FALSE, IDEAS, MENDED, ONE_FALSE, SOIL, TWO_FALSE, working
from tests.reports.files import attempts
from tests.transfer.boxes import record


@pytest.fixture
def ada(school):
    return school.enrol("Ada One")


def with_ideas(school, **settings):
    lesson, library = school.assign(VOLCANOES, **settings), school.teacher.library
    set_ideas(library, library.lesson(lesson), IDEAS)
    return lesson


def test_a_teachers_ideas_are_used_travel_in_a_set_and_can_be_given_up(school, ada, stick, tmp_path):
    lesson, library = with_ideas(school), school.teacher.library
    found = assessment_of(school.hand_in(ada, lesson, SUMMARIES["fair"]))
    assert [(one.idea, one.paragraph, one.said) for one in found.ideas][1] == (SOIL, 5, False)
    other = Store(tmp_path / "other")
    [copy] = import_lessons(other, export_lessons(school.store, stick)).lesson_ids
    assert Library(other).current(copy).settings.ideas == IDEAS
    with pytest.raises(PrecisError, match="Main idea 1 has 0 words"):
        library.edit(lesson, settings=replace(SummarySettings(), ideas=("?",)))
    set_ideas(library, library.lesson(lesson), ())
    found = assessment_of(school.hand_in(ada, lesson, SUMMARIES["strong"]))
    assert [one.idea for one in found.ideas] == [one.idea for one in proposed_ideas(library, library.lesson(lesson))]


@pytest.mark.parametrize("typed", [SOIL, SOIL.upper(), "Farmers get rich soil from volcanoes."])
def test_an_idea_that_has_been_shown_earns_nothing_when_typed_back(school, ada, typed):
    lesson = with_ideas(school, pass_mark=HARD)
    school.teacher.library.edit(lesson, tries=1)
    own = f"{SUMMARIES['fair']} {IDEAS[0]}"  # written before any was shown
    school.hand_in(ada, lesson, own)
    before = ada.assignment(lesson).progress
    assert before.state is State.MOVED_ON
    copied = school.hand_in(ada, lesson, f"{own} {typed}")
    assert copied.outcome is Outcome.REJECTED
    assert "Read paragraph 5 again" in copied.feedback[0]
    assert ada.assignment(lesson).progress.percent == before.percent
    assert school.hand_in(ada, lesson, f"{own} Crops grow well in the old ash.").score is not None
    school.teacher.review.release(copied.id)
    school.score()
    assert ada.attempts(lesson)[1].score is not None


def test_ideas_are_tried_without_being_saved_and_nothing_is_kept(school, monkeypatch):
    lesson = school.assign(VOLCANOES)
    before = school.teacher.library.current(lesson)
    with working():
        for ideas in (IDEAS, (SOIL,)):
            found = try_ideas(school.store, lesson, ideas, SOIL)
            assert [one.idea for one in found.ideas if one.said] == [SOIL]
            assert len(found.ideas) == len(ideas)
    monkeypatch.setattr(trials, "PATIENCE_SECONDS", 0)
    with pytest.raises(PrecisError, match="too busy"):
        try_ideas(school.store, lesson, IDEAS, "Nobody is there to read this.")
    assert school.teacher.library.current(lesson) == before
    assert school.store.rows("SELECT id FROM trials UNION SELECT id FROM attempts") == []


def test_advice_that_did_not_help_is_put_another_way_even_after_a_rejected_try(school, ada):
    lesson = with_ideas(school)
    school.hand_in(ada, lesson, SUMMARIES["fair"], SUMMARIES["short"], SUMMARIES["fair"] + " They are mountains.")
    first, _, third = (
        [one.times for one in assessment_of(a).advice if one.about == SOIL] for a in ada.attempts(lesson)
    )
    assert (first, third) == ([1], [2])


def test_an_added_idea_is_praised_by_its_paragraph(school, ada):
    lesson = with_ideas(school, pass_mark=HARD)
    school.hand_in(ada, lesson, SUMMARIES["fair"], f"{SUMMARIES['fair']} {SOIL}")
    assert "You added a main idea from paragraph 5." in improvements(*ada.attempts(lesson))


def test_the_percentage_is_the_assessments_until_a_teacher_gives_a_score(school, ada):
    lesson = with_ideas(school, pass_mark=0)
    school.hand_in(ada, lesson, SUMMARIES["strong"], ONE_FALSE)
    true, false = ada.attempts(lesson)
    assert [one.percent for one in (true, false)] == [assessment_of(one).percent for one in (true, false)]
    assert ada.assignment(lesson).progress.best == 1
    assert improvements(true, false) == []
    school.teacher.review.grade(false.id, 0.4)
    assert ada.attempts(lesson)[1].percent == 60


def test_a_lower_pass_mark_passes_nothing_false_empty_or_unjudged(school, ada):
    lesson = with_ideas(school, pass_mark=HARD)
    school.hand_in(ada, lesson, TWO_FALSE, SUMMARIES["thin"], SUMMARIES["fair"])
    record(school.store, school.ids["Ada One"], lesson, "Scored before there was a judge.", "revise", 1.0)
    set_rules(school.store, [lesson], pass_mark=EASY)
    again = school.hand_in(school.enrol("Ben Two"), lesson, SUMMARIES["fair"])
    assert [one.outcome is Outcome.PASSED for one in ada.attempts(lesson)] == [False, False, True, False]
    assert ada.assignment(lesson).progress.percent == again.percent


def test_calibration_learns_nothing_from_marks_that_are_about_the_judges_findings(school):
    lesson, review = with_ideas(school), school.teacher.review
    work = [
        school.hand_in(school.enrol(f"Writer {n}"), lesson, text) for n, text in enumerate([ONE_FALSE, TWO_FALSE] * 2)
    ]
    assert {one.remark for one in to_check(review, school.class_id(), lesson)} == {"sentence queried"}
    for attempt in work[:3]:
        review.override(attempt.id, Outcome.REVISE)
    review.grade(work[3].id, -1)
    found = agreement(school.store, lesson)
    assert (found.marked, found.offset) == (4, 0)


def test_mending_one_word_is_a_new_try_that_a_send_back_does_not_hold(school, ada):
    lesson = with_ideas(school)
    school.teacher.review.override(school.hand_in(ada, lesson, ONE_FALSE).id, Outcome.REVISE)
    assert school.hand_in(ada, lesson, MENDED).outcome is Outcome.PASSED
    assert (ada.assignment(lesson).progress.counted, school.reasons()) == (2, [])
    assert "You checked paragraph 3, and changed what you wrote." in improvements(*ada.attempts(lesson))


def test_a_word_changed_unseen_by_the_box_goes_to_the_teacher_who_sent_it_back(school, ada):
    lesson = with_ideas(school)
    school.teacher.review.override(school.hand_in(ada, lesson, SUMMARIES["strong"]).id, Outcome.REVISE)
    changed = school.hand_in(ada, lesson, SUMMARIES["strong"].replace("deadly", "fast"))
    assert (changed.outcome, school.reasons()) == (Outcome.REVISE, ["recheck"])


def test_a_student_stands_by_a_sentence_and_the_teacher_decides(school, ada):
    lesson, review = with_ideas(school), school.teacher.review
    attempt = school.hand_in(ada, lesson, TWO_FALSE)
    wrong, right = sorted(queries_of(attempt), key=lambda query: query.sentence == FALSE)
    with pytest.raises(PrecisError, match="not your work"):
        dispute(school.enrol("Ben Two"), attempt, [right])
    dispute(ada, attempt, [right])
    [flag] = review.flags()
    assert (flag.attempt_id, FALSE in flag.note, EVIDENCE in flag.note) == (attempt.id, True, True)
    assert (undisputed(attempt, ada.thread(lesson)), ada.assignment(lesson).progress.state) == ([wrong], State.REVISING)

    uphold(review, attempt, wrong)
    review.accept(attempt.id, right.span)
    school.score()
    assert (ada.assignment(lesson).progress.state, school.reasons()) == (State.PASSED, [])
    assert wrong.sentence in ada.attempts(lesson)[0].comment
    assert queries_of(school.hand_in(ada, lesson, ONE_FALSE)) == []


def test_insights_and_reports_count_a_mistake_once_for_each_student_and_quote_only_the_lesson(school, ada, stick):
    lesson = with_ideas(school)
    school.hand_in(ada, lesson, ONE_FALSE, ONE_FALSE + " Yes.", MENDED)
    school.hand_in(school.enrol("Ben Two"), lesson, SUMMARIES["thin"])
    found = lesson_insights(school.teacher, school.class_id(), lesson)
    assert (dict(found.misread)[EVIDENCE], set(dict(found.missed))) == (1, set(IDEAS))
    assert (found.spread[0], found.scored) == (1, 2)

    folder = export(school.store, stick, pseudonyms=True).folder
    [report] = (text for page in folder.rglob("*.html") if "may have misread" in (text := page.read_text()))
    assert (EVIDENCE in report, SOIL in report) == (True, True)
    assert any(query["evidence"] == EVIDENCE for line in attempts(folder) for query in line["disagreements"])
    assert not any(FALSE.encode() in file.read_bytes() for file in folder.rglob("*.*"))


@given(st.text("aé \n”", max_size=40), st.integers(1, 200))
def test_three_disputed_sentences_of_any_length_fit_in_one_message(words, times):
    claim = Query((0, 0), words * times, 9_999, words * times).claim
    assert len("\n".join([claim] * MOST_QUERIED)) <= MAX_NOTE


def test_stored_advice_from_before_the_judge_no_longer_names_a_missing_phrase():
    advice = ("Good start.", "Reread paragraph 2, and add what it says about “magma”.")
    old = Assessment(Status.REVISE, (), 0, 0, 0.5, 0.1, 0.5, 50, (), (MissingPhrase("magma", 2),), (), advice)
    assert advice_for_student(old) == ["Good start.", "Read paragraph 2 again."]
