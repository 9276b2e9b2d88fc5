"""What importing a class list would change, and then the change itself: all of it or none. It removes nobody."""

from collections import defaultdict
from dataclasses import dataclass

from appliance.classroom.names import clean_name, invent_username, name_key
from appliance.classroom.people.roster import Roster, Student
from appliance.classroom.people.roster_file import ClassList, Entry
from appliance.errors import PrecisError
from appliance.store.database import Store


@dataclass(frozen=True)
class Change:
    name: str
    username: str
    email: str
    joins: tuple[str, ...]
    known: Student | None

    @property
    def classes(self) -> tuple[str, ...]:
        return (*(self.known.classes if self.known else ()), *self.joins)

    @property
    def description(self) -> str:
        if self.known is None:
            return "new"
        notes = {
            f"renamed from {self.known.name}": self.name != self.known.name,
            "back from the archive": self.known.archived,
            f"joins {', '.join(self.joins)}": bool(self.joins),
        }
        return "; ".join(note for note, applies in notes.items() if applies) or "no change"


@dataclass(frozen=True)
class Plan:
    source: ClassList
    class_name: str
    changes: tuple[Change, ...]

    @property
    def summary(self) -> str:
        new = sum(change.known is None for change in self.changes)
        same = sum(change.description == "no change" for change in self.changes)
        others = (
            f" Staff, leavers and totals passed over: {self.source.passed_over}." if self.source.passed_over else ""
        )
        return f"{new} new, {len(self.changes) - new - same} changed, {same} unchanged.{others}"


def plan_import(store: Store, source: ClassList, class_name: str = "") -> Plan:
    """Writes nothing. `class_name` is one more class for everyone in the file."""
    students = [student for student in Roster(store).students() if student.is_local]
    by_username = {name_key(student.username): student for student in students}
    taken = {name_key(entry.username) for entry in source.entries}
    by_name = defaultdict(list)
    for student in students:
        if not student.archived and name_key(student.username) not in taken:
            by_name[name_key(student.name)].append(student)
    taken |= by_username.keys()
    extra = [clean_name(class_name, "class")] if class_name.strip() else []
    changes = []
    for entry in source.entries:
        known = by_username.get(name_key(entry.username)) if entry.username else _namesake(source, entry, by_name)
        username = known.username if known else entry.username or invent_username(entry.name, taken)
        taken.add(name_key(username))
        present = set(map(name_key, known.classes if known else ()))
        joins = {key: name for name in (*extra, *entry.classes) if (key := name_key(name)) not in present}
        name = known.name if known and entry.name == entry.username else entry.name
        changes.append(Change(name, username, entry.email, tuple(joins.values()), known))
    return Plan(source, class_name, tuple(changes))


def apply_import(store: Store, plan: Plan) -> list[int]:
    """Returns the new students' ids. They have no PIN yet."""
    roster, added = Roster(store), []
    with store.transaction():
        if plan_import(store, plan.source, plan.class_name) != plan:
            raise PrecisError("The students changed while the preview was open. Nothing was imported; start again.")
        for change in plan.changes:
            if change.known is None:
                added.append(roster.add(change.name, change.joins, change.username, change.email))
                continue
            email = {"email": change.email} if change.email else {}
            names = {"name": change.name, "name_key": name_key(change.name)}
            store.revise("students", {"id": change.known.id}, archived=False, **names, **email)
            roster.enrol(change.known.id, change.joins)
    return added


def _namesake(source: ClassList, entry: Entry, by_name: dict[str, list[Student]]) -> Student | None:
    namesakes = by_name.get(name_key(entry.name), [])
    if len(namesakes) > 1:
        raise PrecisError(
            f"{source.path}, line {entry.line}: {entry.name} could be "
            f"{' or '.join(student.username for student in namesakes)}. Add a username column to say which."
        )
    return next(iter(namesakes), None)
