"""The students: who they are, which classes they are in, and their PINs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from appliance.classroom.names import clean_name, clean_username, invent_username, name_key, plain_key
from appliance.classroom.people.classes import Classes, class_labels
from appliance.classroom.people.credentials import hash_secret, new_pin
from appliance.classroom.people.known_names import remember_students
from appliance.errors import PrecisError
from appliance.store.database import Store

# SQL for what a merge adds to a username that two students were given, each on another copy of the box.
CLASH_SUFFIX = "('-' || substr(uid, 1, 4))"


@dataclass(frozen=True)
class Student:
    id: int
    username: str
    name: str
    classes: tuple[str, ...]
    may_paste: bool
    archived: bool
    has_pin: bool
    is_local: bool  # False if a merge brought them from another box
    email: str
    pupil_number: str
    school_username: str  # in the school's own systems; empty if the box only knows one that it made up
    former_names: tuple[str, ...]
    class_labels: tuple[str, ...]  # which tell classes of one name apart


@dataclass(frozen=True)
class Slip:
    student: Student
    pin: str


def apply_erasures(store: Store, uids: Iterable[str] = ()) -> int:
    """Record those erasures, and remove every student that the store's record names. Returns how many."""
    erased = "FROM students WHERE uid IN (SELECT student_uid FROM erasures)"
    with store.transaction():
        for uid in uids:
            store.run("INSERT OR IGNORE INTO erasures VALUES (?)", uid)
        if not store.row(f"SELECT 1 {erased}"):
            return 0
        remember_students(store, f"SELECT id {erased}")
        store.run("UPDATE this_box SET needs_rebuilding = 1")
        store.run(  # a model that was fitted to their answers goes too, and is fitted again without them
            f"""DELETE FROM learnt WHERE lesson_id IN (
                    SELECT lesson_id FROM attempts WHERE student_id IN (SELECT id {erased})
                    AND EXISTS (SELECT 1 FROM marks WHERE attempt_id = attempts.id))"""
        )
        return len(store.rows(f"DELETE {erased} RETURNING id"))


