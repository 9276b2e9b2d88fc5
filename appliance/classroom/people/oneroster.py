"""What the files beside OneRoster's users.csv say of each user: their role in 1.2, and their classes."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from appliance.classroom.people.roster_rows import LEFT, STAFF, has_ended
from appliance.readers.tables.reading import Row, read_names

_OPTIONAL = ("status", "role", "roleType", ("end date", "endDate"))


@dataclass(frozen=True)
class Membership:
    classes: tuple[str, ...] = ()
    left_out: str = ""


def read_memberships(users: Path) -> dict[str, Membership] | None:
    """By `sourcedId`; None if there are no such files."""
    roles = _by_user(_rows(users.with_name("roles.csv"), "userSourcedId", *_OPTIONAL))
    enrolments = _by_user(_rows(users.with_name("enrollments.csv"), "userSourcedId", "classSourcedId", *_OPTIONAL))
    titles: dict[str, str] = {}
    taken = set()
    for row in _rows(users.with_name("classes.csv"), "sourcedId", "title"):
        key, title = row.cells["sourcedId"], row.cells.get("title", "").replace(",", " ").replace(";", " ") or "Class"
        titles[key] = f"{title} ({key})" if title in taken else title
        taken.add(title)
    found = {}
    for user in roles.keys() | enrolments.keys():
        keys = (
            cells.get("classSourcedId", "") for cells in enrolments[user] if _is_student(cells) and not has_ended(cells)
        )
        reason = _reason(roles[user]) or _reason(enrolments[user])
        found[user] = Membership(tuple(titles.get(key, key) for key in keys), reason)
    return found or None


def _reason(entries: list[dict[str, str]]) -> str:
    current = [cells for cells in entries if not has_ended(cells)]
    deciding = [cells for cells in current if cells.get("roleType") == "primary"] or current or entries
    if deciding and not any(map(_is_student, deciding)):
        return STAFF
    return LEFT if entries and not current else ""


def _is_student(cells: dict[str, str]) -> bool:
    return cells.get("role", "").casefold() in ("", "student")


def _by_user(rows: list[Row]) -> dict[str, list[dict[str, str]]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.cells["userSourcedId"]].append(row.cells)
    return grouped


def _rows(path: Path, key: str, *optional: str | tuple[str, ...]) -> list[Row]:
    return read_names(path, (key,), optional).rows if path.exists() else []
