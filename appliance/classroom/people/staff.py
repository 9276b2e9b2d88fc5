"""Teachers' accounts."""

from dataclasses import dataclass

from appliance.classroom.names import clean_name, name_key
from appliance.classroom.people.backup_keys import key_from_hash
from appliance.classroom.people.credentials import hash_password, hash_secret, matches, new_recovery_code, plain_code
from appliance.errors import PrecisError
from appliance.store.database import Store

MAX_TEACHERS = 500  # each has two locks on every backup


@dataclass(frozen=True)
class Teacher:
    id: int
    name: str


class Staff:
    def __init__(self, store: Store) -> None:
        self._store = store

    def teachers(self) -> list[Teacher]:
        return [Teacher(*row) for row in self._store.rows("SELECT id, name FROM teachers ORDER BY name_key")]

    def add(self, name: str, password: str) -> str:
        """Returns the new teacher's recovery code, which cannot be shown again."""
        name, code = clean_name(name), new_recovery_code()
        hashes = {"secret_hash": hash_password(password), "recovery_hash": hash_secret(plain_code(code))}
        with self._store.transaction():
            if self._store.row("SELECT 1 FROM teachers WHERE name_key = ?", name_key(name)):
                raise PrecisError(f"There is already a teacher called {name}. Add an initial to tell them apart.")
            if len(self.teachers()) >= MAX_TEACHERS:
                raise PrecisError(f"A box can have {MAX_TEACHERS} teachers. Remove one who has left.")
            self._store.insert("teachers", name=name, name_key=name_key(name), **hashes)
        return code

    def backup_keys(self) -> list[tuple[str, str]]:
        """The public keys of each teacher's password and recovery code."""
        rows = self._store.rows("SELECT secret_hash, recovery_hash FROM teachers")
        return [(key_from_hash(row[0]), key_from_hash(row[1])) for row in rows]

    def change_password(self, teacher_id: int, old: str, new: str) -> str:
        if not matches(self._store.value("SELECT secret_hash FROM teachers WHERE id = ?", teacher_id), old):
            raise PrecisError("That is not your present password. Type it again.")
        return self.set_password(teacher_id, new)

    def set_password(self, teacher_id: int, password: str) -> str:
        """Returns a new recovery code. The old one stops working."""
        code = new_recovery_code()
        sql = "UPDATE teachers SET secret_hash = ?, recovery_hash = ?, wrong_guesses = 0 WHERE id = ?"
        self._store.run(sql, hash_password(password), hash_secret(plain_code(code)), teacher_id)
        return code

    def remove(self, teacher_id: int) -> None:
        with self._store.transaction():
            if not self._store.row("SELECT 1 FROM teachers WHERE id != ?", teacher_id):
                raise PrecisError("The last teacher cannot be removed. Add another first.")
            self._store.run("DELETE FROM teachers WHERE id = ?", teacher_id)
