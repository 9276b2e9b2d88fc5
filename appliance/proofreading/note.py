"""A note on one slip in a text. It imports nothing heavy, so that a seat can show stored notes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Slip:
    kind: str  # spelling, capitals, punctuation, run-on or grammar
    name: str  # for a teacher's list
    advice: str  # for the student
    harper: Sequence[str] = ()  # the rules of Harper's that find it


# In order of how much each gets in a reader's way.
SLIPS = {key: Slip(**slip) for key, slip in json.loads(Path(__file__).with_name("slips.json").read_bytes()).items()}
_CONTEXT = 40  # characters
FIRST_NOTES = 3  # as many as a student is shown unasked


@dataclass(frozen=True)
class Note:
    start: int
    end: int
    slip: str  # a key of SLIPS
    suggestions: tuple[str, ...] = ()  # each could stand in place of text[start:end]

    @property
    def kind(self) -> str:
        return SLIPS[self.slip].kind

    @property
    def advice(self) -> str:
        return SLIPS[self.slip].advice

    def in_context(self, text: str) -> str:
        """Its words in square brackets, with two more on each side."""
        before = " ".join(text[max(self.start - _CONTEXT, 0) : self.start].split(" ")[-3:])
        after = " ".join(text[self.end : self.end + _CONTEXT].split(" ")[:3])
        return " ".join(f"{before}[{text[self.start : self.end]}]{after}".split())
