"""Plain text: telling the line breaks that end a paragraph from those that only wrap it."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from appliance.readers.documents.labels import label_of
from appliance.readers.documents.pieces import (
    BULLET,
    CELL_DIVIDER,
    NUMBER,
    Piece,
    bounded,
    check_source_length,
    ends_sentence,
    looks_like_heading,
)

_NARROWEST, _WIDEST = 30, 135  # nobody wraps text outside these widths
_HASHES = re.compile(r"(#{1,6})\s+(?=\S)")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_NEW_POINT = re.compile(
    r"(In (conclusion|summary)|To (conclude|sum up|summari[sz]e|begin with)|All in all|Overall,|On the other hand"
    r"|(First|Second|Third|Last|Final)ly,|Another |(A|The|My) (second|third|next|final|last) (reason|point|argument))"
)


class _Wrapping(NamedTuple):
    width: int
    full: float  # the least reach at which a line is seen to wrap: past the width, unless letters differ in size
    spaced: bool  # blank lines seem to divide the paragraphs


def parse(text: str) -> Iterator[Piece]:
    check_source_length(text)
    lines = [line.rstrip() for line in text.lstrip("\ufeff").splitlines()]
    runs = [list(run) for filled, run in groupby(lines, key=bool) if filled]
    wrapping = _find_wrapping(runs)
    indent = min((_indent(run[-1]) for run in runs if len(run[0]) > _NARROWEST), default=0)
    for run in runs:
        if wrapping and wrapping.spaced and _is_verse(run, indent, wrapping.width):
            yield Piece(" ".join(map(str.strip, run)), is_item=True)
        else:
            yield from _read_run(run, wrapping)


def rejoin(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Mend wrapped text that was pasted into a word processor, where each of its lines became a paragraph."""
    for styled, group in groupby(
        bounded(pieces), key=lambda piece: piece.heading_level or piece.is_item or not piece.is_text
    ):
        run = list(group)
        lines = [piece.text.strip() for piece in run]
        cut = sum(
            _NARROWEST < len(line) <= _WIDEST and not ends_sentence(line) and following[0].islower()
            for line, following in pairwise(lines)
        )
        yield from parse("\n".join(lines)) if not styled and cut > 1 and 3 * cut > len(lines) else run


def _find_wrapping(runs: list[list[str]]) -> _Wrapping | None:
    if (width := _wrap_width(runs)) is None:
        return None
    pairs = [pair for run in runs for pair in pairwise(run)]
    reaches = sorted(_reach(*pair) for pair in pairs if not ends_sentence(pair[0]) and pair[1].lstrip()[0].islower())
    full = min(max(reaches[len(reaches) // 50] if reaches else width, width * 0.8), width + 1)
    unspaced_ends = sum(ends_sentence(pair[0]) and _reach(*pair) < width * 0.8 for pair in pairs)
    paragraphs = sum(len(run) > 1 or ends_sentence(run[0]) for run in runs)
    return _Wrapping(width, full, spaced=paragraphs > 2 and 4 * unspaced_ends < paragraphs)


def _reach(line: str, following: str) -> int:
    """The line's length, had the next word stayed on it."""
    return len(line) + 1 + len(following.split(maxsplit=1)[0])


def _wrap_width(runs: list[list[str]]) -> int | None:
    """The width that the text was wrapped at, if it was: then most of its long lines stop in mid-sentence."""
    lengths = sorted(len(line) for run in runs for line in run[:-1] if len(line) <= _WIDEST)
    if not lengths or lengths[-1] < _NARROWEST:
        return None
    width = max(length for length in lengths if length <= lengths[len(lengths) * 9 // 10] * 1.1)  # outliers aside
    full = [line for run in runs for line in run[:-1] if len(line) > width * 0.75]
    cut = sum(len(line) <= _WIDEST and not ends_sentence(line) for line in full)
    runs_on = any(line.lstrip()[0].islower() for run in runs for line in run[1:])
    return width if runs_on and cut * 2 >= len(full) else None


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _is_verse(lines: list[str], indent: int, width: int) -> bool:
    """Indented lines amid wrapped prose: a stanza, a quotation or a signature, unless they are a list or a title."""
    if any(_indent(line) <= indent for line in lines):
        return False
    texts = [line.strip() for line in lines]
    if any(BULLET.match(text) or NUMBER.match(text) or label_of(text) or text[-1].isdigit() for text in texts):
        return False
    if len(lines) > 1:
        return any(text.endswith((",", ";")) or text[0].islower() for text in texts)
    in_title_case = all(len(word) <= 4 or not word.islower() for word in texts[0].split())
    return not in_title_case or _indent(lines[0]) > 0.6 * width


def _read_run(lines: list[str], wrapping: _Wrapping | None) -> Iterator[Piece]:
    """The lines between two blank ones."""
    if len(lines) == 1:
        yield _to_piece(lines, tabular=False)
        return
    numbered = sum(bool(NUMBER.match(line.lstrip())) for line in lines) > 1
    tabular = sum("\t" in line.strip() for line in lines) > 1
    start = 0
    for end in range(1, len(lines) + 1):
        if end < len(lines):
            line, following = lines[end - 1], lines[end]
            if _UNDERLINE.fullmatch(following.strip()) and end - start == 1:
                continue
            if not (tabular and "\t" in line.strip()) and _wraps(line, following, wrapping, numbered):
                continue
        yield _to_piece(lines[start:end], tabular)
        start = end


def _wraps(line: str, following: str, wrapping: _Wrapping | None, numbered: bool) -> bool:
    words = following.lstrip()
    marked = BULLET.match(words) or _HASHES.match(words) or (numbered and NUMBER.match(words))
    if marked or _HASHES.match(line) or _UNDERLINE.fullmatch(line.strip()):
        return False
    if words[0].islower() and not ends_sentence(line):
        is_title = len(following) > max(2 * len(line), _NARROWEST) and looks_like_heading(line.strip())
        return not is_title
    if wrapping is None or len(line) > _WIDEST:
        return False
    reach = _reach(line, following)
    if not ends_sentence(line):
        return reach > wrapping.width * 0.8
    if following[0].isspace() and not line[0].isspace() and not BULLET.match(line) and not numbered:
        return False
    if wrapping.spaced:
        return reach > wrapping.width * 0.8
    return reach >= wrapping.full and not _NEW_POINT.match(words)  # after a full line, only the wording can tell


def _to_piece(lines: list[str], tabular: bool) -> Piece:
    if len(lines) == 2 and _UNDERLINE.fullmatch(underline := lines[1].strip()):
        return Piece(lines[0], 1 if underline[0] == "=" else 2)
    text = re.sub(r"\n(?<=\w-\n)", "", "\n".join(line.strip() for line in lines))
    if hashes := _HASHES.match(text):
        return Piece(text[hashes.end() :], len(hashes[1]))
    if tabular and "\t" in text:
        return Piece(re.sub(r"\t+", CELL_DIVIDER, text), is_item=True)
    return Piece(text)
