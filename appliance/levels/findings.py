"""What the box finds in an answer. Light enough for a seat."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum


class IdeaState(str, Enum):
    SAID = "said"
    MISSING = "missing"
    CONTRADICTED = "contradicted"


class Flaw(str, Enum):
    """Why a text is no answer."""

    EMPTY = "empty"
    GIBBERISH = "gibberish"
    COPIED = "copied"
    LIST = "list"


@dataclass(frozen=True)
class CheckedIdea:
    hint: str
    state: IdeaState
    says: float = 0.0  # the chance that the answer says it
    contradicts: float = 0.0


@dataclass(frozen=True)
class CheckedAnswer:
    ideas: tuple[CheckedIdea, ...]  # in the question's order
    level: int | None  # None if the box is unsure
    flaw: Flaw | None = None


@dataclass(frozen=True)
class Verdict:
    level: int
    confidence: float
    flaw: Flaw | None = None  # which kept it to the lowest level

    @property
    def is_sure(self) -> bool:
        """If not, the teacher would more likely give another level."""
        return self.confidence >= 0.5


def count(ideas: Iterable[CheckedIdea], state: IdeaState) -> int:
    return sum(idea.state is state for idea in ideas)
