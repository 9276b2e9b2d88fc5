"""What a teacher does seldom: the box, the classes, the new year, and teachers' accounts."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding

from appliance.classroom.people.classes import next_year
from appliance.errors import PrecisError
from tui.dialogs import Confirm, Form, Pick
from tui.look import plain
from tui.page import Keys, flow
from tui.passwords import RecoveryCode, password_form
from tui.teacher.doctor import Doctor
from tui.teacher.grid import class_label
from tui.teacher.sample import offer_sample_class
from tui.teacher.tabs import Tab
from tui.teacher.writing_settings import bands_form, describe_bands, describe_proofreading, proofreading_form
from tui.widgets.fields import line, yes_or_no
from tui.widgets.listing import Column, Listing


class Setting(NamedTuple):
    title: str
    detail: str
    open: Callable[[], None]


class MenuTab(Tab):
    """Subclasses `fill` it with things to open."""

    BINDINGS: ClassVar[Keys] = [Binding("enter", "open", "Open")]
    NOUN = "Setting"

    def content(self) -> ComposeResult:
        self._listing = Listing[Setting](
            [Column(self.NOUN, 24), Column("")],
            lambda setting: (setting.title, plain(setting.detail, "$quiet")),
            key=lambda setting: setting.title,
            one_click=True,
        )
        yield self._listing

    def action_open(self) -> None:
        if setting := self._listing.current:
            setting.open()


class SettingsTab(MenuTab):
    def fill(self) -> None:
        box = self.desk.box
        has_display = not self.seat.is_console
        teachers = ", ".join(teacher.name for teacher in self.desk.staff.teachers())
        self._listing.show(
            [
                Setting("This box", f"{box.name}; idle seats sign out after {box.idle_minutes} min", self._box),
                Setting("Classes", "Rename or archive one", self._class),
                Setting("Grades", describe_bands(self.desk), self._grades),
                Setting("Proofreading", describe_proofreading(self.desk), self._proofreading),
                Setting("New school year", "Move each class up, and archive leavers", self._new_year),
                Setting("Your password", "Also makes a new recovery code", self._own_password),
                Setting("Add a teacher", "Every teacher sees every class", self._add_teacher),
                Setting("Teachers", teachers, self._other_teacher),
                Setting("Check the box", "Its health, and the lab's address", self._check),
                Setting("The date is right", "Clears a warning about the clock", self._accept_clock),
                Setting("Sample class", "Made-up students and lessons, to try things on", self._sample),
                *[Setting("Display", "Colours and text size", self.seat.action_choose_display)] * has_display,
                *[Setting("Close Précis", "Ends this seat (Ctrl+Q)", self.seat.action_leave)] * (not self.seat.browser),
            ]
        )

    @flow
    async def _sample(self) -> None:
        await offer_sample_class(self, self.desk)

    @flow
    async def _box(self) -> None:
        box = self.desk.box
        name, idle = line("Name", box.name), line("Sign out after", box.idle_minutes, "minutes without a key.")
        seen = box.name, box.idle_minutes
        await self.ask(Form("This box", [name, idle], lambda: box.configure(name.value, idle.whole_number, seen)))

    @flow
    async def _class(self) -> None:
        if not (groups := self.desk.classes.all()):
            raise PrecisError("There is no class yet. Press 4, and add students to one.")
        if (index := await self.ask(Pick("Which class?", list(map(class_label, groups))))) is not None:
            group = groups[index]
            name = line("Name", group.name)
            past = yes_or_no("Archived", group.archived, "Its lessons leave its students' lists.")

            def apply() -> None:
                self.desk.classes.edit(group.id, name.value, archived=past.is_yes, seen=group)

            await self.ask(Form("Edit the class", [name, past], apply))

    @flow
    async def _grades(self) -> None:
        await self.ask(bands_form(self.desk))

    @flow
    async def _proofreading(self) -> None:
        await self.ask(proofreading_form(self.desk))

    @flow
    async def _new_year(self) -> None:
        fields = {group.id: line(f"{group.label} →", next_year(group.name)) for group in self.desk.classes.current()}
        if not fields:
            raise PrecisError("There is no class to move up. Press 4, and add students to one.")
        intro = "Name each class's next class. Leave it empty for those who leave."
        if await self.ask(Form("New school year", list(fields.values()), lambda: True, intro=intro, verb="Next")):
            question = (
                "This year's classes become past classes, with their work. The new ones start with no lessons. "
                "Students left with no class are archived. PINs stay the same."
            )
            if await self.ask(Confirm("Start the new year?", question, "Start it", careful=True)):
                self.desk.classes.roll_over({class_id: field.value for class_id, field in fields.items()})
                self.desk.class_id = 0
                self.seat.tell("The new year has begun. Press 3 to assign lessons.")

    @flow
    async def _own_password(self) -> None:
        old = line("Present password", secret=True)
        await self._show_code(
            password_form("Your password", [old], lambda new: self.desk.change_password(old.value, new))
        )

    @flow
    async def _add_teacher(self) -> None:
        name = line("Their name")
        await self._show_code(password_form("Add a teacher", [name], lambda new: self.desk.staff.add(name.value, new)))

    @flow
    async def _other_teacher(self) -> None:
        staff = self.desk.staff
        if not (others := [teacher for teacher in staff.teachers() if teacher.id != self.desk.teacher.id]):
            raise PrecisError("You are the only teacher. Choose “Add a teacher” to add one.")
        if (index := await self.ask(Pick("Which teacher?", [teacher.name for teacher in others]))) is None:
            return
        other = others[index]
        choice = await self.ask(Pick(other.name, ["Set a new password", "Remove this teacher"]))
        if choice == 0:
            await self._show_code(password_form(other.name, [], lambda new: staff.set_password(other.id, new)))
        elif choice and await self.ask(
            Confirm("Remove?", f"The marks that {other.name} gave will stay.", "Remove", careful=True)
        ):
            staff.remove(other.id)

    @flow
    async def _check(self) -> None:
        await self.ask(Doctor())

    @flow
    async def _accept_clock(self) -> None:
        self.desk.box.accept_clock()
        self.seat.tell("The box will take its present date as right.")

    async def _show_code(self, form: Form[str]) -> None:
        if code := await self.ask(form):
            await self.ask(RecoveryCode(code))
