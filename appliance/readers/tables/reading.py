"""Tables of every format, as rows whose columns are found by name."""

import importlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from types import ModuleType
from unicodedata import normalize

from appliance.readers.files import (
    UnreadableError,
    decode,
    decode_names,
    load,
    parsing,
    reading,
    too_large,
)
from appliance.readers.tables.columns import Columns, MissingColumnError, Record
from appliance.readers.tables.totals import is_subtotal, is_total

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods")
NAME_LIST_SUFFIXES = (*TABLE_SUFFIXES, ".txt")
MAX_ROWS = 500_000
_SPREADSHEETS = (".xlsx", ".ods")
_ERROR = re.compile(r"#(N/A|(DIV/0|VALUE|REF|NUM|NULL|SPILL|CALC)!|NAME\?)|Err:\d{3}")
_LIST_MARKER = re.compile(r"^(?:\d{1,3}[.)]?|[-•*])(?: +|$)")
_NAME = re.compile(r"[^\W\d]\D{,60}")
_LONGEST_NAME = 6  # words

Column = str | tuple[str, ...]  # a name, or alternative names in order of preference, keyed by the first


@dataclass(frozen=True, slots=True)
class Row:
    line: int  # as an editor or a spreadsheet numbers it
    number: int  # among the rows of data, from 1
    cells: dict[str, str]  # lacks the optional columns that the file lacks


@dataclass(frozen=True)
class NameList:
    rows: list[Row]
    assumed_encoding: str  # empty if there is no doubt


def read_table(path: Path, required: Sequence[Column], optional: Sequence[Column] = ()) -> list[Row]:
    with reading(path), parsing(path.suffix.lower()):
        data = load(path, TABLE_SUFFIXES, "table")
        source = data if path.suffix.lower() in _SPREADSHEETS else decode(data)
        return _rows(_reader(path), source, required, optional, keep_totals=False)


def read_names(path: Path, names: tuple[str, ...], optional: Sequence[Column]) -> NameList:
    """A table of people, with its totals. Without a header, each line is a name, under the first of `names`."""
    with reading(path), parsing(path.suffix.lower()):
        data = load(path, NAME_LIST_SUFFIXES, "table")
        source, encoding = (data, "") if path.suffix.lower() in _SPREADSHEETS else decode_names(data)
        try:
            rows = _rows(_reader(path), source, [names], optional, keep_totals=True)
        except MissingColumnError:
            if not (rows := _bare_names(_reader(path).read_lines(source), names[0])):
                raise
        is_sure = not encoding or encoding.startswith("utf") or data.isascii()
        return NameList(rows, "" if is_sure else encoding.title())


def _reader(path: Path) -> ModuleType:
    """Imported with its library only when needed."""
    module = "spreadsheet" if path.suffix.lower() in _SPREADSHEETS else "delimited"
    return importlib.import_module(f"appliance.readers.tables.{module}")


def _rows(
    reader: ModuleType,
    source: str | bytes,
    required: Sequence[Column],
    optional: Sequence[Column],
    *,
    keep_totals: bool,
) -> list[Row]:
    columns = Columns(_alternatives(required), _alternatives(optional))
    header, records = reader.read(source, columns)
    positions = columns.positions(header, reader.UNIT).items()
    rows: list[Row] = []
    footer = 0  # how many of the last rows are totals
    for line, cells in records:
        repeats_header = len(cells) > 1 and cells == header.cells  # two exports pasted together
        is_fence = cells[:1] == ["```"] and not any(cells[1:])  # around a table copied from a chat
        if not any(cells) or repeats_header or is_fence:
            continue
        adds_up = not keep_totals and is_total(cells)
        if adds_up and is_subtotal(cells):
            continue
        footer = footer + 1 if adds_up else 0
        named = {key: normalize("NFC", cells[place]) if place < len(cells) else "" for key, place in positions}
        for key, place in positions:
            if _ERROR.fullmatch(named[key]):
                raise UnreadableError(
                    f"has the error {named[key]} in {reader.UNIT} {line}, under '{header.cells[place]}'. "
                    "Type what belongs in that cell, or empty it."
                )
        rows.append(Row(line, len(rows) + 1, named))
        if len(rows) > MAX_ROWS:
            raise UnreadableError(too_large(f"{MAX_ROWS:,} rows"))
    if len(rows) == footer:
        raise UnreadableError(f"has no rows below its header in {reader.UNIT} {header.line}. Add some.")
    return rows[: len(rows) - footer]


def _bare_names(records: Iterable[Record], key: str) -> list[Row]:
    """Empty unless each line has one cell, its number aside, and most of those could be names."""
    rows: list[Row] = []
    for line, cells in islice((record for record in records if any(record.cells)), MAX_ROWS):
        filled = [text for cell in cells if (text := _LIST_MARKER.sub("", cell))]
        if len(filled) > 1:
            return []
        rows += (Row(line, len(rows) + 1, {key: normalize("NFC", text)}) for text in filled)
    names = sum(bool(_NAME.fullmatch(text := row.cells[key])) and len(text.split()) <= _LONGEST_NAME for row in rows)
    return rows if 2 * names > len(rows) else []


def _alternatives(columns: Sequence[Column]) -> list[tuple[str, ...]]:
    return [(column,) if isinstance(column, str) else column for column in columns]
