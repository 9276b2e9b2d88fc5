"""Pictures that are written out inside a page or a Markdown file, and that no limit should count."""

import re
from typing import IO

from appliance.readers.documents.pieces import check_markup_size
from appliance.readers.files import MAX_FILE_BYTES, MEGABYTE, UnreadableError, too_large

_START = re.compile(rb";base64,|<(?:path|polygon|polyline) [^<>]{,500}?\b(?:d|points)=\"")
_DATA = re.compile(rb"[A-Za-z0-9+/=]*(?:\r?\n[A-Za-z0-9+/=]{60,})*")
_OUTLINE = re.compile(rb'[^"<]*')
_SHAPE = re.compile(rb"<(?:path|polygon|polyline|rect|circle|ellipse|line|use) [^<>]*/>")
_OVERLAP = 600  # more than the longest start


def read_without_pictures(file: IO[bytes]) -> bytes:
    """A piece at a time, so that the pictures are never in memory."""
    kept, rest, inside = bytearray(), b"", None
    while True:
        more = file.read(MEGABYTE)
        data, at = rest + more, 0
        limit = len(data) - _OVERLAP if more else len(data)
        text, has_pictures = bytearray(), any(sign in data for sign in (b";base64,", b"<path ", b"<poly"))
        while at < limit:
            if inside:
                skipped = inside.match(data, at)
                at = min(skipped.end() if skipped else at, limit)
                inside = inside if at == limit else None
            elif has_pictures and (start := _START.search(data, at)) and start.start() < limit:
                text += data[at : start.end()]
                at, inside = start.end(), _DATA if start[0] == b";base64," else _OUTLINE
            else:
                text += data[at:limit]
                at = limit
        kept += _SHAPE.sub(b"", text)
        rest = data[at:]
        if len(kept) > MAX_FILE_BYTES:
            raise UnreadableError(too_large(f"{MAX_FILE_BYTES // MEGABYTE} MB, pictures aside"))
        if not more:
            return check_markup_size(bytes(kept))
