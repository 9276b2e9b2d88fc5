"""Teachers' accounts."""

from dataclasses import dataclass

from appliance.classroom.names import clean_name, name_key
from appliance.classroom.people.backup_keys import code_key, key_from_hash, password_key
from appliance.classroom.people.credentials import hash_password, hash_secret, matches, new_recovery_code, plain_code
from appliance.classroom.people.known_names import remember_teachers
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
        secrets = _secret_fields(password, code)
        with self._store.transaction():
            if self._store.row("SELECT 1 FROM teachers WHERE name_key = ?", name_key(name)):
                raise PrecisError(f"There is already a teacher called {name}. Add an initial to tell them apart.")
            if len(self.teachers()) >= MAX_TEACHERS:
                raise PrecisError(f"A box can have {MAX_TEACHERS} teachers. Remove one who has left.")
            self._store.insert("teachers", name=name, name_key=name_key(name), **secrets)
        return code

    def backup_keys(self) -> list[tuple[str | None, str | None]]:
        """The public keys of each teacher's password and recovery code.

        An account from release 0.1.0 has none until it is used. A key can be made from its hash, but that release's
        backups show the hash, so this is done only if no teacher could otherwise open the backup.
        """
        rows = self._store.rows("SELECT password_key, code_key, secret_hash, recovery_hash FROM teachers")
        if any(row["password_key"] for row in rows):
            return [(row[0], row[1]) for row in rows]
        return [(key_from_hash(row[2]), key_from_hash(row[3])) for row in rows]

    def make_password_key(self, teacher_id: int, secret_hash: str, password: str) -> None:
        """For an account from release 0.1.0."""
        sql = "UPDATE teachers SET password_key = ? WHERE id = ? AND secret_hash = ?"
        self._store.run(sql, password_key(password), teacher_id, secret_hash)

    def renew_old_code(self, teacher_id: int) -> str | None:
        """A recovery code in place of one from release 0.1.0, which cannot open backups."""
        if not self._store.row("SELECT 1 FROM teachers WHERE id = ? AND code_key IS NULL", teacher_id):
            return None
        self._update(teacher_id, _code_fields(code := new_recovery_code()))
        return code

    def secret_hash(self, teacher_id: int) -> str | None:
        hashed: str | None = self._store.value("SELECT secret_hash FROM teachers WHERE id = ?", teacher_id)
        return hashed

    def change_password(self, teacher_id: int, old: str, new: str) -> str:
        if not matches(self.secret_hash(teacher_id), old):
            raise PrecisError("That is not your present password. Type it again.")
        return self.set_password(teacher_id, new)

    def set_password(self, teacher_id: int, password: str) -> str:
        """Returns a new recovery code. The old one stops working, and that teacher's desks close."""
        code = new_recovery_code()
        self._update(teacher_id, _secret_fields(password, code))
        return code

    def remove(self, teacher_id: int) -> None:
        with self._store.transaction():
            if not self._store.row("SELECT 1 FROM teachers WHERE id != ?", teacher_id):
                raise PrecisError("The last teacher cannot be removed. Add another first.")
            remember_teachers(self._store)
            self._store.run("DELETE FROM teachers WHERE id = ?", teacher_id)

    def _update(self, teacher_id: int, secrets: dict[str, str]) -> None:
        changes = ", ".join(f"{column} = ?" for column in secrets)
        self._store.run(f"UPDATE teachers SET {changes} WHERE id = ?", *secrets.values(), teacher_id)


def _secret_fields(password: str, code: str) -> dict[str, str]:
    return {"secret_hash": hash_password(password), "password_key": password_key(password)} | _code_fields(code)


def _code_fields(code: str) -> dict[str, str]:
    return {"recovery_hash": hash_secret(plain_code(code)), "code_key": code_key(plain_code(code))}
