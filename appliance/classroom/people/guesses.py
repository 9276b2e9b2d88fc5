"""Limits on guessing at PINs and passwords, shared by every seat.

An account takes at most 100 wrong guesses in any hour: 70 that are allowed outright, 15 that follow four quiet minutes
at the account, and 15 that follow four quiet minutes at the box's own seats. The more it is guessed at, the fewer each
machine gets, so that a whole lab cannot use up the try that its owner needs.
"""

import hashlib
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from appliance.classroom.box import describe_time
from appliance.store.disk import working_folder
from appliance.store.home import wait_for_lock

HOUR = 3600
SUSPICIOUS = 10  # wrong guesses at one account in an hour, at which teachers are told
MOST_FROM_A_MACHINE = 100  # in an hour, at all accounts; a lab of thin clients is one machine
PEER = "PRECIS_PEER"  # in a served seat's environment: the address that it is used from
THE_BOX, NOBODY = "the box", ""
_TRIES_EACH = {20: SUSPICIOUS, 30: 2, 70: 1}  # what a machine gets while an account has had fewer than that many
_ACCOUNT_QUIET_SECONDS, _MACHINE_QUIET_SECONDS = 240, 30


class Guess(NamedTuple):
    time: float
    account: str
    machine: str


def account_of(secret_hash: str) -> str:
    """By its hash, so that a new PIN or password starts afresh, and the record names nobody."""
    return hashlib.sha256(secret_hash.encode()).hexdigest()[:16]


def this_machine() -> str:
    """Each of the box's own seats counts as one, as a student cannot open another."""
    return os.environ.get(PEER) or f"{THE_BOX} {os.getpid()}"


def describe(wrong: Sequence[Guess], target: str) -> str:
    places = sorted({THE_BOX if guess.machine.startswith(THE_BOX) else guess.machine for guess in wrong})
    source = " and ".join(places) if len(places) < 3 else f"{len(places)} computers"
    return f"{len(wrong)} wrong tries at {target} from {source}, in the hour to {describe_time(wrong[-1].time)}."


def is_allowed(guess: Guess, last_hour: Sequence[Guess]) -> bool:
    def is_quiet(guesses: Sequence[Guess], seconds: int) -> bool:
        return all(abs(guess.time - earlier.time) >= seconds for earlier in guesses)

    from_machine = [earlier for earlier in last_hour if earlier.machine == guess.machine]
    if len(from_machine) >= MOST_FROM_A_MACHINE and not is_quiet(from_machine, _MACHINE_QUIET_SECONDS):
        return False
    if guess.account == NOBODY:
        return True
    at_account = [earlier for earlier in last_hour if earlier.account == guess.account]
    tries = next((tries for below, tries in _TRIES_EACH.items() if len(at_account) < below), 0)
    if sum(earlier.machine == guess.machine for earlier in at_account) < tries:
        return True
    if guess.machine.startswith(THE_BOX):  # nobody in the lab can keep a teacher from the box's own seat
        at_account = [earlier for earlier in at_account if earlier.machine.startswith(THE_BOX)]
    return is_quiet(at_account, _ACCOUNT_QUIET_SECONDS)


class Guesses:
    """Not in the store, so that signing in works while nothing can be saved there."""

    def __init__(self, home: Path) -> None:
        self._home = home

    def admit(self, account: str, machine: str) -> Guess | None:
        """It counts as wrong until it is forgiven, so that seats which guess at once cannot all slip through."""
        with self._record() as guesses:
            guess = Guess(time.time(), account, machine)
            if not is_allowed(guess, guesses):
                return None
            guesses.append(guess)
            return guess

    def forgive(self, forgiven: Sequence[Guess | None]) -> None:
        with self._record() as guesses:
            guesses[:] = [guess for guess in guesses if guess not in forgiven]

    def last_hour(self) -> list[Guess]:
        with self._record() as guesses:
            return guesses

    @contextmanager
    def _record(self) -> Iterator[list[Guess]]:
        with wait_for_lock(working_folder(self._home) / "guesses.json") as file:
            try:
                guesses = msgspec.json.decode(file.buffer.read(), type=list[Guess])
            except ValueError:  # new, or cut short by a power cut
                guesses = []
            guesses = [guess for guess in guesses if abs(time.time() - guess.time) < HOUR]  # the clock can go back
            yield guesses
            os.ftruncate(file.fileno(), os.pwrite(file.fileno(), msgspec.json.encode(guesses), 0))
