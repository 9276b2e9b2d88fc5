"""Files of any size for the benchmarks to read."""

import csv
import random
from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from pathlib import Path

from exporter.data.corpus import Section

_SYLLABLES = ("ka", "mo", "li", "ren", "sa", "tu", "vé", "no", "di", "bar")


def write_table(path: Path, header: str, rows: Iterable[Sequence[str]], count: int) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header.split(), *islice(cycle(rows), count)])
    return path


def write_class_list(path: Path, count: int) -> Path:
    """Of made-up names, in classes of thirty."""
    chance = random.Random(0)
    names = (" ".join("".join(chance.choices(_SYLLABLES, k=length)).title() for length in (3, 4)) for _ in range(count))
    return write_table(path, "name class", ((name, f"Form {at // 30}") for at, name in enumerate(names)), count)


def write_book(path: Path, sections: Sequence[Section]) -> Path:
    """In Markdown, with three sections to a chapter."""
    parts = []
    for at, section in enumerate(sections):
        parts += [f"# Chapter {at // 3 + 1}"] * (at % 3 == 0) + [f"## Section {at + 1}", *section.document.paragraphs]
    path.write_text("\n\n".join(parts), encoding="utf-8")
    return path
