"""The columns of a class list, and the rows in it that are not present students."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date

from appliance.errors import PrecisError
from appliance.readers.tables.reading import Column
from appliance.readers.tables.totals import is_total

STAFF, LEFT, FILLER = "staff or a parent", "has left", "not a person"

_NAME = (
    *("name", "full name", "student name", "pupil name", "learner name", "student", "pupil", "learner"),
    *("forename surname", "first name last name", "first name surname", "names", "students", "pupils", "learners"),
)
_SURNAME_FIRST = (
    *("surname forename", "surname first name", "last name first name", "last first", "sortable name"),
    "legal surname forename",
)
_GIVEN = ("first name", "given name", "forename", "student first name", "preferred forename", "legal forename", "first")
_FAMILY = ("last name", "family name", "surname", "student last name", "preferred surname", "legal surname", "last")
_CLASS = (
    *("class", "classes", "class name", "enrolled in", "group", "groups", "cohort", "form", "homeroom"),
    *("teaching group", "tutor group", "form group", "reg group", "registration group", "reg", "section"),
)
_USERNAME = ("username", "login", "login id", "sis login id", "student web id", "user id")
# Not a bare `id` or a roll number, which may only count the rows.
_NUMBER = (
    *("pupil number", "student number", "pupil no", "student no", "pupil id", "student id", "learner id", "upn"),
    *("admission number", "admission no", "adno", "id number", "sis user id", "sis id", "sourcedId"),
)
COHORTS = [f"{column}{n}" for column in ("cohort", "group") for n in range(1, 6)]  # Moodle's
_MOODLE_ROLES = [f"role{n}" for n in range(1, 6)]
_MOODLE_TYPES = [f"type{n}" for n in range(1, 6)]  # 1 is a student, and 2 and 3 are teachers
NAME_COLUMNS = (*_NAME, *_SURNAME_FIRST, *_GIVEN, *_USERNAME)
OTHER_COLUMNS: list[Column] = [
    *(("full", *_NAME), _SURNAME_FIRST, _GIVEN, _FAMILY, _USERNAME, _NUMBER, _CLASS),
    ("email", "email address", "student email", "pupil email"),
    ("role", "roles", "user type", "user role", "base role type"),
    ("status", "enrolment status", "enrollment status", "enrollment state"),
    ("end date", "leaving date", "date of leaving", "date left", "exit date"),
    *("sourcedId", "enabledUser", "suspended", "deleted", "enrolstatus1", "enroll status", "sysrole1"),
    *(*COHORTS, *_MOODLE_ROLES, *_MOODLE_TYPES),
]
ROLE_COLUMNS = frozenset({"role", "role1", "type1", "enroll status"})

_STUDENT_ROLE = re.compile(r"|student(?:enrollment)?|learner|pupil|child|5")  # 5 is Moodle's number for it
_STAFF_ROLE = re.compile(
    r"teacher|coach|admin|staff|manager|aide|guardian|parent|proctor|relative|observer|designer|counsel|principal"
    r"|instructor|tutor|assistant|head|librarian|creator|guest|owner|studentview|^ta(?:enrollment)?$|^\d+$"
    r"|^no roles$"  # Moodle's words for someone who is enrolled, but not as a student
)
_STAFF_TITLE = re.compile(r"(?:Mrs?|Ms|Miss|Dr|Prof)\.? |(?:Class |Form )?(?i:teacher|tutor) ?:")
_ENDED = re.compile(
    r"tobedeleted|inactive|deleted|suspended|left|leaver|withdrawn|graduated|transferred.*|completed|concluded"
    r"|not current|archived|off[- ]roll|dropped"
)
_ENDED_FLAGS = {"enabledUser": "false", "suspended": "1", "deleted": "1", "enrolstatus1": "1"}
# Canvas and Google Classroom put such rows among the students of a gradebook.
_FILLER = re.compile(
    r"points(?: possible)?|date|due date|manual posting|muted|student, test|test student|boys|girls|[\d\W]*\d"
    r"|(?:printed|generated|exported|created)\b.*|page \d.*|(?:class|year|form|grade|group):? \d\w*(?: \w+){,2}|\d\w+",
    re.I,
)


def reason_to_leave_out(cells: Mapping[str, str], name: str) -> str:
    """Empty for a present student."""
    is_anonymous = not ("@" in cells.get("email", "") or cells.get("pupil number"))
    if is_total([name]) or (_FILLER.fullmatch(name) and (is_anonymous or "test" in name.casefold())):
        return FILLER
    roles = [cells.get(column, "") for column in ("role", *_MOODLE_ROLES)]
    others = [role for role in roles if not _STUDENT_ROLE.fullmatch(role.casefold())]
    if unknown := [role for role in others if not _STAFF_ROLE.search(role.casefold())]:
        raise PrecisError(f"The role “{unknown[0]}” is not known. Write student or teacher.")
    is_teacher = any(cells.get(column) in ("2", "3") for column in _MOODLE_TYPES) or cells.get("sysrole1")
    if others or is_teacher or (not any(roles) and _STAFF_TITLE.match(name)):
        return STAFF
    return LEFT if has_ended(cells) else ""


def has_ended(cells: Mapping[str, str]) -> bool:
    if status := cells.get("enroll status", "").casefold():  # PowerSchool's: 0 is active, and -1 is about to start
        return status not in ("0", "-1", "active")
    if _ENDED.fullmatch(cells.get("status", "").casefold()):
        return True
    is_flagged = any(cells.get(column, "").casefold() == value for column, value in _ENDED_FLAGS.items())
    return is_flagged or _is_past(cells.get("end date", ""))


def _is_past(typed: str) -> bool:
    """`01/02/2026` is past only when it is, whichever way it is read."""
    numbers = [int(number) for number in re.findall(r"\d{1,4}", typed)[:3]]
    if len(numbers) < 3:
        return False
    first, second, third = numbers
    readings = []
    for year, month, day in [numbers] if first > 31 else [(third, second, first), (third, first, second)]:
        with suppress(ValueError):
            readings.append(date(year if year > 99 else 2000 + year, month, day))
    return bool(readings) and max(readings) < date.today()
