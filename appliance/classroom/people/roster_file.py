"""Reads the people out of a class list: a table, a bare list of names, or another system's export."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from appliance.classroom.names import clean_name, clean_username, is_garbled, name_key, plain_key, split_names
from appliance.classroom.people import roster_rows
from appliance.classroom.people.oneroster import Membership, read_memberships
from appliance.errors import PrecisError
from appliance.readers.tables.reading import Row, read_names

MAX_STUDENTS = 5_000
_RESAVE = "open the file in a spreadsheet and use Save As, CSV UTF-8."


@dataclass(frozen=True)
class Entry:
    line: int
    name: str
    username: str  # these three are empty if the file gives none
    email: str
    number: str
    classes: tuple[str, ...]
    left_out: str = ""  # the reason, unless this is a present student


@dataclass(frozen=True)
class ClassList:
    path: Path
    entries: tuple[Entry, ...]
    assumed_encoding: str  # empty if there is no doubt
    has_roles: bool

    @property
    def staff_note(self) -> str:
        return "" if self.has_roles else "This file does not say who is staff. Any teacher in it becomes a student."

    @property
    def encoding_note(self) -> str:
        sample = next((f", which gives “{entry.name}”" for entry in self.entries if not entry.name.isascii()), "")
        return self.assumed_encoding and (
            f"This file is not Unicode, and was read as {self.assumed_encoding}{sample}. "
            f"If a name looks wrong, {_RESAVE}"
        )


def read_class_list(path: Path) -> ClassList:
    table = read_names(path, roster_rows.NAME_COLUMNS, roster_rows.OTHER_COLUMNS)
    if len(table.rows) > MAX_STUDENTS:
        raise PrecisError(
            f"{path} has {len(table.rows):,} rows, and one import takes {MAX_STUDENTS:,}. Split the file."
        )
    columns = table.rows[0].cells.keys()
    memberships = read_memberships(path) if "sourcedId" in columns else None
    entries = []
    for row in table.rows:
        try:
            if any(row.cells.values()):  # or else it is a note in a column that is not read
                membership = (memberships or {}).get(row.cells.get("sourcedId", ""), Membership())
                entries.append(_entry(row, membership, table.assumed_encoding))
        except PrecisError as error:
            raise PrecisError(f"{path}, line {row.line}: {error}") from error
    if (
        len(columns) == 1
        and len(entries) > 2
        and [" " in entry.name for entry in entries] == [False, *[True] * (len(entries) - 1)]
    ):
        entries[0] = replace(entries[0], left_out=roster_rows.FILLER)  # a heading in another language, above full names
    if all(entry.left_out in (roster_rows.STAFF, roster_rows.FILLER) for entry in entries):
        raise PrecisError(f"{path} lists no students, only staff or totals. Choose another file.")
    has_roles = bool(memberships or columns & roster_rows.ROLE_COLUMNS)
    return ClassList(path, _one_for_each_child(path, entries), table.assumed_encoding, has_roles)


def _entry(row: Row, membership: Membership, assumed_encoding: str) -> Entry:
    cells = defaultdict(str, row.cells if len(row.cells) > 1 else {"full": row.cells["name"]})
    name, username = _name(cells), cells["username"] and clean_username(cells["username"])
    shown = name or username or " ".join(filter(None, cells.values()))
    if (
        left_out := roster_rows.reason_to_leave_out(cells, name or ("" if username or cells["class"] else shown))
        or membership.left_out
    ):
        name = shown
    elif not (name or username):
        raise PrecisError("This row has no name. Add one, or remove the row.")
    elif not any(map(str.isalnum, shown)):
        raise PrecisError(f"“{shown}” is not a name. Remove the row.")
    elif assumed_encoding and is_garbled(shown):
        raise PrecisError(
            f"“{clean_name(shown)}” is garbled, as the file's encoding is mixed or is not {assumed_encoding}. "
            f"To mend it, {_RESAVE}"
        )
    listed = ",".join([*(cells[column] for column in ("class", *roster_rows.COHORTS)), *membership.classes])
    classes = {name_key(class_name): class_name for class_name in split_names(listed) if class_name != "No groups"}
    email = clean_name(cells["email"], "email address") if "@" in cells["email"] else ""
    number = clean_name(cells["pupil number"], "number") if any(map(str.isdigit, cells["pupil number"])) else ""
    return Entry(row.line, clean_name(name or username), username, email, number, (*classes.values(),), left_out)


def _name(cells: dict[str, str]) -> str:
    full = cells["full"] or _given_name_first(cells["surname forename"])
    parts = f"{cells['first name'] or full} {cells['last name']}".strip()  # `Name, Surname` is common too
    name = parts if cells["first name"] and cells["last name"] else full or parts
    return name if name_key(cells["last name"]) in name_key(name) else parts


def _given_name_first(listed: str) -> str:
    """The surname ends at a comma, or where its capitals do, or else before the last word."""
    family, comma, given = listed.partition(",")
    if comma:
        return f"{given} {family}".strip()
    words = listed.split()
    capitals = next((count for count, word in enumerate(words) if not word.isupper()), 0)
    cut = capitals or len(words) - 1
    return " ".join(words[cut:] + words[:cut])


def _one_for_each_child(path: Path, entries: list[Entry]) -> tuple[Entry, ...]:
    """Some systems give a child a row for each class."""
    children: dict[object, Entry] = {}
    for entry in entries:
        identity = entry.number or entry.username or entry.email.casefold()
        key = (identity, plain_key(entry.name)) if identity and not entry.left_out else entry.line
        first = children.setdefault(key, entry)
        children[key] = replace(first, classes=(*dict.fromkeys(first.classes + entry.classes),))
    students = [entry for entry in children.values() if not entry.left_out]
    owners: dict[str, Entry] = {}
    for entry in students:
        if entry.username and (first := owners.setdefault(name_key(entry.username), entry)) is not entry:
            raise PrecisError(
                f"{path}: lines {first.line} and {entry.line} have the same username ({first.username}, "
                f"{entry.username}). Give each student one row, with a username of their own. Nothing was imported."
            )
    # A number that two children share tells neither of them apart.
    numbers = Counter(entry.number for entry in students)
    return tuple(replace(entry, number="") if numbers[entry.number] > 1 else entry for entry in children.values())
