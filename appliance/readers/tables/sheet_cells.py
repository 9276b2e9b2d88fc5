"""A copy of a spreadsheet for the library to read: without pictures or empty cells, and with errors as text."""

import io
import re
from collections.abc import Iterator
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from appliance.readers.files import MEGABYTE, UnreadableError, too_large

MAX_MARKUP_BYTES = 300 * MEGABYTE
MAX_FORMATTED_BYTES = 2_000 * MEGABYTE  # with the cells that only have a border or a colour
# A sign that some markup needs an edit, and the edit.
_EDITS = (
    (b"/>", re.compile(rb'<row r="\d+"[^<>]*(?:(?<=/)>|>(?:<c r="[^<>]*/>)*</row>)'), b""),
    # The library would read #N/A as empty. Excel marks it in one way, and LibreOffice in another.
    (b' t="e"', re.compile(rb'(<(?:\w+:)?c\b[^>]*) t="e"'), rb'\1 t="str"'),
    (
        b'value-type="error"',
        re.compile(rb'office:value-type="\w+"( office:(string-)?value="0?")?(?= calcext:value-type="error")'),
        b'office:value-type="string"',
    ),
)


def only_cells(archive: ZipFile) -> io.BytesIO:
    parts = [part for part in archive.NameToInfo.values() if part.filename.endswith((".xml", ".rels", "mimetype"))]
    if sum(part.file_size for part in parts) > MAX_FORMATTED_BYTES:
        raise UnreadableError(too_large(f"{MAX_FORMATTED_BYTES // MEGABYTE:,} MB once unpacked"))
    copy, size = io.BytesIO(), 0
    with ZipFile(copy, "w", ZIP_DEFLATED, compresslevel=1) as edited:
        for part in parts:
            is_sheet = part.filename == "content.xml" or "worksheets/" in part.filename.lower()
            with archive.open(part) as source, edited.open(part.filename, "w") as target:
                for markup in _stretches(source):
                    for sign, old, new in _EDITS if is_sheet else ():
                        markup = old.sub(new, markup) if sign in markup else markup
                    if (size := size + target.write(markup)) > MAX_MARKUP_BYTES:
                        raise UnreadableError(too_large(f"{MAX_MARKUP_BYTES // MEGABYTE} MB once unpacked"))
    return copy


def _stretches(source: IO[bytes]) -> Iterator[bytes]:
    """About a megabyte at a time, each ending with a row or at least with a tag."""
    rest = b""
    while more := source.read(MEGABYTE):
        cut = max(more.rfind(b"<row "), 0) or max(more.rfind(b"<"), 0) or len(more)
        yield rest + more[:cut]
        rest = more[cut:]
    yield rest