class Roster:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._classes = Classes(store)

    def students(self) -> list[Student]:
        """Everyone, by name, with the archived last."""
        classes, labels = defaultdict[int, dict[str, str]](dict), class_labels(self._store)
        for student_id, class_id, name in self._store.rows(
            """SELECT student_id, class_id, name FROM enrolments JOIN classes ON id = class_id
               WHERE active AND NOT archived ORDER BY name_key"""
        ):
            classes[student_id][labels[class_id]] = name
        former = defaultdict(list)
        for student_id, name in self._store.rows("SELECT student_id, was FROM edits WHERE field = 'name' ORDER BY id"):
            former[student_id].append(name)
        rows = self._store.rows(
            """SELECT id, username, name, may_paste, archived, secret_hash IS NOT NULL, box = ?,
                   email, pupil_number, school_username
               FROM students ORDER BY archived, name_key, username_key""",
            self._store.box,
        )
        return [
            Student(
                *(key, username, name, tuple(classes[key].values())),
                may_paste=bool(pastes),
                archived=bool(archived),
                has_pin=bool(pin),
                is_local=bool(local),
                email=email,
                pupil_number=number,
                school_username=own,
                former_names=tuple(former[key]),
                class_labels=tuple(classes[key]),
            )
            for key, username, name, pastes, archived, pin, local, email, number, own in rows
        ]

    def add(self, name: str, classes: Iterable[str] = (), username: str = "", email: str = "", **listed: str) -> int:
        """`listed` is what a class list says of them: `pupil_number` and `school_username`."""
        with self._store.transaction():
            fields = _name_fields(name) | self._username_fields(username, clean_name(name), None)
            fields |= {"school_username": fields["username"] if username.strip() else ""} | listed
            student_id = self._store.insert("students", box=self._store.box, email=email, **fields)
            self.enrol(student_id, classes)
        return student_id

    def edit(
        self,
        student_id: int,
        name: str,
        classes: Iterable[str],
        username: str,
        *,
        may_paste: bool,
        seen: Student | None = None,
    ) -> None:
        """Rename or move a student. A form gives the student as it showed them: only what differs is changed."""
        with self._store.transaction():
            if not (now := next((student for student in self.students() if student.id == student_id), None)):
                raise PrecisError(f"{name} has just been erased by another teacher.")
            seen = seen or now
            fields: dict[str, object] = {}
            if name != seen.name:
                fields |= _name_fields(name)
            if username != seen.username:
                fields |= self._username_fields(username, clean_name(name), student_id)
                if username.strip() and not self._has_another_at_school(student_id):
                    fields["school_username"] = fields["username"]
            if may_paste != seen.may_paste:
                fields["may_paste"] = may_paste
            if fields:
                self._store.revise("students", {"id": student_id}, **fields)
            wanted, had = {name_key(one): one for one in classes}, set(map(name_key, seen.classes))
            self.enrol(student_id, (class_name for key, class_name in wanted.items() if key not in had))
            for group in self._classes.current():
                if name_key(group.name) in had - wanted.keys():
                    self._store.link("enrolments", False, class_id=group.id, student_id=student_id)

    def enrol(self, student_id: int, classes: Iterable[str]) -> None:
        for name in classes:
            self._store.link("enrolments", True, class_id=self._classes.find_or_add(name), student_id=student_id)

    def set_archived(self, student_id: int, archived: bool) -> None:
        """An archived student cannot sign in. Their work is kept."""
        self._store.revise("students", {"id": student_id}, archived=archived)

    def erase(self, student_id: int) -> None:
        """Remove a student and all that they wrote. A random identifier stays, to tell backups and merges of it."""
        with self._store.transaction():
            self._store.run("INSERT INTO erasures SELECT uid FROM students WHERE id = ?", student_id)
            apply_erasures(self._store)

    def draw_pins(self, students: Sequence[Student]) -> list[Slip]:
        """New PINs, which do nothing until `set_pins`."""
        return [Slip(student, new_pin()) for student in students if student.is_local and not student.archived]

    def set_pins(self, slips: Sequence[Slip]) -> None:
        hashes = [hash_secret(slip.pin) for slip in slips]  # slow, so done before the store is locked
        with self._store.transaction():
            for slip, hashed in zip(slips, hashes, strict=True):
                sql = "UPDATE students SET secret_hash = ? WHERE id = ?"
                self._store.run(sql, hashed, slip.student.id)

    def issue_pins(self, student_ids: Iterable[int]) -> list[Slip]:
        """Replace those students' PINs. The slips are the only copy."""
        wanted = set(student_ids)
        slips = self.draw_pins([student for student in self.students() if student.id in wanted])
        self.set_pins(slips)
        return slips

    def _has_another_at_school(self, student_id: int) -> bool:
        """A class list's username stays the school's where the box could not use it for signing in."""
        sql = f"""SELECT 1 FROM students WHERE id = ? AND school_username != ''
                  AND username NOT IN (school_username, school_username || {CLASH_SUFFIX})"""
        return self._store.row(sql, student_id) is not None

    def _username_fields(self, username: str, name: str, student_id: int | None) -> dict[str, str]:
        others = "FROM students WHERE box = ? AND id IS NOT ?"
        if not username.strip():
            taken = self._store.rows(f"SELECT username_key {others}", self._store.box, student_id)
            username = invent_username(name, {plain_key(row[0]) for row in taken})
        username = clean_username(username)
        sql = f"SELECT name {others} AND username_key = ?"
        if owner := self._store.value(sql, self._store.box, student_id, name_key(username)):
            raise PrecisError(f"The username {username} belongs to {owner}. Choose another.")
        return {"username": username, "username_key": name_key(username)}


def _name_fields(typed: str) -> dict[str, str]:
    return {"name": (name := clean_name(typed)), "name_key": name_key(name)}
