"""Reads the students out of a class list: a plain table, or an export from Moodle, Kolibri or OneRoster 1.1."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from appliance.classroom.names import clean_name, clean_username, name_key, split_names
from appliance.errors import PrecisError
from appliance.readers.tables.reading import Column, Row, read_table

MAX_STUDENTS = 5_000

_NAME = ("name", "full name", "student name", "pupil name", "learner name", "student", "pupil", "learner")
_GIVEN = ("first name", "given name", "forename", "student first name", "legal forename", "first")
_FAMILY = ("last name", "family name", "surname", "student last name", "legal surname", "last")
_CLASS = ("class", "classes", "class name", "enrolled in", "group", "groups", "cohort", "form", "homeroom")
_TUTOR_GROUP = ("teaching group", "tutor group", "form group", "reg group", "registration group", "reg", "section")
_USERNAME = ("username", "login", "user id")
_COHORTS = [f"{column}{n}" for column in ("cohort", "group") for n in range(1, 6)]  # Moodle's
_OPTIONAL: list[Column] = [
    ("full", *_NAME),
    _GIVEN,
    _FAMILY,
    _USERNAME,
    (*_CLASS, *_TUTOR_GROUP),
    ("role", "user type", "role1"),
    ("email", "email address"),
    *("sourcedId", "status", "enabledUser", "suspended", "deleted", *_COHORTS),
]
_TOTAL = re.compile(r"((grand|class) )?(total|count)( (students|pupils|learners))?[\s:=]*\d*", re.IGNORECASE)
_STUDENT_ROLES = {"", "student", "learner", "pupil", "5"}  # 5 is the student's role in Moodle
_STAFF_ROLES = ("teacher", "coach", "admin", "staff", "manager", "aide", "guardian", "parent", "proctor", "relative")


@dataclass(frozen=True)
class Entry:
    line: int
    name: str
    username: str  # empty if the file gives none
    email: str
    classes: tuple[str, ...]


@dataclass(frozen=True)
class ClassList:
    path: Path
    entries: tuple[Entry, ...]
    passed_over: int  # rows of staff, of people who have left, and of totals


def read_class_list(path: Path) -> ClassList:
    rows = read_table(path, required=[(*_NAME, *_GIVEN, *_USERNAME)], optional=_OPTIONAL)
    if len(rows) > MAX_STUDENTS:
        raise PrecisError(f"{path} has {len(rows):,} rows, and one import takes {MAX_STUDENTS:,}. Split the file.")
    enrolled = _oneroster_classes(path) if "sourcedId" in rows[0].cells else {}
    entries: dict[str, Entry] = {}
    for row in rows:
        try:
            if _is_footer(row) or not _is_student(row):
                continue
            entry = _entry(row, enrolled.get(row.cells.get("sourcedId", ""), []))
        except PrecisError as error:
            raise PrecisError(f"{path}, line {row.line}: {error}") from error
        key = f"username {name_key(entry.username)}" if entry.username else f"name {name_key(entry.name)}"
        if (first := entries.setdefault(key, entry)) is not entry:
            raise PrecisError(
                f"{path}: lines {first.line} and {entry.line} have the same {key.split()[0]} "
                f"({first.username or first.name}, {entry.username or entry.name}). "
                "Give each student one row, with a username of their own. Nothing was imported."
            )
    if not entries:
        raise PrecisError(f"{path} lists no students, only staff or people who have left. Choose another file.")
    return ClassList(path, tuple(entries.values()), len(rows) - len(entries))


def _is_footer(row: Row) -> bool:
    """A total, or a note in a column that is not read. `Total Eclipse` would be a student."""
    filled = [cell for cell in row.cells.values() if cell]
    return not filled or bool(_TOTAL.fullmatch(" ".join(cell for cell in filled if not cell.isdecimal())))


def _is_student(row: Row) -> bool:
    role = row.cells.get("role", "").casefold()
    if role not in _STUDENT_ROLES and not any(staff in role for staff in _STAFF_ROLES):
        raise PrecisError(f"The role “{row.cells['role']}” is not known. Write student or teacher.")
    return role in _STUDENT_ROLES and _is_current(row)


def _is_current(row: Row) -> bool:
    ended = {"status": "tobedeleted", "enabledUser": "false", "suspended": "1", "deleted": "1"}
    return all(row.cells.get(column, "").casefold() != value for column, value in ended.items())


def _entry(row: Row, enrolled: list[str]) -> Entry:
    cells = defaultdict(str, row.cells)
    parts = f"{cells['first name'] or cells['full']} {cells['last name']}".strip()  # `Name, Surname` is common too
    name = parts if cells["first name"] and cells["last name"] else cells["full"] or parts
    if name_key(cells["last name"]) not in name_key(name):
        name = parts
    listed = ",".join([*(cells[column] for column in ("class", *_COHORTS)), *enrolled])
    classes = {name_key(class_name): class_name for class_name in split_names(listed)}
    username = cells["username"] and clean_username(cells["username"])
    if not (name or username):
        raise PrecisError("This row has no name. Add one, or remove the row.")
    if not any(map(str.isalnum, name or username)):
        raise PrecisError(f"“{name or username}” is not a name. Remove the row.")
    email = cells["email"] and clean_name(cells["email"], "email address")
    return Entry(row.line, clean_name(name or username), username, email, tuple(classes.values()))


def _oneroster_classes(users: Path) -> dict[str, list[str]]:
    """Class titles by student, from the files that OneRoster puts beside users.csv."""
    enrolments, classes = users.with_name("enrollments.csv"), users.with_name("classes.csv")
    if not enrolments.exists():
        return {}
    titles: dict[str, str] = {}
    for row in read_table(classes, ["sourcedId", "title"]) if classes.exists() else []:
        key, title = row.cells["sourcedId"], row.cells["title"].replace(",", " ").replace(";", " ") or "Class"
        titles[key] = f"{title} ({key})" if title in titles.values() else title
    enrolled = defaultdict(list)
    for row in filter(_is_current, read_table(enrolments, ["userSourcedId", "classSourcedId"], ["status"])):
        enrolled[row.cells["userSourcedId"]].append(titles.get(key := row.cells["classSourcedId"], key))
    return enrolled
