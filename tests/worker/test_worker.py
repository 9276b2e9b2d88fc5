import time

import pytest

from appliance.classroom.records import Outcome
from appliance.errors import PrecisError
from appliance.kinds.summary.analyst import SummaryAnalyst
from appliance.kinds.summary.kind import KIND
from appliance.kinds.summary.settings import key_phrases
from appliance.store.home import take_lock
from appliance.worker.loop import MAX_CRASHES, run_worker
from appliance.worker.presence import WORKER_LOCK, Presence
from tests.classroom.school import SUMMARIES, VOLCANOES


@pytest.fixture
def work(school):
    return school.enrol("Ada One"), school.assign(VOLCANOES)


def sabotage(monkeypatch, fault):
    """Has the analyst call `fault` on any attempt that says Poison."""
    analyse = SummaryAnalyst.analyse

    def sabotaged(self, version, preparation, attempt):
        if "Poison" in attempt.text:
            fault(attempt)
        return analyse(self, version, preparation, attempt)

    monkeypatch.setattr(SummaryAnalyst, "analyse", sabotaged)


def outcomes(student, lesson):
    return [attempt.outcome for attempt in student.attempts(lesson)]


def test_one_bad_attempt_blocks_no_other_and_is_not_quoted_in_the_log(school, work, monkeypatch, home):
    ada, lesson = work
    sabotage(monkeypatch, lambda attempt: int(attempt.text))
    text = "Poison"
    ada.submit(lesson, text)
    school.hand_in(ada, lesson, SUMMARIES["strong"])
    assert (outcomes(ada, lesson), school.reasons()) == ([Outcome.FAILED, Outcome.PASSED], ["unscored"])
    assert "ValueError" in (home / "precis.log").read_text()
    assert text not in (home / "precis.log").read_text()


def test_an_attempt_that_kills_workers_goes_last_and_is_given_up(school, work, monkeypatch, home):
    ada, lesson = work
    left_behind = []

    def die(_):
        left_behind.append((home / WORKER_LOCK).read_text())
        raise SystemExit

    sabotage(monkeypatch, die)
    ada.submit(lesson, "Poison")
    ada.submit(lesson, SUMMARIES["strong"])
    for crash in range(MAX_CRASHES):
        with pytest.raises(SystemExit):
            run_worker(school.store, until=lambda: True)
        (home / WORKER_LOCK).write_text(left_behind[-1])  # a real death does not tidy up
        assert outcomes(ada, lesson) == [None, Outcome.PASSED if crash else None]
    run_worker(school.store, until=lambda: True)
    assert outcomes(ada, lesson) == [Outcome.FAILED, Outcome.PASSED]


def test_a_student_erased_while_being_scored_is_left_erased(school, work, monkeypatch):
    sabotage(monkeypatch, lambda attempt: school.teacher.roster.erase(attempt.student_id))
    work[0].submit(work[1], "Poison")
    school.score()
    assert school.store.value("SELECT count(*) FROM analyses") == 0


def test_a_broken_pack_leaves_attempts_waiting_and_tells_the_teacher(school, work, monkeypatch):
    def broken(store):
        raise PrecisError("The pack is damaged.")

    work[0].submit(work[1], SUMMARIES["strong"])
    with monkeypatch.context() as patch:
        patch.setattr(KIND, "analyst", broken)
        run_worker(school.store, until=lambda: True)
    assert outcomes(*work) == [None]
    assert "The pack is damaged." in school.teacher.box.warnings()[0]
    run_worker(school.store, until=lambda: True)
    assert (outcomes(*work), school.teacher.box.warnings()) == ([Outcome.PASSED], [])


def test_a_lesson_is_read_once_before_anyone_hands_in(school, work):
    library = school.teacher.library
    version = library.version(library.lesson(work[1]).version_id)
    assert key_phrases(library, version) is None
    school.score()
    assert key_phrases(library, version)
    school.hand_in(*work, SUMMARIES["fair"], SUMMARIES["strong"])
    assert school.store.value("SELECT count(*) FROM preparations") == 1


def test_there_is_only_one_worker(school, home):
    with take_lock(home / WORKER_LOCK):
        assert not run_worker(school.store, until=lambda: True)


def test_seats_start_one_worker_start_it_again_and_it_leaves_with_them(school, work, home):
    ada, lesson = work
    seats = [Presence(home), Presence(home)]

    def scored(text):
        ada.submit(lesson, text)
        deadline = time.monotonic() + 90
        while ada.attempts(lesson)[-1].waiting:
            assert time.monotonic() < deadline
            for seat in seats:
                seat.ensure_worker()
            time.sleep(0.05)

    try:
        scored(SUMMARIES["fair"])
        first = seats[0].worker
        assert seats[1].worker is None
        first.kill()
        first.wait()
        scored(SUMMARIES["strong"])
        assert seats[0].worker.pid != first.pid
        assert school.store.value("SELECT count(*) FROM analyses") == 2
    finally:
        for seat in seats:
            seat.leave()
        assert seats[0].worker.wait(60) == 0
