"""Refusing a small spreadsheet that would fill the memory: the library lays out every cell up to the farthest one."""

import re
from collections.abc import Iterator
from zipfile import ZipFile

from lxml import etree

from appliance.readers.documents.tree import Element, local_name
from appliance.readers.files import MAX_FILE_BYTES, UnreadableError

MAX_CELLS = 10_000_000
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TOO_LARGE = (
    f"is too large: the limit is {MAX_CELLS:,} cells, counting the empty ones between those in use. "
    "Delete any stray cells far below or to the right of the table, or split it."
)


def check_size(archive: ZipFile) -> None:
    cells = 0
    for part in archive.namelist():
        if part == "content.xml":
            cells += _opendocument_cells(archive, part)
        elif re.search(r"worksheets/[^/]+\.xml$", part, re.IGNORECASE):
            cells += _excel_cells(archive, part)
        if cells > MAX_CELLS:
            raise UnreadableError(_TOO_LARGE)


def _excel_cells(archive: ZipFile, part: str) -> int:
    number = height = width = 0
    for row in _elements(archive, part, "{*}row"):
        number = int(row.get("r", number + 1))
        last = next((cell for cell in reversed(row) if len(cell)), None)
        if last is not None:
            column = 0
            for letter in last.get("r", "").rstrip("0123456789"):
                column = 26 * column + int(letter, 36) - 9
            height, width = max(height, number), max(width, column or len(row))
    return height * width


def _opendocument_cells(archive: ZipFile, part: str) -> int:
    cells = number = height = width = characters = 0
    for element in _elements(archive, part, f"{_TABLE}table-row", f"{_TABLE}table"):
        if local_name(element) == "table":
            cells += height * width
            number = height = width = 0
            continue
        rows, column = int(element.get(f"{_TABLE}number-rows-repeated", 1)), 0
        number += rows
        for cell in element:
            columns = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            column += columns
            if len(cell) or any(name.endswith("value-type") for name in cell.attrib):
                height, width = number, max(width, column)
                characters += rows * columns * sum(map(len, cell.itertext())) if rows * columns > 1 else 0
        if characters > MAX_FILE_BYTES:
            raise UnreadableError("repeats a cell's text too many times to be read. Save the table as .csv.")
    return cells


def _elements(archive: ZipFile, part: str, *tags: str) -> Iterator[Element]:
    with archive.open(part) as markup:
        for _, element in etree.iterparse(markup, tag=tags, resolve_entities=False):
            yield element
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]
