"""The one place where records become the store's JSON, and come back from it."""

from functools import cache
from typing import Any

import msgspec

_ENCODER = msgspec.json.Encoder(enc_hook=lambda number: number.item())  # NumPy's numbers
_decoder = cache(msgspec.json.Decoder)


def encode(record: object) -> str:
    return _ENCODER.encode(record).decode()


def decode(stored: str | bytes, record_type: Any) -> Any:
    """A field that the JSON lacks takes its default, and one that the type lacks is passed over."""
    return _decoder(record_type).decode(stored)
