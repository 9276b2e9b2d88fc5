"""The library: adding lessons, editing them, and giving them to classes."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding

from appliance.classroom.kind import ESSAY
from appliance.classroom.lessons.library import Lesson
from appliance.classroom.lessons.sections import from_editable, to_editable
from appliance.errors import PrecisError
from tui.dialogs import Form, Pick
from tui.kinds import KINDS, views_of
from tui.look import counted, plain
from tui.page import Keys, flow
from tui.teacher.reading import Reading
from tui.teacher.tabs import Tab
from tui.widgets.fields import text_box, yes_or_no
from tui.widgets.listing import Cells, Column, Listing

_LONGEST_TEXT = 1_500_000  # characters: room for the longest lesson


class LessonsTab(Tab):
    BINDINGS: ClassVar[Keys] = [
        Binding("n", "add", "New"),
        Binding("enter", "read", "Read"),
        Binding("a", "assign", "Assign"),
        Binding("e", "edit", "Edit"),
        Binding("t", "edit_text", "Text"),
        Binding("i", "insights", "Insights"),
        Binding("x", "archive", "Archive or restore"),
    ]
    NEEDS_AN_ITEM: ClassVar[set[str]] = {"read", "assign", "edit", "edit_text", "insights", "archive"}

    def content(self) -> ComposeResult:
        self._assigned: dict[int, dict[int, str]] = {}
        self._listing = Listing[Lesson](
            [Column("Lesson"), Column("Kind", 7), Column("Words", 7), Column("Classes", 22)],
            self._cells,
            empty="There is no lesson yet. Press N to add a text, a whole book or a question.",
            key=lambda lesson: lesson.id,
        )
        yield self._listing

    def fill(self) -> None:
        self._assigned = self.desk.library.assigned()
        self._listing.show(self.desk.library.lessons())

    @flow
    async def action_add(self) -> None:
        choice = await self.ask(Pick("What kind of lesson?", list(KINDS.values())))
        if choice is not None and (added := await views_of(list(KINDS)[choice]).create(self, self.desk)):
            self.fill()
            self._listing.go_to([lesson.id for lesson in self._listing.items].index(added[0]))
            if self.desk.classes.current():
                title = self.desk.library.lesson(added[0]).title
                await self._assign(added, title if len(added) == 1 else counted(len(added), "section"))

    @flow
    async def action_assign(self) -> None:
        if lesson := self._listing.current:
            book = [other.id for other in self._listing.items if other.book == lesson.book and not other.archived]
            choices = [([lesson.id], lesson.title), (book, f"All of {lesson.book}")]
            index = await self.ask(Pick("Assign what?", [name for _, name in choices])) if lesson.book else 0
            if index is not None:
                await self._assign(*choices[index])

    async def _assign(self, lesson_ids: Sequence[int], what: str) -> None:
        groups = self.desk.classes.current()
        if not groups:
            raise PrecisError("There is no class to assign it to. Press 4, and add students first.")
        had = {group.id: all(group.id in self._assigned[each] for each in lesson_ids) for group in groups}
        fields = {group.id: yes_or_no(group.name, had[group.id]) for group in groups}

        def apply() -> None:
            give = {class_id for class_id, field in fields.items() if field.is_yes}
            self.desk.library.assign(lesson_ids, give, [class_id for class_id in had if had[class_id]])

        await self.ask(Form("Assign to classes", list(fields.values()), apply, intro=f"{what}: which classes get it?"))

    @flow
    async def action_read(self) -> None:
        if lesson := self._listing.current:
            await self.ask(Reading(self.desk.library.version(lesson.version_id).document))

    @flow
    async def action_edit(self) -> None:
        if lesson := self._listing.current:
            await self.ask(views_of(lesson.kind).settings(self.desk, lesson))

    @flow
    async def action_edit_text(self) -> None:
        if lesson := self._listing.current:
            shown = to_editable(self.desk.library.version(lesson.version_id).document)
            text = text_box("", shown, _LONGEST_TEXT).add_class("tall")

            def apply() -> None:
                self.desk.library.edit(lesson.id, document=from_editable(lesson.title, text.value))

            intro = "Start a heading with #. Earlier feedback keeps the text as it was."
            if lesson.kind == ESSAY:
                intro = f"The question stands above the first heading, and any lesson below. {intro}"
            await self.ask(Form(lesson.title, [text], apply, intro=intro, large=True))

    @flow
    async def action_insights(self) -> None:
        if lesson := self._listing.current:
            classes = self._assigned[lesson.id]
            if not classes:
                raise PrecisError("No class has this lesson yet. Press A to assign it.")
            index = await self.ask(Pick("Which class?", list(classes.values()))) if len(classes) > 1 else 0
            if index is not None:
                await self.ask(views_of(lesson.kind).insights(self.desk, lesson, list(classes)[index]))

    @flow
    async def action_archive(self) -> None:
        if lesson := self._listing.current:
            self.desk.library.set_archived(lesson.id, not lesson.archived)

    def _cells(self, lesson: Lesson) -> Cells:
        classes = ", ".join(self._assigned[lesson.id].values()) or plain("not assigned", "$care")
        title = plain(lesson.title) + plain(f"  {lesson.book}", "$quiet")
        where = plain("archived", "$quiet") if lesson.archived else classes
        return title, lesson.kind, f"{lesson.word_count:>6,}", where
