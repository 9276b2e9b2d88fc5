"""The roster: adding, importing, moving, archiving and erasing students, and their PINs."""

from collections.abc import Iterable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding

from appliance.classroom.names import name_key, split_names
from appliance.classroom.people.roster import Student
from appliance.classroom.people.roster_file import read_class_list
from appliance.classroom.people.roster_import import apply_import
from appliance.errors import PrecisError
from appliance.readers.tables.reading import NAME_LIST_SUFFIXES
from tui.dialogs import Confirm, Form, Pick
from tui.files.picker import FilePicker
from tui.look import counted, plain
from tui.page import Keys, flow
from tui.teacher.import_preview import ImportPreview
from tui.teacher.slips import Slips
from tui.teacher.tabs import Tab
from tui.widgets.fields import line, yes_or_no
from tui.widgets.listing import Cells, Column, Listing

_CLASSES_HINT = "With commas. A new name makes a class."


class StudentsTab(Tab):
    BINDINGS: ClassVar[Keys] = [
        Binding("i", "import", "Import a list"),
        Binding("n", "add", "New"),
        Binding("enter", "edit", "Edit or move"),
        Binding("p", "pins", "PINs"),
        Binding("slash", "find", "Find"),
        Binding("x", "archive", "Archive or restore"),
        Binding("delete", "erase", "Erase"),
    ]
    NEEDS_AN_ITEM: ClassVar[set[str]] = {"edit", "pins", "archive", "erase"}

    def content(self) -> ComposeResult:
        self._search = ""
        self._listing = Listing[Student](
            [Column("Name"), Column("Username", 14), Column("Classes"), Column("", 10)],
            _cells,
            key=lambda student: student.id,
        )
        yield self._listing

    def fill(self) -> None:
        students = self.desk.roster.students()
        self._listing.empty = "There are no students yet. Press I to import a class list, or N to add one by hand."
        if key := name_key(self._search):
            students = [s for s in students if key in name_key(" ".join((s.name, s.username, *s.class_labels)))]
            self._listing.empty = "Nobody matches. Press / and clear the search."
        self._listing.border_title = plain(counted(len(students), "student") + (key and f" matching {self._search}"))
        self._listing.show(students)

    @flow
    async def action_find(self) -> None:
        search = line("Name or class", self._search, "Empty shows everyone.")
        if await self.ask(Form("Find", [search], lambda: True, verb="Find")):
            self._search = search.value

    @flow
    async def action_import(self) -> None:
        if path := await self.ask(FilePicker("Import a class list", NAME_LIST_SUFFIXES)):
            source = await self.wait_for(f"Reading {path.name}", read_class_list, path)
            if plan := await self.ask(ImportPreview(self.desk, source)):
                if added := await self.wait_for("Importing", self.desk.use, apply_import, plan):
                    await self._issue_pins(added)
                self.seat.tell(f"Imported: {plan.summary}")

    @flow
    async def action_add(self) -> None:
        nearby = self._listing.current.classes if self._listing.current else ()
        name, classes = line("Name"), line("Classes", ", ".join(nearby), _CLASSES_HINT)
        username = line("Username", "", "Empty makes one from the name.")

        def apply() -> int:
            return self.desk.roster.add(name.value, split_names(classes.value), username.value)

        if student_id := await self.ask(Form("New student", [name, classes, username], apply)):
            await self._issue_pins([student_id])

    @flow
    async def action_edit(self) -> None:
        if student := self._listing.current:
            name, classes = line("Name", student.name), line("Classes", ", ".join(student.classes), _CLASSES_HINT)
            is_apart = student.school_username and not student.username.startswith(student.school_username)
            moodle = f"Moodle's file keeps {student.school_username}." if is_apart else "Exports for Moodle follow it."
            username = line("Username", student.username, moodle)
            paste = yes_or_no("May paste", student.may_paste, "For a student who dictates, for example.")

            def apply() -> None:
                wanted = split_names(classes.value)
                self.desk.roster.edit(
                    student.id, name.value, wanted, username.value, may_paste=paste.is_yes, seen=student
                )

            await self.ask(Form("Edit the student", [name, classes, username, paste], apply))

    @flow
    async def action_pins(self) -> None:
        if student := self._listing.current:
            everyone = [other for other in self.desk.roster.students() if not other.archived]
            choices = {f"Only {student.name}": [student]}
            if without := [other for other in everyone if not other.has_pin]:
                choices[f"Everyone without a PIN ({len(without)})"] = without
            for label in student.class_labels:
                choices[f"All of {label}"] = [other for other in everyone if label in other.class_labels]
            if (index := await self.ask(Pick("New PINs for whom?", list(choices)))) is None:
                return
            chosen = list(choices.values())[index]
            replaced = sum(other.has_pin for other in chosen)
            whose = f"{chosen[0].name}'s PIN" if len(chosen) == 1 else f"The PINs of {counted(replaced, 'student')}"
            warning = f"{whose} will stop working, and they will be signed out. Their work is kept."
            if not replaced or await self.ask(Confirm("Replace the PIN?", warning, "Replace", careful=True)):
                await self._issue_pins(other.id for other in chosen)

    @flow
    async def action_archive(self) -> None:
        if student := self._listing.current:
            self.desk.roster.set_archived(student.id, not student.archived)

    @flow
    async def action_erase(self) -> None:
        if student := self._listing.current:
            typed = line("Their username", "", f"Type {student.username} to confirm.")

            def apply() -> bool:
                if name_key(typed.value) != name_key(student.username):
                    raise PrecisError("That is not their username. Nothing was erased.")
                self.desk.roster.erase(student.id)
                return True

            intro = (
                f"This erases {student.name} and all of their work, for good, from the box and the backups on it. "
                "Delete any copies on sticks yourself. Archiving would keep the work."
            )
            if await self.ask(Form("Erase the student", [typed], apply, intro=intro, verb="Erase")):
                from appliance.transfer.local_backups import LocalBackups
                from tui.teacher.damaged import offer_to_delete_damaged_stores

                scrub = LocalBackups(self.seat.home).scrub
                await self.wait_for("Erasing them from the box's backups", self.desk.use, scrub)
                await offer_to_delete_damaged_stores(self)

    async def _issue_pins(self, student_ids: Iterable[int]) -> None:
        await self.ask(Slips(await self.wait_for("Making PINs", self.desk.roster.issue_pins, student_ids)))


def _cells(student: Student) -> Cells:
    notes = {"archived": student.archived, "no PIN": not student.has_pin, "may paste": student.may_paste}
    note = next((note for note, applies in notes.items() if applies), "")
    classes = ", ".join(student.class_labels) or plain("no class", "$care")
    return student.name, student.username, classes, plain(note, "$care")
