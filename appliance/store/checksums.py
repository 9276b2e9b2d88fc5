"""Checksums of the records that never change. SQLite has none, and a flipped bit can turn one score into another."""

import math
import zlib
from collections.abc import Iterable

COVERED = {
    "attempts": ("number", "time", "text"),
    "analyses": ("number", "pack", "outcome", "score", "detail"),
    "marks": ("number", "teacher", "time", "act", "grade", "detail"),
    "messages": ("number", "teacher", "time", "text"),
    "versions": ("number", "settings"),
    "edits": ("record", "field", "number", "value"),
    "preparations": ("detail", "vectors"),
}


def checksum(values: Iterable[str | bytes | float | None]) -> int:
    """The same for values as they are given to SQLite and as it gives them back."""
    total = 0
    for value in values:
        if isinstance(value, str):
            value = value.encode()
        elif not isinstance(value, bytes):
            value = b"" if value is None or math.isnan(value) else (float(value) + 0).hex().encode()
        total = zlib.crc32(value, total)
    return total
