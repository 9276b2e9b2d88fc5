"""Adding a text or a book, with a preview of the lessons that it will become."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from appliance.classroom.lessons.book import Book, cut_book, ways_to_cut
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.kinds.summary.settings import add_book
from appliance.readers.documents.reading import DOCUMENT_SUFFIXES, read_document
from appliance.text.document import Document
from tui.files.picker import FilePicker
from tui.look import counted, plain
from tui.page import Keys, Page, flow
from tui.teacher.reading import Reading
from tui.widgets.listing import Cells, Column, Listing


async def add_from_file(page: Page, desk: TeacherDesk) -> list[int]:
    if path := await page.ask(FilePicker("Add a lesson", DOCUMENT_SUFFIXES)):
        document = await page.wait_for(f"Reading {path.name}", read_document, path)
        book, levels = await page.wait_for("Cutting", lambda: (cut_book(document), ways_to_cut(document)))
        if chosen := await page.ask(BookPreview(document, book, levels)):
            return await page.wait_for("Adding", add_book, desk.library, chosen)
    return []


class BookPreview(Page):
    """Answers with the book, ticked as the teacher wants it."""

    BINDINGS: ClassVar[Keys] = [
        Binding("enter", "add", "Add"),
        Binding("space", "toggle_section", "Keep or skip"),
        Binding("left", "cut(-1)", "Fewer"),
        Binding("right", "cut(1)", "More"),
        Binding("r", "read", "Read"),
        Binding("escape", "back", "Cancel"),
    ]

    def __init__(self, document: Document, book: Book, levels: list[int | None]) -> None:
        super().__init__()
        self._document, self._book = document, book
        self._levels, self._way = levels, levels.index(None)
        self.place = f"Add {book.title}"
        self._listing = Listing[int](
            [Column("", 3), Column("Section"), Column("Words", 7), Column("Begins, or why left out")], self._cells
        )

    def body(self) -> ComposeResult:
        yield Static(id="count", classes="note")
        yield self._listing

    def reload(self) -> None:
        self._listing.show(range(len(self._book.sections)))
        level = self._levels[self._way]
        how = f"Cut at headings of level {level}" if level else "Cut at its chapters"
        how = f"{how}; each opens the next" if len(self._book.chapters) > 1 else "Not cut"
        self.write("#count", f"{how}. Add makes {counted(len(self._book.lessons), 'lesson')}.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "cut":
            return self._way != (0 if parameters == (-1,) else len(self._levels) - 1)
        return action != "toggle_section" or len(self._book.sections) > 1

    @flow
    async def action_cut(self, by: int) -> None:
        self._book = await self.wait_for("Cutting", cut_book, self._document, self._levels[self._way + by])
        self._way += by
        self.reload()

    def action_toggle_section(self) -> None:
        place = self._listing.cursor
        self._book = self._book.ticked({place: not self._book.sections[place].is_ticked})
        self.reload()

    @flow
    async def action_read(self) -> None:
        await self.ask(Reading(self._book.sections[self._listing.cursor].document))

    def action_add(self) -> None:
        if self.is_active:
            self.dismiss(self._book)

    def _cells(self, index: int) -> Cells:
        section = self._book.sections[index]
        note = plain(section.reason, "$care") if section.reason else "".join(section.document.paragraphs[:1])[:200]
        return "[x]" if section.is_ticked else "[ ]", section.document.name, f"{section.words:>6,}", note
