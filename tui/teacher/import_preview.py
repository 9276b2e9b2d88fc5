"""What a class list will change, before anything is written."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from appliance.classroom.people.roster_file import ClassList
from appliance.classroom.people.roster_import import Change, plan_import
from appliance.classroom.teacher_desk import TeacherDesk
from tui.dialogs import Form
from tui.page import Keys, Page, flow
from tui.widgets.fields import line
from tui.widgets.listing import Column, Listing


class ImportPreview(Page):
    """Answers with the plan, if the teacher accepts it."""

    BINDINGS: ClassVar[Keys] = [
        Binding("enter", "accept", "Import"),
        Binding("c", "name_class", "Put all in a class"),
        Binding("escape", "back", "Cancel"),
    ]

    def __init__(self, desk: TeacherDesk, source: ClassList) -> None:
        super().__init__()
        self._desk, self._plan = desk, plan_import(desk.store, source)
        self.place = f"Preview of {source.path.name}"
        self._listing = Listing[Change](
            [Column("Name"), Column("Username", 13), Column("Classes", 14), Column("Change")],
            lambda change: (change.name, change.username, ", ".join(change.classes), change.description),
        )

    def body(self) -> ComposeResult:
        yield Static(id="summary", classes="note")
        yield Static(id="classless", classes="warning")
        yield self._listing

    def reload(self) -> None:
        changes = self._plan.changes
        self.write("#summary", f"{self._plan.summary} Nothing is written yet.")
        classless = sum(not change.classes for change in changes)
        self.write("#classless", f"In no class, and so with no lessons: {classless}. Press C." if classless else "")
        # Changes to students who are already here deserve the closest look.
        self._listing.show(sorted(changes, key=lambda change: {"new": 1, "no change": 2}.get(change.description, 0)))

    @flow
    async def action_name_class(self) -> None:
        name, source = line("Class", self._plan.class_name), self._plan.source
        form = Form("Put them all in a class", [name], lambda: plan_import(self._desk.store, source, name.value))
        self._plan = await self.ask(form) or self._plan

    def action_accept(self) -> None:
        if self.is_active:
            self.dismiss(self._plan)
