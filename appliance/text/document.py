"""A document as headings and paragraphs, whichever format it came from."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Block:
    text: str
    heading_level: int = 0  # 0 for a paragraph, 1 for a top heading


@dataclass(frozen=True)
class Document:
    name: str
    blocks: tuple[Block, ...]

    @property
    def paragraphs(self) -> tuple[str, ...]:
        """The text without its headings. Users count these from 1."""
        return tuple(block.text for block in self.blocks if not block.heading_level)

    @property
    def headings(self) -> tuple[str, ...]:
        return tuple(block.text for block in self.blocks if block.heading_level)

    @property
    def text(self) -> str:
        return "\n\n".join(block.text for block in self.blocks)
