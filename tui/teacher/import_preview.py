"""What a class list will change, before anything is written."""

from dataclasses import replace
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from appliance.classroom.people.roster_file import ClassList, Entry
from appliance.classroom.people.roster_import import Change, plan_import
from appliance.classroom.teacher_desk import TeacherDesk
from tui.dialogs import Form
from tui.look import plain
from tui.page import Keys, Page, flow
from tui.widgets.fields import line
from tui.widgets.listing import Cells, Column, Listing


class ImportPreview(Page):
    """Answers with the plan, if the teacher accepts it."""

    BINDINGS: ClassVar[Keys] = [
        Binding("enter", "accept", "Import"),
        Binding("space", "tick", "Keep or skip"),
        Binding("a", "answer", "Other answer"),
        Binding("c", "name_class", "Set class"),
        Binding("escape", "back", "Cancel"),
    ]

    def __init__(self, desk: TeacherDesk, source: ClassList) -> None:
        super().__init__()
        self._desk, self._plan = desk, desk.use(plan_import, source)
        self.place = f"Preview of {source.path.name}"
        self._changes = {change.entry.line: change for change in self._plan.changes}
        self._entries = sorted(self._plan.source.entries, key=lambda entry: _rank(self._changes.get(entry.line)))
        self._listing = Listing[Entry](
            [Column("", 3), Column("Name"), Column("Username", 11), Column("Classes", 9), Column("Change")], self._cells
        )

    def body(self) -> ComposeResult:
        yield Static(id="summary", classes="note")
        yield Static(id="warnings", classes="warning")
        yield self._listing
        yield Static(id="detail", classes="note")

    def reload(self) -> None:
        plan = self._plan
        self._changes = {change.entry.line: change for change in plan.changes}
        self.write("#summary", f"{plan.summary} Nothing is written yet.")
        questions = sum(bool(change.question) for change in plan.changes)
        classless = sum(not change.classes for change in plan.changes)
        warnings = (
            plan.source.encoding_note,
            plan.source.staff_note and f"{plan.source.staff_note} Move to each, and press Keep or skip.",
            questions and f"May be here already: {questions}. Check each answer marked ?, or press Other answer.",
            classless and f"In no class, and so with no lessons: {classless}. Press Set class.",
        )
        self.write("#warnings", "\n".join(warning for warning in warnings if warning))
        self._listing.show(self._entries)
        self.on_listing_moved()

    def on_listing_moved(self) -> None:
        self.write("#detail", self._current.description if self._current and self._current.question else "")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "answer" or bool(self._current and self._current.question)

    def action_tick(self) -> None:
        ticks = {**self._plan.choices.ticks, self._entries[self._listing.cursor].line: self._current is None}
        self._choose(ticks=ticks)

    def action_answer(self) -> None:
        if change := self._current:
            ids = [*(student.id for student in change.match.candidates), None]
            now = -1 if change.match.is_open else ids.index(change.known.id if change.known else None)
            self._choose(answers={**self._plan.choices.answers, change.entry.line: ids[(now + 1) % len(ids)]})

    @flow
    async def action_name_class(self) -> None:
        name, plan = line("Class", self._plan.choices.class_name), self._plan
        form = Form(
            "Put them all in a class",
            [name],
            lambda: self._desk.use(plan_import, plan.source, replace(plan.choices, class_name=name.value)),
        )
        self._plan = await self.ask(form) or self._plan

    @flow
    async def action_accept(self) -> None:
        self._plan.check()
        if self.is_active:
            self.dismiss(self._plan)

    @property
    def _current(self) -> Change | None:
        return self._changes.get(self._entries[self._listing.cursor].line)

    def _choose(self, **changed: Any) -> None:
        self._plan = self._desk.use(plan_import, self._plan.source, replace(self._plan.choices, **changed))
        self.reload()

    def _cells(self, entry: Entry) -> Cells:
        if (change := self._changes.get(entry.line)) is None:
            return "[ ]", entry.name, "", "", plain(entry.left_out or "skipped", "$care")
        answer = "? which one" if change.match.is_open else "? same child" if change.known else "? another child"
        note = plain(answer, "$care") if change.question else change.description
        return "[x]", change.name, change.username, ", ".join(change.classes), note


def _rank(change: Change | None) -> int:
    """What deserves the closest look comes first."""
    if change is None or not change.effects:
        return 3 if change is None else 0 if change.match.is_open else 4
    return 0 if change.question else 1 if change.known else 2
