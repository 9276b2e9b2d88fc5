"""The public data that the exporter and the benchmarks read. docs/exporter.md gives the folder's layout."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import tomli

from appliance.errors import PrecisError
from appliance.readers.documents.reading import parse_markdown
from appliance.readers.tables.reading import read_table
from appliance.text.document import Block, Document
from appliance.text.words import WORD

OWN_BOOKS = Path(__file__).with_name("books")


@dataclass(frozen=True)
class MarkedSummary:
    id: str
    source: str
    text: str
    marks: tuple[float, float]  # content, wording

    @property
    def is_development(self) -> bool:
        """Designs and thresholds are chosen on this quarter of the rows. Figures are reported on the others."""
        return zlib.crc32(self.id.encode()) % 4 == 0


@dataclass(frozen=True)
class Section:
    document: Document
    summary: str  # by the book's authors
    glossary: list[str]
    attempts: Sequence[str] = ()  # in the manner of students
    is_literature: bool = False

    @property
    def summaries(self) -> tuple[str, ...]:
        return (self.summary, *self.attempts)


@dataclass(frozen=True)
class Corpus:
    sources: dict[str, Document]
    summaries: list[MarkedSummary]
    sections: list[Section]


def read_corpus(data: Path) -> Corpus:
    sources = {
        row.cells["source"]: Document(row.cells["title"], _lines(row.cells["text"]))
        for row in read_table(data / "summaries" / "sources.csv", ["source", "title", "text"])
    }
    path = data / "summaries" / "summaries.csv"
    summaries = []
    for row in read_table(path, ["id", "source", "text", "content", "wording"]):
        cells = row.cells
        try:
            marks = float(cells["content"]), float(cells["wording"])
        except ValueError as error:
            raise PrecisError(f"{path}, line {row.line}: content and wording must be numbers.") from error
        if cells["source"] not in sources or not WORD.search(cells["text"]):
            raise PrecisError(f"{path}, line {row.line}: a row needs a text, and a source from sources.csv.")
        summaries.append(MarkedSummary(cells["id"], cells["source"], cells["text"], marks))
    return Corpus(sources, summaries, read_textbook(data, "biology"))


def read_textbook(data: Path, name: str) -> list[Section]:
    path = data / "textbooks" / f"{name}.jsonl"
    try:
        rows = map(json.loads, path.read_bytes().splitlines())
        return [Section(parse_markdown(row["text"], row["id"]), row["summary"], row["glossary"]) for row in rows]
    except (OSError, ValueError, KeyError) as error:
        raise PrecisError(f"{path} cannot be read as a textbook: {error}. See docs/exporter.md.") from error


def read_own_books() -> list[list[Section]]:
    """Model-written textbooks and stories. Unlike biology, their subjects have few words of their own."""
    books = (tomli.loads(path.read_text(encoding="utf-8")) for path in sorted(OWN_BOOKS.glob("*.toml")))
    return [
        [
            Section(
                parse_markdown(f"# {row['title']}\n\n{row['text']}", row["title"]),
                row["summary"],
                row["glossary"],
                row["attempts"],
                book.get("literature", False),
            )
            for row in book["section"]
        ]
        for book in books
    ]


def _lines(text: str) -> tuple[Block, ...]:
    return tuple(Block(line.strip()) for line in text.splitlines() if line.strip())
