import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from appliance.classroom.people.guesses import HOUR, PEER, THE_BOX, Guess, Guesses, is_allowed
from appliance.classroom.sign_in import SignIn
from appliance.errors import PrecisError
from tests.classroom.school import PASSWORD


@pytest.fixture
def seat(school, monkeypatch):
    def at(machine):
        monkeypatch.setenv(PEER, machine)
        return SignIn(school.store)

    return at


def answer(accounts, name, secret):
    with pytest.raises(PrecisError) as refusal:
        accounts.sign_in(name, secret)
    return "refused" if "too many" in str(refusal.value) else "wrong"


def admitted(guesses):
    taken = []
    for guess in guesses:
        if is_allowed(guess, [earlier for earlier in taken if guess.time - earlier.time < HOUR]):
            taken.append(guess)
    return taken


def test_one_machine_runs_out_of_guesses_and_the_owner_gets_in_at_another(school, seat):
    school.enrol("Ada One")
    assert Counter(answer(seat("10.0.0.9"), "aone", "guess") for _ in range(15)) == {"wrong": 10, "refused": 5}
    assert answer(seat("10.0.0.9"), "Ada One", school.pins["Ada One"]) == "refused"
    assert seat("10.0.0.8").sign_in("Ada One", school.pins["Ada One"]).name == "Ada One"
    assert seat("10.0.0.9").sign_in("Teacher", PASSWORD).name == "Teacher"
    [slip] = school.teacher.roster.issue_pins([school.ids["Ada One"]])
    assert seat("10.0.0.9").sign_in("Ada One", slip.pin).name == "Ada One"


def test_recovery_codes_share_the_limit_which_passes_whichever_way_the_clock_goes(school, seat, monkeypatch):
    for _ in range(10):
        with pytest.raises(PrecisError, match="do not match"):
            seat("10.0.0.9").recover("Teacher", "AAAA", PASSWORD)
    assert answer(seat("10.0.0.9"), "Teacher", PASSWORD) == "refused"
    last_month = time.time() - 30 * 86400
    monkeypatch.setattr(time, "time", lambda: last_month)
    assert seat("10.0.0.9").sign_in("Teacher", PASSWORD).name == "Teacher"


def test_seats_that_guess_at_once_do_not_slip_through(school):
    with ThreadPoolExecutor(8) as seats:
        taken = seats.map(lambda _: Guesses(school.store.home).admit("ada", "10.0.0.9"), range(40))
    assert len(list(filter(None, taken))) == 10


@pytest.mark.parametrize("machines", [1, 5, 40])
def test_a_whole_lab_guessing_all_hour_leaves_the_owner_a_try(machines):
    taken = admitted(Guess(second, "ada", f"10.0.0.{second % machines}") for second in range(HOUR))
    assert len(taken) <= 100
    assert is_allowed(Guess(HOUR, "ada", "10.0.0.200"), taken)


def test_one_machine_cannot_try_one_pin_on_everyone():
    taken = admitted(Guess(second, f"student {second}", "10.0.0.9") for second in range(0, HOUR, 2))
    assert 100 < len(taken) <= 220


@given(st.randoms(use_true_random=True), st.integers(1, 300), st.floats(0, 1))
def test_no_hour_has_more_than_a_hundred_guesses_at_an_account(random, machines, at_the_box):
    def machine():
        return f"{THE_BOX if random.random() < at_the_box else 'lab'} {random.randrange(machines)}"

    taken = admitted(Guess(second, "ada", machine()) for second in range(0, 2 * HOUR, 20))
    assert all(later.time - earlier.time >= HOUR for earlier, later in zip(taken, taken[100:], strict=False))


def test_teachers_are_told_of_guessing_but_not_of_a_few_slips(school, seat):
    school.enrol("Ada One")
    for name in ("aone", "Teacher"):
        for _ in range(9):
            answer(seat("10.0.0.9"), name, "guess")
    assert school.reasons() == []
    for name in ("aone", "Teacher"):
        answer(seat("10.0.0.9"), name, "guess")
    pin, password = school.teacher.review.flags()
    assert (pin.student, pin.note[:41]) == ("Ada One", "10 wrong tries at their PIN from 10.0.0.9")
    assert "the password of Teacher" in password.note


def test_a_changed_or_reset_password_ends_the_teachers_other_sign_ins(school):
    here, there = school.teacher, SignIn(school.store).sign_in("Teacher", PASSWORD)
    code = here.change_password(PASSWORD, "a new password")
    assert (here.is_open, there.is_open) == (True, False)
    SignIn(school.store).recover("Teacher", code, PASSWORD)
    assert not here.is_open
