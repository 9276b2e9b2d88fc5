"""The rules that a summary is held to, and what comes of scoring it. Plain values: a seat loads no model for them."""

from dataclasses import dataclass
from enum import Enum
from typing import Any

MAX_LESSON_WORDS = 100_000
MAX_SUMMARY_CHARACTERS = 30_000


class Status(str, Enum):
    PASSED = "passed"
    REVISE = "revise"
    REJECTED = "rejected"


class Filter(str, Enum):
    LENGTH = "length"
    LANGUAGE = "language"
    OFFENSIVE = "offensive"
    BORROWED = "borrowed"
    OFF_TOPIC = "off-topic"


class Role(str, Enum):
    """What a sentence does for a summary. Only an idea adds to it."""

    IDEA = "idea"
    REPEAT = "repeat"
    GENERAL = "general"
    STRAY = "stray"


@dataclass(frozen=True)
class Rules:
    least_words: int = 50
    most_words: int = 200
    # On Content alone, as Wording is the weaker score. The 20th percentile of human marks within the word limits.
    pass_mark: float = -0.2


@dataclass(frozen=True)
class KeyPhrase:
    phrase: str
    paragraphs: tuple[int, ...]  # counted from 1; the best one to reread comes first


@dataclass(frozen=True)
class MissingPhrase:
    phrase: str
    paragraph: int


@dataclass(frozen=True)
class Verdict:
    """One aspect of a summary in words, as students see it: `Content`, `good`."""

    aspect: str
    words: str
    stars: int  # 1 to 3, so that two attempts can be compared


@dataclass(frozen=True)
class SentenceNote:
    start: int
    end: int
    role: Role
    paragraph: int | None = None  # that its idea comes from


@dataclass(frozen=True)
class Assessment:
    status: Status
    rejected: tuple[Filter, ...]  # the filters that it fails, even where they were not enforced
    content: float | None  # z-scores; None when rejected
    wording: float | None
    similarity: float
    containment: float
    js_divergence: float
    word_count: int
    copied: tuple[tuple[int, int], ...]  # character spans of the summary
    missing: tuple[MissingPhrase, ...]
    verdicts: tuple[Verdict, ...]
    feedback: tuple[str, ...]
    offset: float = 0.0  # of `content`, from the teacher's marks
    sentences: tuple[SentenceNote, ...] = ()
    untouched: tuple[int, ...] = ()  # paragraphs of the lesson

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "Assessment":
        """The inverse of `dataclasses.asdict`, after a trip through JSON."""
        nested: dict[str, Any] = {
            "status": Status(fields["status"]),
            "rejected": tuple(map(Filter, fields["rejected"])),
            "copied": tuple(map(tuple, fields["copied"])),
            "missing": tuple(MissingPhrase(**phrase) for phrase in fields["missing"]),
            "verdicts": tuple(Verdict(**verdict) for verdict in fields["verdicts"]),
            "feedback": tuple(fields["feedback"]),
            "sentences": tuple(SentenceNote(**note | {"role": Role(note["role"])}) for note in fields["sentences"]),
            "untouched": tuple(fields["untouched"]),
        }
        return cls(**fields | nested)
