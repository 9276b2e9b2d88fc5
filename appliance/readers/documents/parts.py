"""Telling a lesson's text from its study aids, and from a book's front and back matter."""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate

from appliance.readers.documents import exercises
from appliance.readers.documents.labels import is_chapter
from appliance.readers.documents.part_names import part_named
from appliance.readers.documents.pieces import Piece, ends_sentence
from appliance.text.blocks import STUDY_AIDS, Part

_PROSE = 30  # words: a paragraph this long is no entry in a list
_SHORTEST_TEXT = 100  # words: less than this before a book's contents or first chapter is its title page
_LONGEST_NOTICE = 300  # characters
_LEGAL = re.compile(
    r"©|\(c\) \d{4}|copyright,? \d{4}|all rights reserved|\bISBN\b|this licen[cs]e|permission is|creative commons"
    r"|you may (?:not )?(?:copy|distribute|use)|licen[cs]ed under",
    re.I,
)
_IMPRINT = re.compile(
    r"© ?(?:\d{4}|[A-Z])|Copyright,? (?:\([cC]\) )?\d{4}|All rights reserved|ISBN[-: \d]{12}"
    r"|^Printed (?:by [A-Z]{2}|in [^.]{,30}\.?$)"
    r"|^This (?:work|book|text|page|content|material) is licen[cs]ed|^Access for free at"
)
_CITATION = re.compile(r"https?:|www\.|\bpp?\. ?\d|\bibid|\(\d{4}\)|\bPress\b|^\[\d+\]|^[\^↑]", re.I)
_DEFINITION = re.compile(r".{1,60}?(?:: | [-–=|] |—)")
_OBJECTIVE = re.compile(rf"To |I can |(?:You|We|Students|Pupils) (?:will|are)|{exercises.INSTRUCTION.pattern}")


def mark_parts(pieces: list[Piece]) -> list[Piece]:
    marked = [_as_imprint(piece) for piece in pieces]
    words = [0, *accumulate(piece.length * piece.is_text for piece in marked)]
    has_questions = any(piece.part is Part.QUESTIONS for piece in marked)
    for start, heading in enumerate(marked):
        if heading.is_text and not heading.is_item and (part := part_named(heading.text)):
            stop = _end_of_section(marked, start, words)
            below = [piece for piece in pieces[start + 1 : stop] if piece.is_text and not piece.heading_level]
            if _is_borne_out(part, heading, below, has_questions, elsewhere=words[-1] - words[stop] + words[start]):
                _mark(marked, start, _end_of_part(part, marked, start, stop), part)
                has_questions |= part is Part.QUESTIONS
    _mark_title_page(marked)
    _mark_emptied_sections(marked)
    for attempt in (exercises.sort_out(marked), pieces):
        if any(piece.is_text and not piece.heading_level for piece in attempt):
            return attempt
    return [piece._replace(part=Part.TEXT) if piece.part is not Part.BREAK else piece for piece in pieces]


def _as_imprint(piece: Piece) -> Piece:
    is_notice = piece.is_text and len(piece.text) <= _LONGEST_NOTICE and _IMPRINT.search(piece.text[:150])
    return piece._replace(part=Part.IMPRINT) if is_notice else piece


def _mark(pieces: list[Piece], start: int, stop: int, part: Part) -> None:
    for index in range(start, stop):
        if pieces[index].is_text or (pieces[index].part is Part.IMPRINT and part is Part.LICENCE):
            pieces[index] = pieces[index]._replace(part=part)
        elif pieces[index].part is Part.FIGURE:
            pieces[index] = pieces[index]._replace(part=Part.NOTES if part in STUDY_AIDS else part)


def _first(pieces: Sequence[Piece], start: int, stop: int, test: Callable[[Piece], object]) -> int:
    return next((index for index in range(start, stop) if test(pieces[index])), stop)


def _end_of_section(pieces: list[Piece], start: int, words: list[int]) -> int:
    """With its subsections, unless they are the book: `Preface` may have been given a higher rank than the chapters."""
    level, part = pieces[start].heading_level, part_named(pieces[start].text)

    def ends(piece: Piece, level: int) -> bool:
        if not piece.heading_level:
            return piece.is_text and not piece.is_item and part_named(piece.text) not in (None, part)
        is_letter = len(piece.text) == 1 and part in (Part.INDEX, Part.GLOSSARY)
        return (not level or piece.heading_level <= level) and not is_letter

    stop = _first(pieces, start + 1, len(pieces), lambda piece: ends(piece, level))
    has_chapters = part in (Part.PREFACE, Part.CREDITS) and any(
        is_chapter(piece.text) for piece in pieces[start + 1 : stop] if piece.heading_level
    )
    if has_chapters or 2 * (words[stop] - words[start]) > words[-1]:
        return _first(pieces, start + 1, stop, lambda piece: ends(piece, 0))
    return stop


