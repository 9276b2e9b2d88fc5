"""A lesson's title and length, and its text in a form to edit."""

import re
from dataclasses import replace
from pathlib import Path

from appliance.classroom.names import MAX_NAME
from appliance.text.blocks import FIGURE_LABEL, STUDY_AIDS
from appliance.text.document import Block, Document, Part
from appliance.text.words import count_words


def title_of(document: Document) -> str:
    """Its own, or else its file's name."""
    return (document.title or Path(document.name).stem)[:MAX_NAME]


def length_of(document: Document) -> int:
    return sum(map(count_words, document.paragraphs))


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


def edited(lesson: Document, text: str) -> Document:
    """The lesson with that text in place of its own. Its study aids stay, and its figures stay figures."""
    figures = {block.text for block in lesson.blocks if block.part is Part.FIGURE}
    blocks = (
        replace(block, part=Part.FIGURE) if block.text in figures or block.text.startswith(FIGURE_LABEL) else block
        for block in from_editable(lesson.name, text).blocks
    )
    return Document(lesson.name, (*blocks, *(block for block in lesson.all_blocks if block.part in STUDY_AIDS)))
