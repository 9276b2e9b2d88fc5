"""Adding a text or a book, with a preview of the lessons that it will become."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from appliance.classroom.lessons.sections import length_of, suggested_level, ways_to_split
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.kinds.summary.settings import add_summaries
from appliance.readers.documents.reading import DOCUMENT_SUFFIXES, read_document
from appliance.text.document import Document
from tui.look import counted
from tui.page import Keys, Page, flow
from tui.teacher.files import FilePicker
from tui.teacher.reading import Reading
from tui.widgets.listing import Cells, Column, Listing


async def add_from_file(page: Page, desk: TeacherDesk) -> list[int]:
    if path := await page.ask(FilePicker("Add a lesson", DOCUMENT_SUFFIXES)):
        ways = await page.wait_for(f"Reading {path.name}", lambda: ways_to_split(read_document(path)))
        if sections := await page.ask(BookPreview(ways)):
            return await page.wait_for("Adding", add_summaries, desk.library, sections, ways[0][0].name)
    return []


class BookPreview(Page):
    """Answers with the sections to add."""

    BINDINGS: ClassVar[Keys] = [
        Binding("enter", "add", "Add"),
        Binding("space", "toggle_section", "Keep or skip"),
        Binding("left", "split(-1)", "Fewer or more sections", key_display="←→"),
        Binding("right", "split(1)", show=False),
        Binding("r", "read", "Read"),
        Binding("escape", "back", "Cancel"),
    ]

    def __init__(self, ways: dict[int, list[Document]]) -> None:
        super().__init__()
        self._ways, self._level = ways, suggested_level(ways)
        self._skipped: set[int] = set()
        self._lengths: dict[tuple[int, int], int] = {}
        self.place = f"Add {ways[0][0].name}"
        self._listing = Listing[int](
            [Column("", 3), Column("Section"), Column("Words", 7), Column("Begins")], self._cells
        )

    def body(self) -> ComposeResult:
        yield Static(id="count", classes="note")
        yield self._listing

    def reload(self) -> None:
        self._listing.show(range(len(self._ways[self._level])))
        kept = counted(len(self._kept()), "lesson")
        how = f"Split at headings of level {self._level}; each opens the next" if self._level else "Not split"
        self.write("#count", f"{how}. Enter adds {kept}.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("split", "toggle_section") or len(self._ways) > 1

    def action_split(self, by: int) -> None:
        levels = list(self._ways)
        level = levels[max(0, min(levels.index(self._level) + by, len(levels) - 1))]
        if level != self._level:
            self._level, self._skipped = level, set()
            self.reload()

    def action_toggle_section(self) -> None:
        self._skipped ^= {self._listing.cursor}
        self.reload()

    @flow
    async def action_read(self) -> None:
        await self.ask(Reading(self._ways[self._level][self._listing.cursor]))

    def action_add(self) -> None:
        if self.is_active:
            self.dismiss(self._kept())

    def _kept(self) -> list[Document]:
        return [section for index, section in enumerate(self._ways[self._level]) if index not in self._skipped]

    def _cells(self, index: int) -> Cells:
        section, key = self._ways[self._level][index], (self._level, index)
        if key not in self._lengths:
            self._lengths[key] = length_of(section)
        tick = "[ ]" if index in self._skipped else "[x]"
        return tick, section.name, f"{self._lengths[key]:>6,}", "".join(section.paragraphs[:1])[:200]
