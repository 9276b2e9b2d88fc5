"""The table of writer by subject, for the classroom's summaries and imported ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from appliance.classroom.teacher_desk import TeacherDesk
from appliance.compare.samples import Sample, read_samples, with_baselines
from appliance.compare.table import HEADINGS, LEGEND, Standing, tabulate
from appliance.readers.tables.reading import TABLE_SUFFIXES
from appliance.reports.comparison import BY_CLASS, BY_DRAFT, class_samples, lesson_sources
from appliance.reports.scope import Selection
from appliance.reports.tables import save_comparison
from tui.files.picker import FilePicker
from tui.files.saved import tell_saved
from tui.look import plain
from tui.page import BACK, Keys, Page, flow
from tui.widgets.listing import Cells, Column, Listing

_WIDTHS = (4, 5, 5, 5, 7, 7)
_EMPTY = (
    "No summary has been scored yet. Press I to import a table with the columns source, summary, writer and subject. "
    "A source is a lesson's title, or a whole text."
)


@dataclass(frozen=True)
class _View:
    by: str = BY_CLASS
    imported: Sequence[Sample] = ()
    baselines: bool = False


class Comparison(Page):
    BINDINGS: ClassVar[Keys] = [
        Binding("c", "turn", "Classes or drafts"),
        Binding("b", "baselines", "Baselines"),
        Binding("i", "import", "Import summaries"),
        Binding("s", "save_table", "Save"),
        BACK,
    ]
    place = "Compare summaries"

    def __init__(self, desk: TeacherDesk) -> None:
        super().__init__()
        self._desk, self._view = desk, _View()
        self._measured: dict[Sample, Sample] = {}  # so that no summary goes through the model twice
        self._standings: list[Standing] = []
        columns = [Column("Subject and writer"), *map(Column, HEADINGS[2:], _WIDTHS)]
        self._listing = Listing[Standing | str](columns, _cells, empty=_EMPTY)

    def body(self) -> ComposeResult:
        yield self._listing
        yield Static(plain(LEGEND, "$quiet"), classes="note")

    def on_mount(self) -> None:
        self._open()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("baselines", "save_table") or bool(self._standings)

    @flow
    async def _open(self) -> None:
        await self._show(self._view)

    @flow
    async def action_turn(self) -> None:
        await self._show(replace(self._view, by=BY_DRAFT if self._view.by == BY_CLASS else BY_CLASS))

    @flow
    async def action_baselines(self) -> None:
        await self._show(replace(self._view, baselines=not self._view.baselines))

    @flow
    async def action_import(self) -> None:
        if path := await self.ask(FilePicker("Import summaries: source, summary, writer, subject", TABLE_SUFFIXES)):
            use = self._desk.use
            new = await self.wait_for(f"Reading {path.name}", lambda: read_samples(path, use(lesson_sources)))
            earlier = set(self._view.imported)
            imported = [*self._view.imported, *(sample for sample in new if sample not in earlier)]
            await self._show(replace(self._view, imported=imported))

    @flow
    async def action_save_table(self) -> None:
        if folder := await self.ask(FilePicker("Save the table")):
            path = await self.wait_for("Saving", save_comparison, self._standings, folder)
            await tell_saved(self, "The table opens in any spreadsheet.", path)

    async def _show(self, view: _View) -> None:
        self._standings, self._view = await self.wait_for("Measuring", self._tabulate, view), view
        rows: list[Standing | str] = []
        for subject, standings in groupby(self._standings, lambda standing: standing.subject):
            rows += [subject, *standings]
        self._listing.border_title = "Each student's latest summary, by class" if view.by == BY_CLASS else "By draft"
        self._listing.show(rows)

    def _tabulate(self, view: _View) -> list[Standing]:
        samples = [*self._desk.use(class_samples, view.by, Selection()), *view.imported]
        samples = with_baselines(samples) if view.baselines else samples
        if waiting := [sample for sample in samples if not sample.measures and sample not in self._measured]:
            from appliance.compare.measuring import measure  # loads the model, which classes and drafts do without

            self._measured.update(zip(waiting, measure(waiting), strict=True))
        return tabulate(sample if sample.measures else self._measured[sample] for sample in samples)


def _cells(row: Standing | str) -> Cells:
    if isinstance(row, str):
        return [plain(row, "bold $focus"), *[""] * len(_WIDTHS)]
    return [f"  {row.writer}", *row.cells[2:]]
