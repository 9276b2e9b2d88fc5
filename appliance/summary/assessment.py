"""The rules that a summary is held to, and what comes of scoring it. Plain values: a seat loads no model for them."""

from dataclasses import dataclass
from enum import Enum

MAX_LESSON_WORDS = 100_000
MAX_SUMMARY_CHARACTERS = 30_000
FEWEST_IDEAS, MOST_IDEAS = 3, 7  # that the box proposes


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


@dataclass(frozen=True, slots=True)
class KeyPhrase:
    phrase: str
    paragraphs: tuple[int, ...]  # counted from 1; the best one to reread comes first


@dataclass(frozen=True, slots=True)
class MissingPhrase:
    phrase: str
    paragraph: int


@dataclass(frozen=True, slots=True)
class MainIdea:
    idea: str
    paragraph: int


@dataclass(frozen=True, slots=True)
class CheckedIdea:
    idea: str
    paragraph: int
    said: bool


@dataclass(frozen=True, slots=True)
class Disagreement:
    """A sentence that the student is asked to check, and the lesson's own sentence."""

    start: int
    end: int
    paragraph: int
    evidence: str


@dataclass(frozen=True, slots=True)
class Advice:
    step: str  # its name in the phrasebook
    about: str
    times: int  # this try included


@dataclass(frozen=True, slots=True)
class Verdict:
    """One aspect of a summary in words, as students see it: `Content`, `good`."""

    aspect: str
    words: str
    stars: int  # 1 to 3, so that two attempts can be compared


@dataclass(frozen=True, slots=True)
class SentenceNote:
    start: int
    end: int
    role: Role
    paragraph: int | None = None  # that its idea comes from


@dataclass(frozen=True, slots=True)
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
    ideas: tuple[CheckedIdea, ...] = ()  # the most important first, or in the teacher's order
    disagreements: tuple[Disagreement, ...] = ()  # the surest first
    percent: int | None = None  # for a gradebook; None if the judge had no part in it, or it is rejected
    # For a pass mark that is lowered later. None if it would not pass at any.
    highest_pass_mark: float | None = None
    percent_as_pass: int | None = None
    advice: tuple[Advice, ...] = ()  # given on this try and the earlier ones
