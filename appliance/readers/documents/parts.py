"""Telling a lesson's text from its study aids, and from a book's front and back matter."""

import re
from itertools import accumulate

from appliance.readers.documents import exercises
from appliance.readers.documents.labels import is_chapter, without_labels
from appliance.readers.documents.part_evidence import PROSE, Section, end_of_part, find_first, is_borne_out
from appliance.readers.documents.part_names import part_named
from appliance.readers.documents.pieces import Piece
from appliance.text.blocks import STUDY_AIDS, Part

_SHORTEST_TEXT = 100  # words: less than this before a book's contents or first chapter is its title page
_LOWEST_LEVEL = 6
_LONGEST_NOTICE = 300  # characters
_IMPRINT = re.compile(
    r"© ?(?:\d{4}|[A-Z])|Copyright,? (?:\([cC]\) )?\d{4}|All rights reserved|ISBN[-: \d]{12}"
    r"|^Printed (?:by [A-Z]{2}|in [^.]{,30}\.?$)"
    r"|^This (?:work|book|text|page|content|material) is licen[cs]ed|^Access for free at"
)
_IN_ANY_TYPE = STUDY_AIDS | {Part.REFERENCES}  # the headings of these are often only bold paragraphs


def mark_parts(pieces: list[Piece]) -> list[Piece]:
    marked = [_as_imprint(piece) for piece in pieces]
    words = [0, *accumulate(piece.length * piece.is_text for piece in marked)]
    last_question = next((index for index, piece in enumerate(marked) if piece.part is Part.QUESTIONS), None)
    for start, heading in enumerate(marked):
        if part := _announced(heading):
            stop = _end_of_section(marked, start, words)
            section = Section(
                name=without_labels(heading.text).casefold().strip(" .:"),
                below=[piece for piece in pieces[start + 1 : stop] if piece.is_text and not piece.heading_level],
                words_before=words[start],
                words_after=words[-1] - words[stop],
                since_questions=None if last_question is None else words[start] - words[last_question],
            )
            if is_borne_out(part, section):
                _mark(marked, start, stop := end_of_part(part, marked, start, stop), part)
                marked[start] = marked[start]._replace(heading_level=heading.heading_level or _LOWEST_LEVEL)
                last_question = stop if part is Part.QUESTIONS else last_question
    _mark_title_page(marked)
    _mark_emptied_sections(marked)
    for attempt in (exercises.sort_out(marked), pieces):
        if any(piece.is_text and not piece.heading_level for piece in attempt):
            return attempt
    return [piece._replace(part=Part.TEXT) if piece.part is not Part.BREAK else piece for piece in pieces]


def _announced(piece: Piece) -> Part | None:
    if not piece.is_text or piece.is_item or not (part := part_named(piece.text)):
        return None
    return part if piece.heading_level or (part in _IN_ANY_TYPE and not piece.text.endswith((".", "!"))) else None


def _as_imprint(piece: Piece) -> Piece:
    is_notice = piece.is_text and len(piece.text) <= _LONGEST_NOTICE and _IMPRINT.search(piece.text[:150])
    return piece._replace(part=Part.IMPRINT) if is_notice else piece


def _mark(pieces: list[Piece], start: int, stop: int, part: Part) -> None:
    for index in range(start, stop):
        if pieces[index].is_text or (pieces[index].part is Part.IMPRINT and part is Part.LICENCE):
            pieces[index] = pieces[index]._replace(part=part)
        elif pieces[index].part is Part.FIGURE:
            pieces[index] = pieces[index]._replace(part=Part.NOTES if part in STUDY_AIDS else part)


def _end_of_section(pieces: list[Piece], start: int, words: list[int]) -> int:
    """With its subsections, unless they are the book: `Preface` may have been given a higher rank than the chapters."""
    level, part = pieces[start].heading_level, part_named(pieces[start].text)

    def ends(piece: Piece, level: int) -> bool:
        if not piece.heading_level:
            return bool(_announced(piece))
        is_letter = len(piece.text) == 1 and part in (Part.INDEX, Part.GLOSSARY)
        return (not level or piece.heading_level <= level) and not is_letter

    stop = find_first(pieces, start + 1, len(pieces), lambda piece: ends(piece, level))
    has_chapters = part in (Part.PREFACE, Part.CREDITS) and any(
        is_chapter(piece.text) for piece in pieces[start + 1 : stop] if piece.heading_level
    )
    if has_chapters or 2 * (words[stop] - words[start]) > words[-1]:
        return find_first(pieces, start + 1, stop, lambda piece: ends(piece, 0))
    return stop


def _mark_title_page(pieces: list[Piece]) -> None:
    """In a book, the few words that come before its contents, its preface or its first chapter."""
    end, words = 0, 0.0
    for index, piece in enumerate(pieces):
        starts_book = piece.heading_level and piece.is_text and is_chapter(piece.text)
        if starts_book or piece.part is Part.PREFACE or (piece.part is Part.CONTENTS and words < PROSE / 3):
            end = index
        if piece.is_text and not piece.heading_level:  # a title page has few sentences
            words += piece.length * (1 if piece.length >= PROSE or piece.text.endswith(".") else 1 / 3)
        if starts_book or words >= _SHORTEST_TEXT:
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
