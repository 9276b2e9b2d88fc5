"""Signing in. A seat holds a `SignIn` and nothing else, until that hands it one person's desk."""

import sqlite3
from contextlib import suppress

from appliance.classroom.box import Box
from appliance.classroom.names import plain_key
from appliance.classroom.people.credentials import matches, plain_code
from appliance.classroom.people.guesses import (
    MOST_FROM_A_MACHINE,
    NOBODY,
    SUSPICIOUS,
    Guesses,
    account_of,
    describe,
    this_machine,
)
from appliance.classroom.people.roster import CLASH_SUFFIX
from appliance.classroom.people.staff import Staff, Teacher
from appliance.classroom.records import Reason
from appliance.classroom.student_desk import StudentDesk
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.classroom.work.flags import raise_flag
from appliance.errors import PrecisError
from appliance.store.database import Store
from appliance.store.faults import StoreError

_NOT_PLAIN = "*[^ -+.-~-]*"  # a name with a comma or a letter beyond ASCII, whose plain form SQL cannot work out
_TOO_MANY = (
    "There have been too many wrong tries from this computer. Wait five minutes, use another computer, "
    "or ask your teacher for a new PIN."
)


class SignIn:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._guesses, self._machine = Guesses(store.home), this_machine()

    @property
    def is_first_run(self) -> bool:
        return not Staff(self._store).teachers()

    @property
    def box_name(self) -> str:
        return Box(self._store).name

    @property
    def idle_seconds(self) -> float:
        return Box(self._store).idle_minutes * 60

    def stamp(self) -> tuple[int, int]:
        return self._store.stamp()

    def set_up(self, name: str, password: str) -> tuple[TeacherDesk, str]:
        """Make the first teacher. Returns their desk and their recovery code."""
        staff = Staff(self._store)
        with self._store.transaction():
            if not self.is_first_run:
                raise PrecisError("A teacher has already set up this box. Ask them to add you.")
            code = staff.add(name, password)
            return TeacherDesk(self._store, staff.teachers()[0]), code

    def sign_in(self, name: str, secret: str) -> StudentDesk | TeacherDesk:
        """A teacher by name; a student by username or full name. It is slow: call it off the UI's thread."""
        account = self._check(self._accounts(name), "secret_hash", secret)
        if account is None:
            raise PrecisError("That name and PIN or password do not match. Try again, or ask your teacher.")
        if account["role"] == "teachers":
            if not account["password_key"]:
                password = _matching_form(account, "secret_hash", secret) or secret
                with suppress(StoreError):  # a full disk must not keep a teacher out
                    Staff(self._store).make_password_key(account["id"], account["secret_hash"], password)
            return TeacherDesk(self._store, Teacher(account["id"], account["name"]), account["secret_hash"])
        return StudentDesk(self._store, account["id"], account["name"], account["secret_hash"])

    def recover(self, name: str, code: str, password: str) -> str:
        """Give a teacher a new password. Returns their next recovery code."""
        account = self._check(self._accounts(name), "recovery_hash", plain_code(code))
        if account is None:
            raise PrecisError("That name and recovery code do not match. Another teacher can also set your password.")
        return Staff(self._store).set_password(account["id"], password)

    def _accounts(self, name: str) -> list[sqlite3.Row]:
        """Names are compared in plain letters, as a classroom's keyboard may have no others."""
        key = plain_key(name)
        joined = key.replace(" ", "")  # a username with a stray space
        rows = self._store.rows(
            f"""SELECT 'teachers' AS role, id, name, name_key, '' AS suffix, secret_hash, recovery_hash, password_key
               FROM teachers UNION ALL
               SELECT 'students', id, name, username_key, {CLASH_SUFFIX}, secret_hash, NULL, NULL
               FROM students WHERE box = ?2 AND NOT archived AND secret_hash IS NOT NULL AND (
                   username_key IN (?1, ?4, ?4 || {CLASH_SUFFIX}) OR name_key = ?1
                   OR name_key || username_key GLOB ?3)""",
            *(key, self._store.box, _NOT_PLAIN, joined),
        )
        return [
            row
            for row in rows
            if key == plain_key(row["name"]) or plain_key(row[3]) in (key, joined, joined + row["suffix"])
        ]

    def _check(self, accounts: list[sqlite3.Row], column: str, secret: str) -> sqlite3.Row | None:
        """Two people may share a name. Each is tried only if their own account may be guessed at."""
        keys = [account_of(account["secret_hash"]) for account in accounts] or [NOBODY]
        guesses = [self._guesses.admit(key, self._machine) for key in keys]
        for account, guess in zip(accounts, guesses, strict=False):
            if guess and _matching_form(account, column, secret) is not None:
                self._guesses.forgive(guesses)
                return account
        if any(guesses):
            with suppress(StoreError):
                self._tell_teachers(accounts)
        if not all(guesses):
            raise PrecisError(_TOO_MANY)
        return None

    def _tell_teachers(self, accounts: list[sqlite3.Row]) -> None:
        recent = self._guesses.last_hour()
        for account in accounts:
            wrong = [guess for guess in recent if guess.account == account_of(account["secret_hash"])]
            if len(wrong) >= SUSPICIOUS and account["role"] == "students":
                raise_flag(self._store, Reason.GUESSING, account["id"], note=describe(wrong, "their PIN"))
            elif len(wrong) >= SUSPICIOUS:
                raise_flag(self._store, Reason.GUESSING, note=describe(wrong, f"the password of {account['name']}"))
        if len(wrong := [guess for guess in recent if guess.machine == self._machine]) >= MOST_FROM_A_MACHINE:
            raise_flag(self._store, Reason.GUESSING, note=describe(wrong, "signing in"))


def _matching_form(account: sqlite3.Row, column: str, typed: str) -> str | None:
    """Spaces in a PIN, or around a password, are forgiven."""
    forms = ["".join(typed.split())] if account["role"] == "students" else dict.fromkeys((typed, typed.strip()))
    return next((form for form in forms if matches(account[column], form)), None)
