"""Marked answers, and the tables that they come in."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from appliance.errors import PrecisError
from appliance.levels.question import MAX_LEVELS, whole_number
from appliance.readers.tables.reading import read_table

MAX_MARKS = 5_000  # training takes memory by the square of this, and time by the cube
MAX_READ = 3_000  # characters of an answer; a few sentences are far fewer
_TEXT = ("text", "answer", "response")
_LEVEL = ("level", "mark", "score", "grade")


@dataclass(frozen=True)
class Marked:
    text: str
    level: int
    writer: str = ""  # one student's attempts are alike, so cross-validation keeps them together


def read_marked(path: Path, scale: Collection[int] = ()) -> list[Marked]:
    """Rows with no level are not marked yet, and are passed over."""
    marked: list[Marked] = []
    for row in (rows := read_table(path, [_TEXT, _LEVEL])):
        if typed := row.cells["level"].strip():
            where = f"{path}, line {row.line}: the level “{typed[:20]}”"
            if (level := whole_number(typed)) is None:
                raise PrecisError(f"{where} is not a whole number. Write levels in digits, such as 2.")
            if scale and level not in scale:
                raise PrecisError(f"{where} is not one of this question's. Use {', '.join(map(str, scale))}.")
            if (
                marked
                and not row.cells["text"].strip()
                and row is rows[-1]
                and level > max(one.level for one in marked)
            ):
                raise PrecisError(f"{where} has no answer, and looks like a total. Delete that row.")
            marked.append(Marked(row.cells["text"], level))
    if not marked:
        raise PrecisError(f"{path} has no marked answers. Fill in its `level` column.")
    if len(marked) > MAX_MARKS:
        raise PrecisError(f"{path} has {len(marked):,} marked answers. Keep at most {MAX_MARKS:,}.")
    return marked


def read_answers(path: Path) -> list[tuple[str, str]]:
    """Each answer's id and text."""
    return [(row.cells.get("id") or str(row.number), row.cells["text"]) for row in read_table(path, [_TEXT], ["id"])]


def is_learnable(marked: Sequence[Marked]) -> bool:
    return len({answer.level for answer in marked}) > 1 and len({one.writer or one.text for one in marked}) >= 4


def check_learnable(marked: Sequence[Marked], source: object = "The table") -> None:
    levels = {answer.level for answer in marked}
    if len(levels) == 1:
        raise PrecisError(
            f"{source} has only answers of level {min(levels)}, so there is no difference to learn. "
            "Add marked answers of at least one other level."
        )
    if len(levels) > MAX_LEVELS:
        raise PrecisError(f"{source} has {len(levels)} different levels. Group them into at most {MAX_LEVELS}.")
    if not is_learnable(marked):
        raise PrecisError(f"{source} has too few different answers to learn from. Mark at least 4; 30 is a good start.")


def hold_out(marked: Sequence[Marked], one_in: int = 4) -> tuple[list[Marked], list[Marked]]:
    """The answers to learn from, and those to measure on. The text alone decides, so copies fall on one side."""
    parts: tuple[list[Marked], list[Marked]] = [], []
    for answer in marked:
        parts[hashlib.sha256(answer.text.encode()).digest()[0] % one_in == 0].append(answer)
    return parts
