"""Students as a report names them: truly, or by pseudonyms."""

import base64
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from appliance.classroom.labels import box_labels
from appliance.classroom.names import name_key
from appliance.reports.scope import Group
from appliance.store.database import Store


@dataclass(frozen=True)
class Person:
    id: int
    code: str  # the same in every export of this kind, from any box
    name: str
    username: str
    school_username: str  # empty if the box made the username up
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
    for student_id, uid, name, username, school_username, email, box in store.rows(
        "SELECT id, uid, name, username, school_username, email, box FROM students"
    ):
        # Different random bits of the uid, so that an export with names is no key to one with pseudonyms.
        code = base64.b32encode(bytes.fromhex(uid[-10:] if pseudonyms else uid[:10])).decode()
        code = f"{'P' if pseudonyms else 'S'}-{code}"
        if pseudonyms:
            name, username, school_username, email = f"Student {code}", "", "", ""
        people.append(
            Person(student_id, code, name, username, school_username, email, boxes[box], groups_of[student_id])
        )
    return sorted(people, key=lambda person: (name_key(person.name), person.code))
