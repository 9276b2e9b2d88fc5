"""What the analysis of an essay gives. It imports nothing heavy, so that a seat can show a stored one."""

import json
from bisect import bisect_right
from collections.abc import Container
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from itertools import groupby
from typing import Any, get_args, get_origin

Span = tuple[int, int]  # characters of `Essay.text`, the end excluded


class Role(str, Enum):
    TITLE = "title"
    INTRODUCTION = "introduction"
    DISCUSSION = "discussion"
    CONCLUSION = "conclusion"
    HEADING = "heading"
    FIGURE = "figure"
    BIBLIOGRAPHY = "bibliography"
    PREFACE = "preface"
    SUMMARY = "summary"
    CONTENTS = "table of contents"
    WORD_COUNT = "quoted word count"
    AFTERWORD = "afterword"
    APPENDIX = "appendix"
    QUESTION = "quoted assignment question"

    @property
    def is_own(self) -> bool:
        """Whether this is the student's own argument, which alone enters the graphs."""
        return self in (Role.INTRODUCTION, Role.DISCUSSION, Role.CONCLUSION)


class Ranking(str, Enum):
    FOCUS = "focus"
    PAGERANK = "pagerank"
    BETWEENNESS = "betweenness"
    FREQUENCY = "frequency"
    PUBLISHED = "published"


@dataclass(frozen=True)
class Sentence:
    start: int
    end: int
    role: Role
    paragraph: int  # from 1, headings aside; 0 in a heading


@dataclass(frozen=True)
class Section:
    start: int
    end: int
    role: Role


@dataclass(frozen=True)
class Term:
    lemma: str
    word: str  # as the student most often wrote it
    centrality: float
    spans: tuple[Span, ...]
    significant: bool | None = None  # None unless the null model was run

    @property
    def count(self) -> int:
        return len(self.spans)


@dataclass(frozen=True)
class Link:
    first: str
    second: str
    count: int  # how often the two lemmas are adjacent


@dataclass(frozen=True)
class Phrase:
    text: str
    spans: tuple[Span, ...]


@dataclass(frozen=True)
class Idea:
    """A word of the question or the lesson."""

    word: str
    paragraph: int  # where the question or the lesson first has it
    covered: bool


@dataclass(frozen=True)
class Echo:
    """The key lemmas of the introduction against those of the conclusion."""

    shared: tuple[str, ...]
    introduction_only: tuple[str, ...]
    conclusion_only: tuple[str, ...]


@dataclass(frozen=True)
class Essay:
    name: str
    text: str
    word_count: int  # of the student's own sentences
    ranking: Ranking
    sentences: tuple[Sentence, ...]
    key_lemmas: tuple[Term, ...]  # best first
    nearby_lemmas: tuple[Term, ...]  # their closest neighbours in the graph
    links: tuple[Link, ...]  # among both, strongest first
    key_phrases: tuple[Phrase, ...]  # best first
    key_sentences: tuple[int, ...]  # positions in `sentences`, best first
    themes: tuple[tuple[str, ...], ...]  # groups of key lemmas
    question_ideas: tuple[Idea, ...]
    lesson_ideas: tuple[Idea, ...]
    loose_paragraphs: tuple[int, ...]
    echo: Echo | None  # None without both an introduction and a conclusion

    @property
    def terms(self) -> dict[str, Term]:
        return {term.lemma: term for term in self.key_lemmas + self.nearby_lemmas}

    @property
    def sections(self) -> tuple[Section, ...]:
        """Each run of sentences with one role."""
        runs = (list(run) for _, run in groupby(self.sentences, key=lambda sentence: sentence.role))
        return tuple(Section(run[0].start, run[-1].end, run[0].role) for run in runs)

    @property
    def missed(self) -> tuple[str, ...]:
        """The ideas of the question and the lesson that it does not take up."""
        return tuple(dict.fromkeys(idea.word for idea in self.question_ideas + self.lesson_ideas if not idea.covered))

    def quote(self, position: int) -> str:
        sentence = self.sentences[position]
        return self.text[sentence.start : sentence.end]

    def neighbours(self, lemma: str) -> dict[str, int]:
        """The lemmas linked to this one, and how often, strongest first."""
        links = (link for link in self.links if lemma in (link.first, link.second))
        return {link.second if link.first == lemma else link.first: link.count for link in links}

    def links_among(self, lemmas: Container[str]) -> list[Link]:
        return [link for link in self.links if link.first in lemmas and link.second in lemmas]

    def sentences_with(self, lemma: str) -> tuple[int, ...]:
        starts = [sentence.start for sentence in self.sentences]
        return tuple(dict.fromkeys(bisect_right(starts, start) - 1 for start, _ in self.terms[lemma].spans))

    def key_sentences_in(self, role: Role) -> int:
        return sum(self.sentences[position].role is role for position in self.key_sentences)

    def pack(self) -> dict[str, Any]:
        """Ready for JSON. The parts are rows without their fields' names, which would be half of the size."""
        return {name: _to_rows(value) for name, value in vars(self).items()}

    @classmethod
    def unpack(cls, packed: dict[str, Any]) -> "Essay":
        return cls(**{field.name: _restore(field.type, packed[field.name]) for field in fields(cls)})

    def to_json(self) -> str:
        return json.dumps(self.pack(), separators=(",", ":"))

    @classmethod
    def from_json(cls, stored: str) -> "Essay":
        return cls.unpack(json.loads(stored))


def _to_rows(value: Any) -> Any:
    if is_dataclass(value):
        return list(vars(value).values())
    return [_to_rows(item) for item in value] if isinstance(value, tuple) else value


def _restore(kind: Any, value: Any) -> Any:
    if value is None or type(value) is kind:
        return value
    if get_origin(kind) is tuple:
        item_kind = get_args(kind)[0]
        return tuple(_restore(item_kind, item) for item in value)
    if get_origin(kind):  # X | None
        return _restore(get_args(kind)[0], value)
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(*(_restore(field.type, item) for field, item in zip(fields(kind), value, strict=True)))
    return kind(value)
