"""Cells such as #N/A, which the spreadsheet library would read as empty."""

import io
import re
from zipfile import ZipFile

ERROR = re.compile(r"#(N/A|(DIV/0|VALUE|REF|NUM|NULL|SPILL|CALC)!|NAME\?)|Err:\d{3}")
# For Excel and for LibreOffice: a sign that a part has one, and the edit to its tag that makes it a cell of text.
_EDITS = (
    (b' t="e"', rb'(<(?:\w+:)?c\b[^>]*) t="e"', rb'\1 t="str"'),
    (
        b'value-type="error"',
        rb'office:value-type="\w+"( office:(string-)?value="0?")?(?= calcext:value-type="error")',
        b'office:value-type="string"',
    ),
)


def errors_as_text(data: bytes, archive: ZipFile) -> bytes:
    """The spreadsheet, with each error as the text that it shows, as when it is saved as CSV."""
    sheets = [part for part in archive.namelist() if part == "content.xml" or "worksheets/" in part.lower()]
    if not any(sign in markup for markup in map(archive.read, sheets) for sign, *_ in _EDITS):
        return data
    copy = io.BytesIO()
    with ZipFile(copy, "w") as edited:
        for part in dict.fromkeys(archive.namelist()):
            content = archive.read(part)
            for _, old, new in _EDITS if part in sheets else ():
                content = re.sub(old, new, content)
            edited.writestr(part, content)
    return copy.getvalue()
