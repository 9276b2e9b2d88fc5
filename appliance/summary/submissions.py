"""Summaries as they arrive in files: one to a document, or one to each row of a table."""

from dataclasses import dataclass
from pathlib import Path

from appliance.readers.documents.reading import read_document
from appliance.readers.tables.reading import TABLE_SUFFIXES, read_table


@dataclass(frozen=True)
class Submission:
    id: str
    text: str


def read_submissions(path: Path) -> list[Submission]:
    if path.suffix.lower() in TABLE_SUFFIXES:
        rows = read_table(path, required=[("text", "summary")], optional=["id"])
        return [Submission(row.cells.get("id") or str(row.number), row.cells["text"]) for row in rows]
    document = read_document(path).as_written
    return [Submission(document.name, "\n\n".join(document.paragraphs or document.headings))]
