"""The library: adding lessons, editing them, and giving them to classes."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding

from appliance.classroom.kind import all_kinds, kind_named
from appliance.classroom.lessons.sections import edited, to_editable
from appliance.classroom.people.unfinished import Place
from appliance.classroom.records import Lesson
from appliance.errors import PrecisError
from tui.dialogs import Form, Pick
from tui.kinds import views_of
from tui.look import counted, plain
from tui.page import Keys, flow
from tui.teacher.reading import Reading
from tui.teacher.tabs import Tab
from tui.widgets.fields import Choice, Field, text_box
from tui.widgets.listing import Cells, Column, Listing

_NO, _YES, _SOME = "No", "Yes", "Some sections"
_LONGEST_TEXT = 1_500_000  # characters: room for the longest lesson


class LessonsTab(Tab):
    BINDINGS: ClassVar[Keys] = [
        Binding("n", "add", "New"),
        Binding("enter", "read", "Read"),
        Binding("a", "assign", "Assign"),
        Binding("e", "edit", "Edit"),
        Binding("t", "edit_text", "Text"),
        Binding("m", "ideas", "Main ideas"),
        Binding("i", "insights", "Insights"),
        Binding("q", "add_checks", "Quick check"),
        Binding("minus", "move(-1)", "Earlier", key_display="-"),
        Binding("plus,equals_sign", "move(1)", "Later", key_display="+"),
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

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "add_checks":
            lesson = self._listing.current
            return bool(lesson and kind_named(lesson.kind).is_reading and not lesson.archived and _check_makers())
        if action == "ideas":
            return bool((lesson := self._listing.current) and not lesson.archived and views_of(lesson.kind).ideas)
        if action == "move":
            return bool((lesson := self._listing.current) and lesson.book and not lesson.archived)
        return super().check_action(action, parameters)

    def on_listing_moved(self) -> None:
        self.refresh_bindings()

    @flow
    async def action_move(self, by: int) -> None:
        if lesson := self._listing.current:
            self.desk.library.move(lesson.id, by)

    @flow
    async def action_add(self) -> None:
        choice = await self.ask(Pick("What kind of lesson?", [kind.title for kind in all_kinds()]))
        if choice is not None and (added := await views_of(all_kinds()[choice].name).create(self, self.desk)):
            self.fill()
            self._listing.go_to([lesson.id for lesson in self._listing.items].index(added[0]))
            if self.desk.classes.current():
                title = self.desk.library.lesson(added[0]).title
                await self._assign(added, title if len(added) == 1 else counted(len(added), "section"), is_new=True)

    @flow
    async def action_add_checks(self) -> None:
        if (lesson := self._listing.current) and (add := views_of(_check_makers()[0]).add_checks):
            await add(self, self.desk, lesson)

    @flow
    async def action_assign(self) -> None:
        if lesson := self._listing.current:
            book = [other.id for other in self._book_of(lesson)]
            choices = [([lesson.id], lesson.title), (book, f"All of {lesson.book}")]
            index = await self.ask(Pick("Assign what?", [name for _, name in choices])) if lesson.book else 0
            if index is not None:
                await self._assign(*choices[index])

    async def _assign(self, lesson_ids: Sequence[int], what: str, *, is_new: bool = False) -> None:
        groups = self.desk.classes.current()
        if not groups:
            raise PrecisError("There is no class to assign it to. Press 4, and add students first.")
        shown, fields = {}, {}
        for group in groups:
            has = [group.id in self._assigned[each] for each in lesson_ids]
            shown[group.id] = now = _YES if all(has) else _SOME if any(has) else _NO
            options = list(dict.fromkeys((_NO, _YES, now)))
            offered = _YES if is_new and len(groups) == 1 else now
            fields[group.id] = Field(group.label, Choice(options, options.index(offered)))

        def apply() -> None:
            changed = {class_id: field.value for class_id, field in fields.items() if field.value != shown[class_id]}
            self.desk.library.assign(lesson_ids, [key for key, value in changed.items() if value == _YES], changed)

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
    async def action_ideas(self) -> None:
        if (lesson := self._listing.current) and (ideas := views_of(lesson.kind).ideas):
            await self.ask(ideas(self.desk, lesson))

    @flow
    async def action_edit_text(self) -> None:
        if lesson := self._listing.current:
            shown = self.desk.library.version(lesson.version_id).document
            text = text_box("", to_editable(shown), _LONGEST_TEXT).add_class("tall")

            def apply() -> None:
                from appliance.classroom.lessons.book import check_english  # which a student's seat does without

                document = edited(shown, text.value)
                if kind_named(lesson.kind).is_reading:
                    check_english(document)
                self.desk.library.edit(lesson.id, document=document, seen=lesson)

            intro = "Start a heading with #. Earlier feedback keeps the text as it was."
            intro = f"{kind_named(lesson.kind).text_advice} {intro}".strip()
            kept = Place(f"text {lesson.id}", f"editing the text of {lesson.title}")
            await self.ask(Form(lesson.title, [text], apply, intro=intro, large=True, kept=kept))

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

    def _book_of(self, lesson: Lesson) -> list[Lesson]:
        book = lesson.box, lesson.book
        return [other for other in self._listing.items if (other.box, other.book) == book and not other.archived]

    def _cells(self, lesson: Lesson) -> Cells:
        classes = ", ".join(self._assigned[lesson.id].values()) or plain("not assigned", "$care")
        title = plain(lesson.label) + plain(f"  {lesson.book}", "$quiet")
        where = plain("archived", "$quiet") if lesson.archived else classes
        return title, lesson.kind, f"{lesson.word_count:>6,}", where


def _check_makers() -> list[str]:
    return [kind.name for kind in all_kinds() if kind.makes_checks]
