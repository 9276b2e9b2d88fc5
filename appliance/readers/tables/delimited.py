"""CSV and TSV. The separator is whichever one makes the header name the wanted columns."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from appliance.readers.files import MAX_FILE_BYTES, UnreadableError
from appliance.readers.tables.columns import HEADER_SEARCH_ROWS, Columns, Record

UNIT = "line"
_NO_SEPARATOR = "\x1f"  # for a file of one column, whose commas are text

csv.field_size_limit(MAX_FILE_BYTES)


def read(text: str, columns: Columns) -> tuple[Record, Iterator[Record]]:
    """The header, and the rows below it."""
    lines = io.StringIO(text, newline=None).readlines()
    declared = re.match(r'"?sep=([^"\n])', lines[0], re.I) if lines else None
    if declared:
        lines[0] = "\n"
    top = list(islice((number for number, line in enumerate(lines, 1) if line.strip()), HEADER_SEARCH_ROWS))
    headers = {}
    for separator in declared[1] if declared else ",;\t|":
        # Afresh from each line, so that a stray quote in a title hides nothing.
        rows = (Record(number, _first_row(lines[number - 1 : number + 20], separator)) for number in top)
        headers[separator] = columns.likeliest_header(rows)
    separator = max(headers, key=lambda key: (columns.fit(headers[key]), -headers[key].line, len(headers[key].cells)))
    header = headers[separator]
    return header, islice(_records(lines, header, separator if len(header.cells) > 1 else _NO_SEPARATOR), 1, None)


def read_lines(text: str) -> Iterator[Record]:
    """A file with no header. `Lopez, Maria` is one cell."""
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        yield Record(number, [_unquote(cell.strip()) for cell in re.split(r"[;\t]|,(?! +[^\W\d])", line)])


def _first_row(lines: list[str], separator: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader(lines, delimiter=separator, skipinitialspace=True), [])]


def _records(lines: list[str], header: Record, separator: str) -> Iterator[Record]:
    """From the header on, as that too may take several lines."""
    above = header.line - 1
    reader = csv.reader(lines[above:], delimiter=separator, skipinitialspace=True, strict=True)
    width = len(header.cells)
    while (line := above + reader.line_num + 1) <= len(lines):
        try:
            cells = next(reader)
        except csv.Error as fault:
            if above + reader.line_num > line or "end of data" in str(fault):
                raise UnreadableError(
                    f'has a quotation mark in line {line} that is not closed. Close it, and write one in a cell as "".'
                ) from fault
            cells = [_unquote(cell.strip()) for cell in lines[line - 1].split(separator)]
        cells = [cell.strip() for cell in cells]
        if any(cells[width:]):
            raise UnreadableError(
                f"has {len(cells)} cells in line {line}, but its header has {width}. "
                f"Put quotation marks around any text with {separator!r} in it."
            )
        yield Record(line, cells)


def _unquote(cell: str) -> str:
    """In a typed line such as `"Stop," she said`, quotation marks are text, unless they are all that wraps a cell."""
    return cell[1:-1] if re.fullmatch(r'"[^"]*"', cell) else cell
