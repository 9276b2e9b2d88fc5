"""Tables of every format, as rows whose columns are found by name."""

import importlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from appliance.readers.files import UnreadableError, load, parsing, reading, too_large
from appliance.readers.tables.columns import Columns
from appliance.readers.tables.sheet_errors import ERROR

_FORMATS = {".csv": "delimited", ".tsv": "delimited", ".xlsx": "spreadsheet", ".ods": "spreadsheet"}
TABLE_SUFFIXES = tuple(_FORMATS)
MAX_ROWS = 500_000

Column = str | tuple[str, ...]  # a name, or alternative names in order of preference, keyed by the first


@dataclass(frozen=True, slots=True)
class Row:
    line: int  # as an editor or a spreadsheet numbers it
    number: int  # among the rows of data, from 1
    cells: dict[str, str]  # lacks the optional columns that the file lacks


def read_table(path: Path, required: Sequence[Column], optional: Sequence[Column] = ()) -> list[Row]:
    suffix = path.suffix.lower()
    with reading(path), parsing(suffix):
        data = load(path, TABLE_SUFFIXES, "table")
        reader = importlib.import_module(f"appliance.readers.tables.{_FORMATS[suffix]}")
        columns = Columns(_alternatives(required), _alternatives(optional))
        header, records = reader.read(data, columns)
        positions = columns.positions(header, reader.UNIT).items()
        rows: list[Row] = []
        for line, cells in records:
            repeats_header = len(cells) > 1 and cells == header.cells  # two exports pasted together
            is_fence = cells[:1] == ["```"] and not any(cells[1:])  # around a table copied from a chat
            if any(cells) and not repeats_header and not is_fence:
                named = {key: normalize("NFC", cells[place]) if place < len(cells) else "" for key, place in positions}
                for key, place in positions:
                    if ERROR.fullmatch(named[key]):
                        raise UnreadableError(
                            f"has the error {named[key]} in {reader.UNIT} {line}, under '{header.cells[place]}'. "
                            "Type what belongs in that cell, or empty it."
                        )
                rows.append(Row(line, len(rows) + 1, named))
                if len(rows) > MAX_ROWS:
                    raise UnreadableError(too_large(f"{MAX_ROWS:,} rows"))
        if not rows:
            raise UnreadableError(f"has no rows below its header in {reader.UNIT} {header.line}. Add some.")
        return rows


def _alternatives(columns: Sequence[Column]) -> list[tuple[str, ...]]:
    return [(column,) if isinstance(column, str) else column for column in columns]
