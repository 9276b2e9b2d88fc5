"""What importing a class list would change, and then the change itself: all of it or none. It removes nobody."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from appliance.classroom.names import clean_name, invent_username, name_key, plain_key, typeable
from appliance.classroom.people.roster import Roster, Student
from appliance.classroom.people.roster_file import ClassList, Entry
from appliance.classroom.people.roster_matching import Match, match_entries
from appliance.classroom.people.staff import Staff
from appliance.errors import PrecisError
from appliance.store.database import Store


@dataclass(frozen=True)
class Choices:
    """What the teacher has said in the preview. Rows are named by their lines."""

    class_name: str = ""  # one more class for everyone
    ticks: Mapping[int, bool] = field(default_factory=dict)
    answers: Mapping[int, int | None] = field(default_factory=dict)  # a student's id, or None for a new child


@dataclass(frozen=True)
class Change:
    entry: Entry
    name: str
    username: str
    joins: tuple[str, ...]
    match: Match
    shares_name: bool  # with another row

    @property
    def known(self) -> Student | None:
        return self.match.student

    @property
    def classes(self) -> tuple[str, ...]:
        return (*(self.known.classes if self.known else ()), *self.joins)

    @property
    def effects(self) -> list[str]:
        if self.known is None:
            return ["new"]
        notes = {
            f"renamed from {self.known.name}": self.name != self.known.name,
            "back from the archive": self.known.archived,
            f"joins {', '.join(self.joins)}": bool(self.joins),
        }
        return [note for note, applies in notes.items() if applies]

    @property
    def question(self) -> str:
        others = (f"{one.username} ({', '.join(one.classes) or one.name})" for one in self.match.candidates)
        return f"Same child as {' or '.join(others)}?" if self.match.candidates else ""

    @property
    def description(self) -> str:
        effects = "; ".join(self.effects) or "no change"
        if not self.question:
            return effects + "; another row has this name" * (self.shares_name and not self.known)
        return self.question if self.match.is_open else f"{self.question} {'Yes' if self.known else 'No'}: {effects}"


@dataclass(frozen=True)
class Plan:
    source: ClassList
    choices: Choices
    changes: tuple[Change, ...]
    left_out: tuple[Entry, ...]

    @property
    def summary(self) -> str:
        new = sum(change.known is None for change in self.changes)
        same = sum(not change.effects for change in self.changes)
        left_out = f", {len(self.left_out)} left out" if self.left_out else ""
        return f"{new} new, {len(self.changes) - new - same} changed, {same} unchanged{left_out}."

    def check(self) -> None:
        lines: dict[int, int] = {}
        for change in self.changes:
            where = f"{self.source.path}, line {change.entry.line}: {change.entry.name}"
            if change.match.is_open:
                usernames = " or ".join(student.username for student in change.match.candidates)
                raise PrecisError(f"{where} could be {usernames}. Say which in the preview, or add a username column.")
            if change.known and (first := lines.setdefault(change.known.id, change.entry.line)) != change.entry.line:
                raise PrecisError(f"{where} cannot be {change.username}, who is line {first}. Change one of them.")


def plan_import(store: Store, source: ClassList, choices: Choices | None = None) -> Plan:
    """Writes nothing."""
    source, choices = _without_teachers(store, source), choices or Choices()
    students = [student for student in Roster(store).students() if student.is_local]
    ticks = {entry.line: not entry.left_out for entry in source.entries} | dict(choices.ticks)
    entries = [entry for entry in source.entries if ticks[entry.line]]
    extra = [clean_name(choices.class_name, "class")] if choices.class_name.strip() else []
    matches = match_entries(entries, students, "".join(extra), choices.answers)
    taken = {plain_key(student.username) for student in students}
    reserved = taken | {plain_key(entry.username) for entry in entries}
    names, changes = Counter(plain_key(entry.name) for entry in entries), []
    for entry in entries:
        match = matches[entry.line]
        username = match.student.username if match.student else typeable(entry.username)
        if not match.student and (not username or plain_key(username) in taken):
            username = invent_username(entry.name, reserved)
        taken.add(plain_key(username))
        reserved.add(plain_key(username))
        present = set(map(name_key, match.student.classes if match.student else ()))
        joins = {key: name for name in (*extra, *entry.classes) if (key := name_key(name)) not in present}
        name = _name_after(entry, match.student)
        changes.append(Change(entry, name, username, (*joins.values(),), match, names[plain_key(entry.name)] > 1))
    return Plan(source, choices, tuple(changes), tuple(entry for entry in source.entries if not ticks[entry.line]))


def apply_import(store: Store, plan: Plan) -> list[int]:
    """Returns the new students' ids. They have no PIN yet."""
    plan.check()
    roster, added = Roster(store), []
    with store.transaction():
        if plan_import(store, plan.source, plan.choices) != plan:
            raise PrecisError("The students changed while the preview was open. Nothing was imported; start again.")
        for change in plan.changes:
            entry = change.entry
            listed = {"email": entry.email, "pupil_number": entry.number, "school_username": entry.username}
            if change.known is None:
                added.append(roster.add(change.name, change.joins, change.username, **listed))
                continue
            fields = {column: value for column, value in listed.items() if value}
            fields |= {"name": change.name, "name_key": name_key(change.name)}
            store.revise("students", {"id": change.known.id}, archived=False, **fields)
            roster.enrol(change.known.id, change.joins)
    return added


def _without_teachers(store: Store, source: ClassList) -> ClassList:
    """Moodle's list of participants has no roles, and has the teacher who saved it."""
    if source.has_roles:
        return source
    full_names = {key for teacher in Staff(store).teachers() if " " in (key := plain_key(teacher.name))}
    entries = (
        replace(entry, left_out="a teacher here") if plain_key(entry.name) in full_names else entry
        for entry in source.entries
    )
    return replace(source, entries=tuple(entries))


def _name_after(entry: Entry, known: Student | None) -> str:
    """A list that still has an earlier name does not undo a teacher's correction."""
    return known.name if known and entry.name in (entry.username, *known.former_names) else entry.name
