"""A document as headings and paragraphs, whichever format it came from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from appliance.text.blocks import FIGURE_LABEL, SHOWN, Block, Part
from appliance.text.study_aids import ReviewQuestion, Term, questions_in, terms_in

__all__ = ["Block", "Document", "Part"]


@dataclass(frozen=True)
class Document:
    """`blocks`, `paragraphs`, `headings` and `text` are what a student reads as a lesson."""

    name: str
    all_blocks: tuple[Block, ...]  # with the study aids, and with what a lesson leaves out
    title: str = field(default="", compare=False)  # its own, if it has one

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        return tuple(block for block in self.all_blocks if block.part in SHOWN)

    @cached_property
    def paragraphs(self) -> tuple[str, ...]:
        """The text without its headings. Users count these from 1, figures included."""
        return tuple(block.text for block in self.blocks if not block.heading_level)

    @cached_property
    def prose(self) -> dict[int, str]:
        """The paragraphs that are not figures, by their numbers: what there is to summarise."""
        numbered = enumerate((block for block in self.blocks if not block.heading_level), 1)
        return {number: block.text for number, block in numbered if block.part is Part.TEXT}

    @property
    def headings(self) -> tuple[str, ...]:
        return tuple(block.text for block in self.blocks if block.heading_level)

    @property
    def text(self) -> str:
        return "\n\n".join(block.text for block in self.blocks)

    @property
    def summary(self) -> tuple[str, ...]:
        """The paragraphs or points of its author's own summary."""
        return self._paragraphs_of(Part.SUMMARY)

    @property
    def objectives(self) -> tuple[str, ...]:
        return self._paragraphs_of(Part.OBJECTIVES)

    @cached_property
    def glossary(self) -> tuple[Term, ...]:
        return terms_in(self.all_blocks)

    @property
    def questions(self) -> tuple[ReviewQuestion, ...]:
        return questions_in(self.all_blocks)

    @property
    def as_written(self) -> "Document":
        """For what is not a lesson, such as a student's essay, whose summary and references are its own text."""
        written = (
            Block(block.text, block.heading_level)
            for block in self.all_blocks
            if block.part not in (Part.BREAK, Part.FURNITURE)
            and not (block.part is Part.FIGURE and block.text.startswith(FIGURE_LABEL))
        )
        return replace(self, all_blocks=tuple(written))

    def to_rows(self) -> list[tuple[str, int] | tuple[str, int, str]]:
        """As a store and a set of lessons keep it."""
        return [
            (block.text, block.heading_level)
            if block.part is Part.TEXT
            else (block.text, block.heading_level, block.part.value)
            for block in self.all_blocks
        ]

    @classmethod
    def from_rows(cls, name: str, rows: Iterable[Sequence[Any]]) -> "Document":
        return cls(name, tuple(Block(str(text), int(level), *map(Part, part)) for text, level, *part in rows))

    def _paragraphs_of(self, part: Part) -> tuple[str, ...]:
        """Without a line that only leads into the list."""
        texts = (block.text for block in self.all_blocks if block.part is part and not block.heading_level)
        return tuple(text for text in texts if not text.endswith(":"))
