import time

import pytest

from appliance.classroom.work.proofreading import show_notes_to
from appliance.store.home import is_locked, take_lock
from appliance.worker.loop import Worker
from appliance.worker.proofreader import LOCK, Proofreader, ProofreaderProcess
from tests.classroom.school import SUMMARIES, VOLCANOES
from tests.kinds.essays import set_essay
from tests.transfer.boxes import add_question

SLIPPED = "Marget says that the goverment watch the magma. " + SUMMARIES["strong"]


def noted(student, attempt):
    return [attempt.text[note.start : note.end] for note in student.proofreading(attempt)]


@pytest.fixture
def ada(school):
    school.enrol("Marget Oduya")
    return school.enrol("Ada One")


def test_every_kind_gets_notes_that_change_no_result(school, ada):
    lessons = school.assign(VOLCANOES), set_essay(school), add_question(school.store)
    school.teacher.library.assign(lessons, [school.class_id()])
    attempts = [school.hand_in(ada, lesson, SLIPPED) for lesson in lessons]
    assert [noted(ada, attempt) for attempt in attempts] == [[]] * 3
    while Proofreader(school.store).read_some():  # a batch ends by the clock
        pass
    assert [noted(ada, attempt) for attempt in attempts] == [["goverment"]] * 3
    assert [ada.attempts(lesson)[-1] for lesson in lessons] == attempts
    assert not Proofreader(school.store).read_some()


def test_a_short_answer_need_not_be_a_sentence(school, ada):
    school.teacher.library.assign([lesson := add_question(school.store)], [school.class_id()])
    attempt = school.hand_in(ada, lesson, "becuase the rock is very hot")
    assert Proofreader(school.store).read_some()
    assert noted(ada, attempt) == ["becuase"]


def test_a_teacher_turns_them_off_for_a_class_and_no_student_sees_anothers(school, ada):
    attempt = school.hand_in(ada, school.assign(VOLCANOES), SLIPPED)
    while Proofreader(school.store).read_some():
        pass
    assert noted(school.enrol("Ben Two"), attempt) == []
    for is_on in (False, True):
        show_notes_to(school.store, {school.class_id(): is_on})
        assert bool(noted(ada, attempt)) is is_on


def test_notes_wait_while_a_class_waits_for_feedback(school, ada):
    lesson = school.assign(VOLCANOES)
    for ending in ("Hot.", "Very hot.", "Red hot."):
        ada.submit(lesson, f"{SLIPPED} {ending}")
    assert not Proofreader(school.store).read_some()
    Worker(school.store).catch_up()
    assert Proofreader(school.store).read_some()


@pytest.mark.parametrize("damaged", ["[{", '[{"start": 0, "end": 9999, "slip": "spelling"}]'])
def test_damaged_notes_are_passed_over(school, ada, damaged):
    attempt = school.hand_in(ada, set_essay(school), SLIPPED)
    school.store.run("UPDATE proofreadings SET notes = ?", damaged)
    assert noted(ada, attempt) == []


def test_an_attempt_that_killed_the_proofreader_is_passed_over(school, ada):
    lesson = school.assign(VOLCANOES)
    first, second = school.hand_in(ada, lesson, SLIPPED), school.hand_in(ada, lesson, f"{SLIPPED} It is hot.")
    (school.store.home / LOCK).write_text(str(second.id))
    with take_lock(school.store.home / LOCK) as lock:
        proofreader = Proofreader(school.store, lock)
        while proofreader.read_some():
            pass
    assert (noted(ada, first), noted(ada, second)) == (["goverment"], [])


def test_its_process_starts_when_there_is_work_and_ends_when_the_store_is_restored(school, ada):
    process = ProofreaderProcess(school.store)
    attempt = school.hand_in(ada, school.assign(VOLCANOES), SLIPPED)
    process.start_if_needed()
    deadline = time.monotonic() + 120
    for is_done in (lambda: noted(ada, attempt), lambda: not is_locked(school.store.home / LOCK)):
        while not is_done():
            assert time.monotonic() < deadline
            time.sleep(0.05)
        school.store.run("UPDATE this_box SET era = era + 1")
