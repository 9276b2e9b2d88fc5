"""Lists, and text with a sentence on each line, told from text that is only wrapped."""

import re
from itertools import pairwise

from appliance.text.sentences import Span

_MARKER = re.compile(
    r"^[^\S\n]*(?:[•◦▪‣·●]|[-–—*+>]+(?=[^\W\d]|\s)|\(?(?:\d{1,2}|[a-h])[.)](?=\s)|\d\.(?=[^\W\d]))", re.M
)
_LINE = re.compile(r"\S.*")
_INNER_STOP = re.compile(r"\w\w[.!?] +\w")
_UNFINISHED = re.compile(r"(?:[,(]|\b(?:an?|and|as|because|but|by|from|its|of|or|than|that|the|their|to|which))\s*$")
_SHORTEST_WRAPPED = 30  # characters


def blank_markers(text: str) -> str:
    """With spaces in place of a list's bullets and numbers."""
    return _MARKER.sub(lambda marker: " " * len(marker[0]), text)


def join_wrapped(text: str) -> list[Span]:
    """The stretches of the text that no sentence runs out of."""
    lines = list(_LINE.finditer(text))
    width = max((len(line[0]) for line in lines), default=0)
    is_prose = bool(_INNER_STOP.search(blank_markers(text)))
    cuts = [0]
    for line, following in pairwise(lines):
        is_full = width >= _SHORTEST_WRAPPED and len(line[0]) + len(following[0].split()[0]) >= width
        runs_on = _UNFINISHED.search(line[0][-12:]) or (is_prose and (is_full or not following[0][0].isupper()))
        is_apart = _MARKER.match(following[0]) or text.count("\n", line.end(), following.start()) > 1
        if is_apart or not runs_on:
            cuts.append(following.start())
    return [Span(*stretch) for stretch in pairwise([*cuts, len(text)])]
