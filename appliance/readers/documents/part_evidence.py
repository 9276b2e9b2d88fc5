"""Whether the text below a heading is what the heading announces, and how far it goes."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from appliance.readers.documents import exercises
from appliance.readers.documents.pieces import Piece, ends_sentence
from appliance.text.blocks import Part

PROSE = 30  # words: a paragraph this long is no entry in a list
_LONGEST_IMPRINT = 100  # words
_LEGAL = re.compile(
    r"©|\(c\) \d{4}|copyright,? \d{4}|all rights reserved|\bISBN\b|this licen[cs]e|permission is|creative commons"
    r"|you may (?:not )?(?:copy|distribute|use)|licen[cs]ed under",
    re.I,
)
_CITATION = re.compile(r"https?:|www\.|\bpp?\. ?\d|\bibid|\(\d{4}\)|\bPress\b|^\[\d+\]|^[\^↑]", re.I)
_DEFINITION = re.compile(r".{1,60}?(?:: | [-–=|] |—)")
_OBJECTIVE = re.compile(
    rf"(?:To |To be able to )?(?:(?i:{exercises.INSTRUCTION.pattern}|learn |explore |investigate ))"
    r"|I can |(?:By the end|You|We|Students|Pupils)\b.* (?:will|are learning|should)"
)


class Section(NamedTuple):
    name: str
    below: list[Piece]
    words_before: int
    words_after: int
    since_questions: int | None  # words; None if there have been no questions

    def share(self, test: Callable[[Piece], object]) -> float:
        return sum(bool(test(piece)) for piece in self.below) / len(self.below) if self.below else 1


def is_borne_out(part: Part, section: Section) -> bool:
    """Under `Solutions`, `Aims` or `Index` there may be chemistry, history or economics."""
    name, below, share = section.name, section.below, section.share
    words, elsewhere = sum(piece.length for piece in below), section.words_before + section.words_after
    match part:
        case Part.SUMMARY if below and not below[0].is_item:  # at the top of a sheet it may be a novel's plot
            return words * (1 if section.words_before >= PROSE else 3) < elsewhere
        case Part.OBJECTIVES if name in ("aims", "objective", "objectives"):
            return not below or any(_OBJECTIVE.match(piece.text) for piece in below[:3])
        case Part.QUESTIONS:
            return exercises.are_questions(below)
        case Part.ANSWERS if name == "solutions":
            return section.since_questions is not None and section.since_questions < PROSE
        case Part.ANSWERS if name == "answers":
            return section.since_questions is not None or share(lambda piece: piece.is_item) > 0.5
        case Part.GLOSSARY if below and name != "glossary":
            return below[0].is_item or not ends_sentence(below[0].text) or bool(_DEFINITION.match(below[0].text))
        case Part.INDEX:
            return share(lambda piece: piece.text.rstrip(".")[-1:].isdigit() or not ends_sentence(piece.text)) > 0.6
        case Part.NOTES | Part.REFERENCES if name in ("notes", "sources"):
            return words < elsewhere and share(lambda piece: _CITATION.search(piece.text)) >= 0.5
        case Part.REFERENCES if name in ("references", "citations"):
            return share(lambda piece: piece.length < PROSE or re.search(r"\d{4}|http", piece.text)) >= 0.5
        case Part.LICENCE:
            return any(_LEGAL.search(piece.text) for piece in below)
        case Part.IMPRINT:
            return words < _LONGEST_IMPRINT or "transcriber" in name
    return True


def end_of_part(part: Part, pieces: list[Piece], start: int, stop: int) -> int:
    """The text may go on below a list of objectives, key points or questions with no heading of its own."""
    first = find_first(pieces, start + 1, stop, lambda piece: piece.is_text and not piece.text.endswith(":"))
    if first == stop or any(piece.heading_level for piece in pieces[start + 1 : stop]):
        return stop
    is_list = pieces[first].is_item

    def is_prose(piece: Piece) -> bool:
        return piece.is_text and not piece.is_item and piece.length >= PROSE // 2 and ends_sentence(piece.text)

    match part:
        case Part.OBJECTIVES:
            is_bare = pieces[first].length < PROSE and not ends_sentence(pieces[first].text)
            return find_first(
                pieces,
                first + (is_list or is_bare or bool(_OBJECTIVE.match(pieces[first].text))),
                stop,
                lambda piece: (
                    not piece.is_item and (is_list or (ends_sentence(piece.text) and not _OBJECTIVE.match(piece.text)))
                ),
            )
        case Part.SUMMARY if is_list:
            return find_first(pieces, first, stop, is_prose)
        case Part.GLOSSARY:
            for index in range(first + 1, stop):
                above = pieces[index - 1]
                is_meaning = above.length <= 4 and not ends_sentence(above.text) and not _DEFINITION.match(above.text)
                if is_prose(pieces[index]) and not is_meaning and not _DEFINITION.match(pieces[index].text):
                    return index if pieces[index].text[0].isupper() else stop
        case Part.QUESTIONS:
            return first + exercises.count_questions(pieces[first:stop])
    return stop


def find_first(pieces: Sequence[Piece], start: int, stop: int, test: Callable[[Piece], object]) -> int:
    return next((index for index in range(start, stop) if test(pieces[index])), stop)
