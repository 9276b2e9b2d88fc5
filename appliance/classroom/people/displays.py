"""How each person likes their screen."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Display:
    theme: str = ""  # empty for whichever suits the seat
    text_size: int = 0  # steps up from the usual
