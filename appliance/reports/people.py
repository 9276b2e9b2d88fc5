"""Students as a report names them: truly, or by pseudonyms."""

import base64
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from msgspec.structs import replace

from appliance.classroom.labels import box_labels
from appliance.classroom.names import name_key
from appliance.classroom.records import Attempt, Comment
from appliance.reports.scope import Group
from appliance.store.database import Store

HIDDEN, _A_TEACHER = "[name]", "A teacher"
_WORD = re.compile(r"\w+")
_ONLY_WORDS = re.sub(rb"\W", b" ", bytes(range(256)))
# How a plain keyboard spells the letters that are more than a letter and an accent.
_PLAIN = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "\u0131": "i"})
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")


@dataclass(frozen=True)
class Person:
    id: int
    code: str  # the same in every export of this kind, from any box
    name: str
    username: str
    email: str
    box: str
    groups: Sequence[Group]

    @property
    def classes(self) -> list[str]:
        return [group.label + " (left)" * (self.id in group.left_ids) for group in self.groups]


def find_people(store: Store, groups: Sequence[Group], *, pseudonyms: bool) -> list[Person]:
    """Every student, in the order of the name that is shown."""
    boxes, groups_of, people = box_labels(store), defaultdict(list), []
    for has_left in (False, True):
        for group in groups:
            for student_id in group.left_ids if has_left else group.student_ids:
                groups_of[student_id].append(group)
    for student_id, uid, name, username, email, box in store.rows(
        "SELECT id, uid, name, username, email, box FROM students"
    ):
        # Different random bits of the uid, so that an export with names is no key to one with pseudonyms.
        code = base64.b32encode(bytes.fromhex(uid[-10:] if pseudonyms else uid[:10])).decode()
        code = f"{'P' if pseudonyms else 'S'}-{code}"
        if pseudonyms:
            name, username, email = f"Student {code}", "", ""
        people.append(Person(student_id, code, name, username, email, boxes[box], groups_of[student_id]))
    return sorted(people, key=lambda person: (name_key(person.name), person.code))


class NameRedactor:
    """Takes the names that the roster knows out of what students and teachers wrote."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._own = {row[0]: _spellings(row[1:]) for row in store.rows("SELECT id, name, username FROM students")}
        teachers = store.rows(
            "SELECT name FROM teachers UNION SELECT teacher FROM marks UNION SELECT teacher FROM messages"
        )
        self._teachers = _spellings(row[0] for row in teachers)
        self._classes: dict[int, set[str]] = defaultdict(set)
        for class_id, student_id in store.rows("SELECT class_id, student_id FROM enrolments"):
            self._classes[class_id] |= self._own[student_id]

    def apply(self, student_id: int, attempts: Iterable[Attempt]) -> None:
        """Their own names go however they are typed. Others' go if capitalised, as Will and Rose are also words."""
        classes = self._store.rows("SELECT class_id FROM enrolments WHERE student_id = ?", student_id)
        own = self._own[student_id]
        others = self._teachers.union(*(self._classes[row[0]] for row in classes))
        names = own | others

        def unless_name(match: re.Match[str]) -> str:
            word = match[0].lower()
            return HIDDEN if word in own or (word in others and match[0][0].isupper()) else match[0]

        @cache  # feedback repeats
        def hide(text: str) -> str:
            text = _EMAIL.sub(HIDDEN, text) if "@" in text else text
            return text if names.isdisjoint(_words(text.lower())) else _WORD.sub(unless_name, text)

        for attempt in attempts:
            attempt.text, attempt.feedback = hide(attempt.text), list(map(hide, attempt.feedback))
            attempt.comments = [Comment(one.order, _A_TEACHER, hide(one.text)) for one in attempt.comments]
            attempt.mark = replace(attempt.mark, teacher=attempt.mark.teacher and _A_TEACHER)
            attempt.ruling = attempt.ruling and replace(attempt.ruling, teacher=_A_TEACHER)


def _words(text: str) -> list[str]:
    """The first way is far faster, and serves most texts."""
    return text.encode().translate(_ONLY_WORDS).decode().split() if text.isascii() else _WORD.findall(text)


def _spellings(names: Iterable[str]) -> set[str]:
    """Each word in lower case, with its accents and without. Initials and numbers would hide too much."""
    words = (word for name in names for word in _WORD.findall(f"{name.lower()} {name_key(name).translate(_PLAIN)}"))
    return {word for word in words if len(word) > 1 and not word.isdecimal()}
