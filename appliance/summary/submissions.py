"""What arrives in files: summaries, one to a document or to each row of a table, and a teacher's main ideas."""

from dataclasses import dataclass
from pathlib import Path

from appliance.errors import PrecisError
from appliance.readers.documents.reading import read_document
from appliance.readers.files import decode, load, reading
from appliance.readers.tables.reading import TABLE_SUFFIXES, read_table
from appliance.summary.ideas.typed import ideas_in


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


def read_ideas(path: Path) -> tuple[str, ...]:
    with reading(path):
        text = decode(load(path, (".txt", ".md"), "text file"))
    try:
        ideas = ideas_in(text)
    except PrecisError as error:
        raise PrecisError(f"{path}: {error}") from error
    if not ideas:
        raise PrecisError(f"{path} has no main ideas. Write one on each line.")
    return ideas
