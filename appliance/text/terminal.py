"""Users' text, made harmless for a terminal and legal in XML."""

import re

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Replace escape and other control characters one for one, so that character spans still fit."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text.replace("\r", " "))
