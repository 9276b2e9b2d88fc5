"""The summaries that are compared."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from unicodedata import normalize

from appliance.errors import PrecisError
from appliance.readers.tables.reading import Row, read_table
from appliance.summary.assessment import MAX_LESSON_WORDS
from appliance.text.document import Block, Document
from appliance.text.words import WORD, count_words

MAX_SAMPLES = 50_000
_FILE_NAME = re.compile(r"\S+\.(txt|md|docx|odt|pdf|html|epub)", re.IGNORECASE)
_HEADING = re.compile(r"(#{1,6}) +(.+)")
_TITLE_WORDS = 20


@dataclass(frozen=True, slots=True)
class Measures:
    divergence: float
    content: float | None = None
    wording: float | None = None


@dataclass(frozen=True, slots=True)
class Sample:
    writer: str
    subject: str
    source: Document
    summary: str
    measures: Measures | None = None


KnownSources = Mapping[str, tuple[Document, str]]  # a source and its subject, by its title in lower case


def read_samples(path: Path, known: KnownSources | None = None) -> list[Sample]:
    """With `known`, a source can be a title, and then needs no subject."""
    columns = ["source", "summary", "writer", "subject"]
    rows = read_table(path, columns[:3], columns[3:]) if known else read_table(path, columns)
    if len(rows) > MAX_SAMPLES:
        raise PrecisError(f"{path} has {len(rows):,} summaries, and the limit is {MAX_SAMPLES:,}. Split it by subject.")
    read_source, spellings = cache(_read_source), dict[tuple[str, str], str]()

    def name(row: Row, column: str, usual: str = "") -> str:
        """`biology` joins `Biology`, under the spelling that came first."""
        typed = usual or " ".join(row.cells.get(column, "").split())
        if not typed:
            raise PrecisError(f"the {column} is empty. Fill it in.")
        return spellings.setdefault((column, normalize("NFKC", typed).casefold().rstrip(".")), typed)

    samples = []
    for row in rows:
        try:
            text = row.cells["source"]
            source, subject = (known or {}).get(text.strip().casefold()) or (read_source(text, bool(known)), "")
            if not WORD.search(row.cells["summary"]):
                raise PrecisError("the summary is empty. Fill it in, or delete the row.")
            samples.append(Sample(name(row, "writer"), name(row, "subject", subject), source, row.cells["summary"]))
        except PrecisError as error:
            raise PrecisError(f"{path}, row {row.line}: {error}") from None
    return samples


def source_of(text: str) -> Document:
    """Blank lines part its paragraphs, and # marks a heading."""
    parts = (" ".join(part.split()) for part in re.split(r"\n\s*\n|^(#{1,6} .*)$", text, flags=re.MULTILINE) if part)
    blocks = [Block(match[2], len(match[1])) if (match := _HEADING.fullmatch(part)) else Block(part) for part in parts]
    return Document("The source", tuple(block for block in blocks if block.text))


def with_baselines(samples: Sequence[Sample]) -> list[Sample]:
    """Each baseline summarises each source of a subject once."""
    from appliance.compare.baselines import baselines

    sources = dict.fromkeys((sample.subject, sample.source) for sample in samples)
    added = (Sample(writer, *where, text) for where in sources for writer, text in baselines(where[1]).items())
    return [*samples, *added]


def _read_source(text: str, titles_allowed: bool) -> Document:
    source, words = source_of(text), count_words(text)
    if not any(map(WORD.search, source.paragraphs)) or _FILE_NAME.fullmatch(text.strip()):
        raise PrecisError("the source has no text. Put the text itself in the cell, not a file's name.")
    if titles_allowed and words <= _TITLE_WORDS:
        raise PrecisError(f"no lesson is called “{text}”. Give its title as under Lessons, or its whole text.")
    if words > MAX_LESSON_WORDS:
        raise PrecisError(f"the source has {words:,} words, and the limit is {MAX_LESSON_WORDS:,}. Split it.")
    return source
