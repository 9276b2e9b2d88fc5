"""From a teacher's file to lessons: splitting a book by its headings, and a lesson as text to edit."""

import re
from pathlib import Path
from statistics import median

from appliance.classroom.names import MAX_NAME
from appliance.text.document import Block, Document
from appliance.text.words import count_words

ONE_SITTING = 2_000  # words
SHORTEST_SECTION = 100  # words: twice the shortest summary


def title_of(document: Document) -> str:
    """The opening heading, if it is the only one of its rank. Otherwise the file's name."""
    levels = [block.heading_level for block in document.blocks if block.heading_level]
    first = document.blocks[0] if document.blocks else Block("")
    if first.heading_level and sum(level <= first.heading_level for level in levels) == 1:
        return first.text[:MAX_NAME]
    return Path(document.name).stem[:MAX_NAME]


def length_of(document: Document) -> int:
    return sum(map(count_words, document.paragraphs))


def split_document(document: Document, level: int) -> list[Document]:
    """Cut before each heading of that level or a higher one; 0 cuts nowhere. No text is dropped.

    A part too short to summarise, such as a chapter's opening lines, joins the next, or the last if none follows.
    """
    parts: list[list[Block]] = [[]]
    titles, words = [title_of(document)], 0
    for block in document.blocks:
        if 0 < block.heading_level <= level:
            if words >= SHORTEST_SECTION:
                parts.append([])
                titles.append("")
                words = 0
            titles[-1] = block.text[:MAX_NAME]
        parts[-1].append(block)
        if words < SHORTEST_SECTION and not block.heading_level:
            words += count_words(block.text)
    if words < SHORTEST_SECTION and len(parts) > 1:
        parts[-2:] = [parts[-2] + parts[-1]]
    if len(parts) == 1:
        titles = [title_of(document)]
    return [Document(title, tuple(blocks)) for title, blocks in zip(titles, parts, strict=False)]


def ways_to_split(document: Document) -> dict[int, list[Document]]:
    """The sections by heading level, for each level that gives more of them than the one before."""
    ways = {0: split_document(document, 0)}
    for level in sorted({block.heading_level for block in document.blocks} - {0}):
        if len(sections := split_document(document, level)) > len(ways[max(ways)]):
            ways[level] = sections
    return ways


def suggested_level(ways: dict[int, list[Document]]) -> int:
    """The fewest cuts that leave a typical section short enough for one sitting."""
    return next((level for level in ways if median(map(length_of, ways[level])) <= ONE_SITTING), max(ways))


def to_editable(document: Document) -> str:
    return "\n\n".join(
        f"{'#' * block.heading_level} {block.text}" if block.heading_level else re.sub(r"^(?=[#\\])", r"\\", block.text)
        for block in document.blocks
    )


def from_editable(name: str, text: str) -> Document:
    """Each line is a paragraph, or a heading if it starts with `#` marks and a space."""
    blocks = []
    for line in filter(None, map(str.strip, text.split("\n"))):
        heading = re.fullmatch(r"(#+) +(.+)", line)
        blocks.append(Block(heading[2], len(heading[1])) if heading else Block(line.removeprefix("\\")))
    return Document(name, tuple(blocks))
