"""Which of the students who are already here a class list's rows are."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from appliance.classroom.names import name_key, plain_key
from appliance.classroom.people.roster import Student
from appliance.classroom.people.roster_file import Entry


@dataclass(frozen=True)
class Match:
    student: Student | None = None
    candidates: tuple[Student, ...] = ()  # whom the teacher is asked about, if the file leaves a doubt
    is_open: bool = False  # nothing favours one answer, so the teacher has to give it


def match_entries(
    entries: Sequence[Entry], students: Sequence[Student], class_name: str, answers: Mapping[int, int | None]
) -> dict[int, Match]:
    """By line. `answers` gives, for some lines, a student's id, or None for a new child. Nobody is matched twice."""
    matches = _by_identifier(entries, students)
    sure = {match.student.id for match in matches.values() if match.student and not match.candidates}
    named = _index((student for student in students if student.id not in sure), _name_keys)
    namesakes = {
        entry.line: tuple(other for other in named[plain_key(entry.name)] if not _differs(entry, other))
        for entry in entries
        if entry.line not in matches
    }
    # A list of known names is the same children in another class; one known name among strangers is another child.
    is_familiar = len(sure) + sum(map(bool, namesakes.values())) > max(1, len(entries) / 2)
    taken = {match.student.id for match in matches.values() if match.student} | set(answers.values())
    rows_left = Counter(plain_key(entry.name) for entry in entries if entry.line in namesakes)
    doubtful = [
        (entry, {*map(name_key, (*entry.classes, class_name))} - {""}) for entry in entries if entry.line in namesakes
    ]
    doubtful.sort(key=lambda pair: not any(_is_in(other, pair[1]) for other in namesakes[pair[0].line]))
    for entry, classes in doubtful:
        free = [other for other in namesakes[entry.line] if other.id not in taken]
        likely = [other for other in free if _is_in(other, classes)]
        likely = likely or [other for other in free if is_familiar or not classes or not other.classes]
        likely = [other for other in likely if not other.archived] or likely
        student = likely[0] if likely and entry.line not in answers else None
        matches[entry.line] = Match(student, namesakes[entry.line], len(likely) > rows_left[plain_key(entry.name)])
        taken.add(student.id if student else None)
    for line, chosen in answers.items():
        if candidates := matches.get(line, Match()).candidates:
            matches[line] = Match(next((other for other in candidates if other.id == chosen), None), candidates)
    return matches


def _by_identifier(entries: Sequence[Entry], students: Sequence[Student]) -> dict[int, Match]:
    matches: dict[int, Match] = {}
    taken: set[int] = set()
    for of_entry, of_student, settle in _IDENTIFIERS:
        owners = _index(students, lambda student: {name_key(of_student(student))})  # noqa: B023
        rows = Counter(name_key(of_entry(entry)) for entry in entries)
        for entry in entries:
            key = name_key(of_entry(entry))
            found = (
                [other for other in owners[key] if other.id not in taken] if key and entry.line not in matches else []
            )
            if rows[key] > 1 or len(found) > 1:  # brothers and sisters, with a parent's address
                found = [other for other in found if _has_given_name(entry, other)]
            if found:
                matches[entry.line] = match = settle(entry, found[0])
                taken |= {match.student.id} if match.student else set()
    return matches


def _by_number(entry: Entry, student: Student) -> Match:
    """Under a wholly different name, the number may only count the rows of each class."""
    words = {word for key in _name_keys(student) for word in key.split()}
    return Match(student) if words & {*plain_key(entry.name).split()} else Match(None, (student,))


def _by_weak_identifier(entry: Entry, student: Student) -> Match:
    if _has_given_name(entry, student) and not (entry.number and student.pupil_number and _differs(entry, student)):
        return Match(student)
    return Match(None if _differs(entry, student) else student, (student,))


def _school_username(student: Student) -> str:
    """None, while a merge has left it in doubt which of two students it is."""
    return "" if student.username.startswith(f"{student.school_username}-") else student.school_username


_IDENTIFIERS: list[tuple[Callable[[Entry], str], Callable[[Student], str], Callable[[Entry, Student], Match]]] = [
    (lambda entry: entry.number, lambda student: student.pupil_number, _by_number),
    (lambda entry: entry.username, _school_username, lambda _, student: Match(student)),
    (lambda entry: entry.email, lambda student: student.email, _by_weak_identifier),
    (lambda entry: entry.username, lambda student: student.username, _by_weak_identifier),  # the box may have made it
]


def _index(students: Iterable[Student], keys: Callable[[Student], set[str]]) -> dict[str, list[Student]]:
    index = defaultdict(list)
    for student in sorted(students, key=lambda student: student.id):
        for key in keys(student):
            index[key].append(student)
    return index


def _name_keys(student: Student) -> set[str]:
    return set(map(plain_key, (student.name, *student.former_names)))


def _has_given_name(entry: Entry, student: Student) -> bool:
    given = plain_key(entry.name).split()[:1]
    return entry.name == entry.username or any(key.split()[:1] == given for key in _name_keys(student))


def _differs(entry: Entry, student: Student) -> bool:
    pairs = (
        (entry.number, student.pupil_number),
        (entry.email, student.email),
        (entry.username, student.school_username),
    )
    return any(listed and known and name_key(listed) != name_key(known) for listed, known in pairs)


def _is_in(student: Student, classes: set[str]) -> bool:
    return not classes.isdisjoint(map(name_key, student.classes))
