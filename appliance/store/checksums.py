"""Checksums of the records that never change. SQLite has none, and a flipped bit can turn one score into another."""

import struct
from collections.abc import Iterable
from zlib import crc32

_NUMBER = struct.Struct("<d").pack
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
            total = crc32(value.encode(), total)
        elif isinstance(value, bytes):
            total = crc32(value, total)
        elif value is not None and value == value:  # SQLite turns NaN into NULL, and -0 into 0
            total = crc32(_NUMBER(value + 0.0), total)
    return total
