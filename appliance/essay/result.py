"""What the analysis of an essay gives. It imports nothing heavy, so that a seat can show a stored one."""

from bisect import bisect_right
from collections.abc import Container
from dataclasses import dataclass
from enum import Enum
from itertools import groupby

import msgspec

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


class _Row(msgspec.Struct, frozen=True, array_like=True):
    """Stored without its fields' names, which would be half of the size."""


class Sentence(_Row, frozen=True):
    start: int
    end: int
    role: Role
    paragraph: int  # from 1, headings aside; 0 in a heading


class Section(_Row, frozen=True):
    start: int
    end: int
    role: Role


class Term(_Row, frozen=True):
    lemma: str
    word: str  # as the student most often wrote it
    centrality: float
    spans: tuple[Span, ...]
    significant: bool | None = None  # None unless the null model was run

    @property
    def count(self) -> int:
        return len(self.spans)


class Link(_Row, frozen=True):
    first: str
    second: str
    count: int  # how often the two lemmas are adjacent


class Phrase(_Row, frozen=True):
    text: str
    spans: tuple[Span, ...]


class Idea(_Row, frozen=True):
    """A part of the question, or a main idea of the lesson."""

    word: str  # the word or two that name it
    paragraph: int  # of the question or the lesson
    covered: bool
    text: str = ""  # its clause or sentence; empty where `word` is the whole of it

    @property
    def label(self) -> str:
        return self.text or self.word


class Concern(_Row, frozen=True):
    """A cause for a question to the writer."""

    name: str
    about: str = ""  # the words to quote
    number: int = 0  # of a paragraph, or of words


class Echo(_Row, frozen=True):
    """The key lemmas of the introduction against those of the conclusion."""

    shared: tuple[str, ...]
    introduction_only: tuple[str, ...]
    conclusion_only: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Essay:
    name: str
    text: str = ""  # a store leaves it out where it is the text as typed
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
    concerns: tuple[Concern, ...] = ()  # the most pressing first; empty if it was stored by version 0.1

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
        return tuple(dict.fromkeys(idea.label for idea in self.question_ideas + self.lesson_ideas if not idea.covered))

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

    def to_json(self) -> str:
        return msgspec.json.encode(self).decode()

    @classmethod
    def from_json(cls, stored: str | bytes) -> "Essay":
        return msgspec.json.decode(stored, type=cls)
