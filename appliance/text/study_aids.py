"""A textbook's glossary and review questions, as records."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from appliance.text.blocks import Block, Part

_LONGEST_TERM = 6  # words
_CLOSE = 70  # of 100
_DIVIDED = re.compile(r"(.{1,80}?)(?:: | [-–=|] | ?— ?)(.+)")
_UNDIVIDED = re.compile(r"((?:\S+ ){1,4}?)((?:[Aa]n?|[Tt]he) .+)")  # the term was told apart only by its bold type
_OPTION_START = re.compile(r" \(?([a-hA-H])[.)] ")
_OPTION_LETTER = re.compile(r"\(?([a-h])[.)]?", re.I)


@dataclass(frozen=True)
class Term:
    word: str
    meaning: str

    @property
    def blocks(self) -> tuple[Block, ...]:
        return (Block(f"{self.word}: {self.meaning}", part=Part.GLOSSARY),)


@dataclass(frozen=True)
class ReviewQuestion:
    text: str
    options: tuple[str, ...] = ()
    answer: str = ""  # the book's own, if it gives one

    @property
    def blocks(self) -> tuple[Block, ...]:
        options = (Block(option, part=Part.OPTIONS) for option in self.options)
        answer = (Block(self.answer, part=Part.ANSWERS),) if self.answer else ()
        return Block(self.text, part=Part.QUESTIONS), *options, *answer


def terms_in(blocks: Iterable[Block]) -> tuple[Term, ...]:
    """An entry is `term: meaning`, or a term on a line of its own with its meaning below."""
    terms, above = [], ""
    for block in blocks:
        if block.part is not Part.GLOSSARY:
            continue
        divided = _DIVIDED.fullmatch(block.text)
        is_short = len(block.text.split()) <= _LONGEST_TERM
        if block.heading_level:
            above = ""
        elif divided and not above and len(divided[1].split()) <= _LONGEST_TERM:
            terms.append(Term(divided[1], divided[2]))
        elif above:
            terms.append(Term(above, block.text))
            above = ""
        elif is_short and not block.text.endswith("."):
            above = block.text.rstrip(":")
        elif undivided := _UNDIVIDED.fullmatch(block.text):
            terms.append(Term(undivided[1].strip().removesuffix(" is"), undivided[2]))
    return tuple(term for term in terms if term.meaning.casefold() not in ("meaning", "definition"))  # a table's header


def look_up(typed: str, terms: Iterable[Term]) -> list[Term]:
    """The terms that hold the typed letters or, for a plural or a slip of spelling, come close to them."""
    from rapidfuzz import fuzz

    typed, ordered = typed.strip().casefold(), sorted(terms, key=lambda term: term.word.casefold())
    held = [term for term in ordered if typed in term.word.casefold()]
    return held or [term for term in ordered if fuzz.ratio(typed, term.word.casefold()) >= _CLOSE]


def questions_in(blocks: Sequence[Block]) -> tuple[ReviewQuestion, ...]:
    questions: list[ReviewQuestion] = []
    first_open = 0  # the first question since the last answer
    for part, run in groupby((block for block in blocks if not block.heading_level), key=lambda block: block.part):
        texts = [block.text for block in run]
        if part is Part.QUESTIONS:
            questions += map(_with_options, texts)
        elif part is Part.OPTIONS and questions:
            questions[-1] = replace(questions[-1], options=tuple(texts))
        elif part is Part.ANSWERS:
            if len(texts) == len(questions) - first_open:
                questions[first_open:] = map(_answered, questions[first_open:], texts)
            elif len(texts) == 1 and questions:  # any other answer key cannot be paired with its questions
                questions[-1] = _answered(questions[-1], texts[0])
            first_open = len(questions)
    return tuple(questions)


def _with_options(text: str) -> ReviewQuestion:
    """They may run on in the question's own paragraph."""
    asked, *parts = _OPTION_START.split(text)
    is_lettered = len(parts) > 2 and "abcdefgh".startswith("".join(parts[::2]).lower())
    return (
        ReviewQuestion(asked, tuple(parts[1::2])) if is_lettered and "?" not in "".join(parts) else ReviewQuestion(text)
    )


def _answered(question: ReviewQuestion, answer: str) -> ReviewQuestion:
    letter = _OPTION_LETTER.fullmatch(answer)
    chosen = question.options[ord(letter[1].lower()) - ord("a") :] if letter else ()
    return replace(question, answer=chosen[0] if chosen else answer)