def _is_borne_out(part: Part, heading: Piece, below: list[Piece], has_questions: bool, elsewhere: int) -> bool:
    words = sum(piece.length for piece in below)

    def share(test: Callable[[Piece], object]) -> float:
        return sum(bool(test(piece)) for piece in below) / len(below) if below else 1

    match part:
        case Part.SUMMARY:
            return words < elsewhere or (bool(below) and below[0].is_item and not below[-1].is_item)
        case Part.QUESTIONS:
            return exercises.are_questions(below)
        case Part.ANSWERS:
            return has_questions or "solutions" not in heading.text.casefold()
        case Part.GLOSSARY:
            return not below or below[0].length < _PROSE or bool(_DEFINITION.match(below[0].text))
        case Part.INDEX:
            return share(lambda piece: piece.text.rstrip(".")[-1:].isdigit() or not ends_sentence(piece.text)) > 0.6
        case Part.NOTES | Part.REFERENCES if re.search(r"\b(?:notes|sources)\W*$", heading.text, re.I):
            return words < elsewhere and share(lambda piece: _CITATION.search(piece.text)) >= 0.5
        case Part.LICENCE:
            return any(_LEGAL.search(piece.text) for piece in below)
        case Part.IMPRINT:
            return words < _SHORTEST_TEXT or "transcriber" in heading.text.casefold()
    return bool(heading.heading_level) or part is Part.OBJECTIVES or words < elsewhere


def _end_of_part(part: Part, pieces: list[Piece], start: int, stop: int) -> int:
    """The text may go on below a list of objectives, key points or questions with no heading of its own."""
    first = _first(pieces, start + 1, stop, lambda piece: piece.is_text and not piece.text.endswith(":"))
    if first == stop or any(piece.heading_level for piece in pieces[start + 1 : stop]):
        return stop
    is_list = pieces[first].is_item

    def is_prose(piece: Piece) -> bool:
        return piece.is_text and not piece.is_item and piece.length >= _PROSE // 2 and ends_sentence(piece.text)

    match part:
        case Part.OBJECTIVES:
            is_bare = pieces[first].length < _PROSE and not ends_sentence(pieces[first].text)
            return _first(
                pieces,
                first + (is_list or is_bare or bool(_OBJECTIVE.match(pieces[first].text))),
                stop,
                lambda piece: (
                    not piece.is_item and (is_list or (ends_sentence(piece.text) and not _OBJECTIVE.match(piece.text)))
                ),
            )
        case Part.SUMMARY if is_list:
            return _first(pieces, first, stop, is_prose)
        case Part.GLOSSARY:
            for index in range(first + 1, stop):
                is_meaning = not ends_sentence(pieces[index - 1].text) and pieces[index - 1].length <= 4
                if is_prose(pieces[index]) and not is_meaning and not _DEFINITION.match(pieces[index].text):
                    return index if pieces[index].text[0].isupper() else stop
        case Part.QUESTIONS:
            return first + exercises.count_questions(pieces[first:stop])
    return stop


def _mark_title_page(pieces: list[Piece]) -> None:
    """In a book, the few words that come before its contents, its preface or its first chapter."""
    end = words = 0
    for index, piece in enumerate(pieces):
        if piece.part is Part.PREFACE or (piece.heading_level and piece.is_text and is_chapter(piece.text)):
            end = index
        if piece.part is Part.CONTENTS and not words:
            end = index
        words += piece.length * (piece.is_text and not piece.heading_level and piece.text.endswith("."))
        if words >= _SHORTEST_TEXT or (end == index and piece.is_text):
            break
    last = max((index for index in range(end) if not pieces[index].heading_level), default=0)
    first = 1 if pieces and pieces[0].heading_level else 0  # the title itself stays
    _mark(pieces, first, min(last + 1, end), Part.IMPRINT)


def _mark_emptied_sections(pieces: list[Piece]) -> None:
    """A heading goes with its section, if all of that but a few words is left out."""
    for start in reversed(range(1, len(pieces))):
        if (level := pieces[start].heading_level) and pieces[start].is_text:
            words, other = 0, None
            for index in range(start + 1, len(pieces)):
                piece = pieces[index]
                if 0 < piece.heading_level <= level or (words := words + piece.length * piece.is_text) > 3:
                    break
                other = other or (piece.part if piece.part not in (Part.TEXT, Part.FIGURE, Part.BREAK) else None)
            else:
                index = len(pieces)
            if other and words <= 3:
                _mark(pieces, start, index, other)
