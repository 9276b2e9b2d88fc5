"""Excel's .xlsx and OpenDocument's .ods: the sheet that has the wanted columns."""

import datetime
import io
from collections.abc import Iterator, Sequence
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from appliance.readers.files import UnreadableError, open_zip
from appliance.readers.tables.columns import Columns, Record
from appliance.readers.tables.sheet_cells import only_cells
from appliance.readers.tables.sheet_size import check_size

UNIT = "row"


def read(data: bytes, columns: Columns) -> tuple[Record, Iterator[Record]]:
    """The header, and the rows below it."""
    sheets = _visible_sheets(data)
    headed = [(sheet, columns.likeliest_header(_records(sheet))) for sheet in sheets]
    usable = [
        (sheet, header)
        for sheet, header in headed
        if columns.fit(header)[0] == len(columns.required) and sheet.end and sheet.end[0] >= header.line
    ]
    if len(usable) > 1:
        names = ", ".join(f"'{sheet.name}'" for sheet, _ in usable)
        raise UnreadableError(f"has the columns on more than one sheet ({names}). Save each sheet as its own file.")
    sheet, header = max(usable or headed, key=lambda pair: (columns.fit(pair[1]), bool(pair[1].cells)))
    return header, (record for record in _records(sheet) if record.line > header.line)


def read_lines(data: bytes) -> Iterator[Record]:
    """The first sheet, if it has no header."""
    return (record for sheet in _visible_sheets(data)[:1] for record in _records(sheet))


def _visible_sheets(data: bytes) -> list[CalamineSheet]:
    cells = only_cells(open_zip(io.BytesIO(data)))
    check_size(ZipFile(cells))
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(cells.getvalue()))
    return [
        workbook.get_sheet_by_name(sheet.name)
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]


def _records(sheet: CalamineSheet) -> Iterator[Record]:
    if sheet.start is not None:
        rows: Iterator[Sequence[object]] = sheet.iter_rows()
        for line, row in enumerate(rows, 1):
            yield Record(line, [_as_shown(value) for value in row])


def _as_shown(value: object) -> str:
    match value:
        case str():
            return value.replace("\r\n", "\n").strip()
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.0f}" if value.is_integer() else f"{value:.15g}"
        case datetime.datetime() if value.time() == datetime.time():
            return str(value.date())
    return str(value)
