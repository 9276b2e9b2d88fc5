"""All that a signed-in teacher can see and do. Every teacher of a box sees all of its classes."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from appliance.classroom.box import Box
from appliance.classroom.lessons.library import Library
from appliance.classroom.people.classes import Classes
from appliance.classroom.people.displays import Display, read_display, write_display
from appliance.classroom.people.roster import Roster
from appliance.classroom.people.staff import Staff, Teacher
from appliance.classroom.people.unfinished import Unfinished
from appliance.classroom.review import Review
from appliance.errors import PrecisError
from appliance.store.database import Store

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class TeacherDesk:
    def __init__(self, store: Store, teacher: Teacher, secret_hash: str | None = None) -> None:
        self._store = store
        self._signed_out = False
        self._secret_hashes = {secret_hash or Staff(store).secret_hash(teacher.id)}  # that this desk has seen typed
        self.teacher = teacher
        self.name = teacher.name
        self.account = f"teacher {teacher.id}"
        self.unfinished = Unfinished(store, teacher_id=teacher.id)
        self.class_id = 0  # the class that they last looked at

    def close(self) -> None:
        self._signed_out = True

    @property
    def is_open(self) -> bool:
        return not self._signed_out and Staff(self._store).secret_hash(self.teacher.id) in self._secret_hashes

    def change_password(self, old: str, new: str) -> str:
        """Returns the new recovery code. This desk stays open, and the teacher's others close."""
        staff = self.staff
        with self._store.transaction():
            code = staff.change_password(self.teacher.id, old, new)
            self._secret_hashes.add(staff.secret_hash(self.teacher.id))
        return code

    @property
    def store(self) -> Store:
        if not self.is_open:
            raise PrecisError("You have been signed out. Sign in again.")
        return self._store

    def use(
        self, job: Callable[Concatenate[Store, Arguments], Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        """Do a job that needs the whole store, such as an export. Screens never hold the store themselves."""
        return job(self.store, *args, **kwargs)

    @property
    def display(self) -> Display:
        return read_display(self._store, "teacher_id", self.teacher.id)

    @display.setter
    def display(self, display: Display) -> None:
        write_display(self._store, "teacher_id", self.teacher.id, display)

    @property
    def box(self) -> Box:
        return Box(self.store)

    @property
    def staff(self) -> Staff:
        return Staff(self.store)

    @property
    def classes(self) -> Classes:
        return Classes(self.store)

    @property
    def roster(self) -> Roster:
        return Roster(self.store)

    @property
    def library(self) -> Library:
        return Library(self.store)

    @property
    def review(self) -> Review:
        return Review(self.store, self.name)
