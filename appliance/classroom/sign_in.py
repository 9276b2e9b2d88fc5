"""Signing in. A seat holds a `SignIn` and nothing else, until that hands it one person's desk."""

import sqlite3
import time

from appliance.classroom.box import Box
from appliance.classroom.names import name_key
from appliance.classroom.people.credentials import matches, plain_code
from appliance.classroom.people.staff import Staff, Teacher
from appliance.classroom.student_desk import StudentDesk
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.errors import PrecisError
from appliance.store.database import Store

FREE_GUESSES = 3
LONGEST_PAUSE = 8


def pause_after(wrong_guesses: int) -> int:
    """Seconds before the next guess is looked at. A pause, never a refusal, so nobody can be locked out."""
    beyond = min(wrong_guesses - FREE_GUESSES, LONGEST_PAUSE)
    return 0 if beyond < 0 else min(1 << beyond, LONGEST_PAUSE)


class SignIn:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._wrong_guesses = 0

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
        """A teacher by name; a student by username or full name. It may pause: call it off the UI's thread."""
        account = self._check(self._accounts(name), "secret_hash", secret)
        if account is None:
            raise PrecisError("That name and PIN or password do not match. Try again, or ask your teacher.")
        if account["role"] == "teachers":
            return TeacherDesk(self._store, Teacher(account["id"], account["name"]))
        return StudentDesk(self._store, account["id"], account["name"], account["secret_hash"])

    def recover(self, name: str, code: str, password: str) -> str:
        """Give a teacher a new password. Returns their next recovery code."""
        account = self._check(self._accounts(name), "recovery_hash", plain_code(code))
        if account is None:
            raise PrecisError("That name and recovery code do not match. Another teacher can also set your password.")
        return Staff(self._store).set_password(account["id"], password)

    def _accounts(self, name: str) -> list[sqlite3.Row]:
        return self._store.rows(
            """SELECT 'teachers' AS role, id, name, secret_hash, recovery_hash, wrong_guesses
               FROM teachers WHERE name_key = ?1
               UNION ALL SELECT 'students', id, name, secret_hash, NULL, wrong_guesses
               FROM students WHERE (username_key = ?1 OR name_key = ?1) AND box = ?2 AND NOT archived""",
            name_key(name),
            self._store.box,
        )

    def _check(self, accounts: list[sqlite3.Row], column: str, secret: str) -> sqlite3.Row | None:
        # Counted for the seat and for the account, so that neither changing names nor reconnecting starts afresh.
        time.sleep(pause_after(max([self._wrong_guesses, *(account["wrong_guesses"] for account in accounts)])))
        for account in accounts:
            if matches(account[column], secret):
                self._wrong_guesses = 0
                if account["wrong_guesses"]:
                    self._store.run(f"UPDATE {account['role']} SET wrong_guesses = 0 WHERE id = ?", account["id"])
                return account
        self._wrong_guesses += 1
        for account in accounts:
            sql = f"UPDATE {account['role']} SET wrong_guesses = wrong_guesses + 1 WHERE id = ?"
            self._store.run(sql, account["id"])
        return None
