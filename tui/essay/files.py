"""Opening an essay from a file, and saving it or its report."""

from collections.abc import Sequence
from pathlib import Path

from appliance.classroom.records import Attempt
from appliance.essay.notes import Notes
from appliance.kinds.essay.drafts import latest_draft
from appliance.kinds.essay.files import ESSAY_SUFFIXES, graphml_of, read_essay
from appliance.store.saving import deliver, legal_name
from tui.files.picker import FilePicker
from tui.files.saved import tell_saved
from tui.page import Page

_LARGEST_ESSAY = 20_000_000  # bytes, as it may have pictures


async def open_essay(page: Page) -> str:
    """The file's text; empty if none is chosen."""
    if path := await page.ask(FilePicker("Open your essay", ESSAY_SUFFIXES, most_bytes=_LARGEST_ESSAY)):
        return await page.wait_for(f"Reading {path.name}", read_essay, path, path.parent)
    return ""


async def save_essay(page: Page, name: str, text: str) -> None:
    def save(folder: Path) -> Path:
        with deliver(folder) as delivery:
            delivery.write([text.encode()])
            return delivery.finish(legal_name(name), ".txt")

    if folder := await page.ask(FilePicker("Save a copy of your essay")):
        await tell_saved(page, "This is a copy of your essay.", await page.wait_for("Saving", save, folder))


async def save_report(page: Page, writer: str, title: str, attempts: Sequence[Attempt], notes: Notes) -> None:
    def save(folder: Path) -> Path:
        from appliance.essay.report import to_page
        from appliance.kinds.essay.report import draft_html  # only now, as the templates take memory

        draft = f"draft {attempts[-1].number}"
        files = {"report.html": to_page(title, f"{writer}, {draft}", draft_html(attempts, notes))}
        if latest := latest_draft(attempts):
            files["keywords.graphml"] = graphml_of(latest.essay)
        with deliver(folder) as delivery:
            for name, text in files.items():
                delivery.write([text.encode()], name)
            return delivery.finish(legal_name(f"{writer[:20]} {draft} {title}"))

    if folder := await page.ask(FilePicker("Save the report")):
        advice = "report.html opens on any computer. keywords.graphml is the graph, for other programs."
        await tell_saved(page, advice, await page.wait_for("Saving", save, folder))
