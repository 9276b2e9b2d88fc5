"""Headings that the writer did not mark, and those that are set as two."""

import re
from collections.abc import Iterator
from itertools import groupby

from appliance.readers.documents.labels import CHAPTERS, VOLUMES, heading_key, label_of, without_labels
from appliance.readers.documents.part_names import OUTSIDE_CHAPTERS, part_named
from appliance.readers.documents.pieces import Piece, ends_sentence, looks_like_heading
from appliance.text.blocks import Part

_LONGEST_TITLE = 25  # words
_LONGEST_CONTENTS = 50_000  # letters
_UNNUMBERED = re.compile(r"(?:Prologue|Epilogue|Afterword|Postscript|Appendix(?: \w+)?)(?:[.:].{,60})?$", re.I)
_SMALL_WORD = 3  # letters, which a title may leave in lower case


def guess_headings(pieces: list[Piece]) -> None:
    """Where the writer used no styles, a heading is a short line with no full stop, above some text."""
    if any(piece.heading_level for piece in pieces[1:]):
        return
    short = [not piece.is_item and looks_like_heading(piece.text) for piece in pieces]
    for is_short, group in groupby(range(len(pieces)), key=short.__getitem__):
        run = list(group)
        start, stop = run[0], run[-1] + 1
        if not is_short or stop == len(pieces):
            continue
        introduced = start > 0 and pieces[start - 1].text.endswith(":")
        if introduced or len(run) > 2:  # a list without bullets, a table's cells, or a cover's lines
            run = [] if start else sorted({0, run[-1]})
        for index in run:
            pieces[index] = pieces[index]._replace(heading_level=pieces[index].heading_level or (2 if index else 1))


def find_headings(pieces: list[Piece]) -> list[Piece]:
    """As `guess_headings`, but in a book the chapters outrank any other short line."""
    places = [index for index, piece in enumerate(pieces) if piece.is_text]
    text = [pieces[index] for index in places]
    is_styled = any(piece.heading_level and part_named(piece.text) not in OUTSIDE_CHAPTERS for piece in text[1:])
    chapters = _labelled_chapters(text)
    if is_styled:
        _promote(text, chapters)
    else:
        text[1:] = [piece._replace(heading_level=0) if piece.heading_level else piece for piece in text[1:]]
        guess_headings(text)
        _spare_study_aids(text)
        contents = heading_key(" ".join(piece.text for piece in pieces if piece.part is Part.CONTENTS))
        _rank(text, chapters or _listed(text, contents[:_LONGEST_CONTENTS]) or _in_capitals(text))
    found = list(pieces)
    for index, piece in zip(places, text, strict=True):
        is_kept = not piece.heading_level and found[index].heading_level
        found[index] = piece._replace(heading_level=2) if is_kept else piece
    return list(_join_labels(_skip_headnotes(found)))


def _spare_study_aids(text: list[Piece]) -> None:
    """A short question under `Questions`, or a term under `Glossary`, is no heading."""
    inside = None
    for index, piece in enumerate(text):
        is_entry = (
            index + 1 < len(text)
            and text[index + 1].length < 30
            and all(p.heading_level for p in text[index + 2 : index + 3])
        )
        if named := part_named(piece.text):
            inside = named
        elif piece.heading_level:
            if (inside is Part.QUESTIONS and piece.text.endswith("?")) or (inside is Part.GLOSSARY and is_entry):
                text[index] = piece._replace(heading_level=0)
            else:
                inside = None


def _is_title(text: str) -> bool:
    words = re.findall(r"[^\W\d][\w'’]*", text[:300])
    capitalised = all(word[0].isupper() or len(word) <= _SMALL_WORD or word in ("with", "from") for word in words)
    fits = 0 < len(words) <= _LONGEST_TITLE and "|" not in text and not text.endswith((",", ":", "?”", "!”", ".”", '"'))
    return fits and (capitalised or looks_like_heading(text))


def _labelled_chapters(text: list[Piece]) -> list[int]:
    """Lines such as `CHAPTER II.`; or, in a book with none, such as `II.` or `II. THE VALLEY`."""
    labels = {
        index: label
        for index, piece in enumerate(text[:-1])
        if (label := label_of(piece.text)) and "|" not in piece.text and not piece.text[0].islower()
        if not label.name or (_is_title(label.name) and not label.name[0].islower())
    }
    named = [index for index, label in labels.items() if label.kind in CHAPTERS | VOLUMES and not text[index].is_item]
    numbered = [
        index
        for index, label in labels.items()
        if not label.kind and not text[index].is_item and not {index - 1, index + 1} & labels.keys()
        if label.name.isupper()
        or (not label.name and ends_sentence(text[index - 1].text))
        or text[index].text[0] in "IVX"
    ]
    return named if len(named) > 1 else numbered if len(numbered) > 2 else []


def _listed(text: list[Piece], contents: str) -> list[int]:
    """The headings that the table of contents names, each where it first stands."""
    keys = {
        heading_key(without_labels(piece.text)): index
        for index, piece in reversed([*enumerate(text)])
        if _may_head(piece)
    }
    listed = sorted(index for key, index in keys.items() if len(key) > 3 and key in contents)
    return listed if len(listed) > 2 else []


def _in_capitals(text: list[Piece]) -> list[int]:
    found = [index for index, piece in enumerate(text[1:-1], 1) if piece.text.isupper() and _may_head(piece)]
    found = [index for index in found if ends_sentence(text[index + 1].text) and not text[index + 1].text.isupper()]
    return found if len(found) > 1 and len({text[index].text for index in found}) * 2 > len(found) else []


def _may_head(piece: Piece) -> bool:
    in_capitals = piece.text.isupper() and piece.length > 1 and piece.text[0].isalpha() and piece.text[-1] not in "!?"
    return bool(piece.heading_level) or (in_capitals and not piece.is_item and _is_title(piece.text))


def _promote(text: list[Piece], chapters: list[int]) -> None:
    """Chapters that were set as plain paragraphs, among other headings that have styles."""
    labels = [label_of(text[index].text) for index in chapters]
    if all(label and label.kind in CHAPTERS for label in labels) and not any(text[at].heading_level for at in chapters):
        level = min((piece.heading_level for piece in text[1:] if piece.heading_level), default=2)
        if not any((label := label_of(piece.text)) and label.kind for piece in text if piece.heading_level):
            for index in chapters:
                text[index] = text[index]._replace(heading_level=level)


def _rank(text: list[Piece], chapters: list[int]) -> None:
    if not chapters:
        return
    kinds = {index: label.kind if (label := label_of(text[index].text)) else "" for index in chapters}
    in_volumes = sum(kind in VOLUMES for kind in kinds.values()) > 1 and not VOLUMES.issuperset(kinds.values())
    level = 3 if in_volumes else 2
    for index, piece in enumerate(text):
        above = label_of(text[index - 1].text) if index - 1 in kinds else None
        if index in kinds:
            text[index] = piece._replace(heading_level=2 if kinds[index] in VOLUMES else level)
        elif above and not above.name and _is_title(piece.text):
            text[index] = piece._replace(heading_level=text[index - 1].heading_level)
        elif not piece.is_item and (part_named(piece.text) in OUTSIDE_CHAPTERS or _UNNUMBERED.match(piece.text)):
            text[index] = piece._replace(heading_level=2)
        elif piece.heading_level > 1:
            text[index] = piece._replace(heading_level=2 if index < chapters[0] else level + 1)


def _subheadings(pieces: list[Piece], start: int) -> list[int]:
    """The places of the highest headings under the one at `start`."""
    inside = []
    for index in range(start + 1, len(pieces)):
        if 0 < pieces[index].heading_level <= pieces[start].heading_level:
            break
        if pieces[index].heading_level:
            inside.append(index)
    top = min((pieces[index].heading_level for index in inside), default=0)
    return [index for index in inside if pieces[index].heading_level == top]


def _skip_headnotes(pieces: list[Piece]) -> list[Piece]:
    """An anthology numbers its selections, and puts the editor's note between each number and the title."""
    numbers = [index for index, piece in enumerate(pieces) if piece.heading_level and piece.text.isdecimal()]
    titles = [_subheadings(pieces, index) for index in numbers]
    if len(numbers) > 2 and all(len(found) == 1 for found in titles):
        for number, [title] in zip(numbers, titles, strict=True):
            if title > number + 1:
                pieces[title] = pieces[title]._replace(heading_level=pieces[number].heading_level)
                pieces[number] = pieces[number]._replace(text=f"Note on {pieces[title].text}")
                pieces[number:title] = [piece._replace(part=Part.PREFACE) for piece in pieces[number:title]]
    return pieces


def _join_labels(pieces: list[Piece]) -> Iterator[Piece]:
    """`CHAPTER II.` and the title below it are one heading."""
    joined = -1
    for index, piece in enumerate(pieces):
        if index == joined:
            continue
        label = label_of(piece.text) if piece.heading_level and piece.is_text and index + 1 < len(pieces) else None
        title = pieces[index + 1] if label and not label.name else Piece("")
        is_title = title.heading_level and title.is_text and not label_of(title.text) and not part_named(title.text)
        if is_title and (title.heading_level <= piece.heading_level or len(_subheadings(pieces, index)) == 1):
            text = f"{piece.text.rstrip('.:')}. {title.text}"
            piece, joined = Piece(text, min(piece.heading_level, title.heading_level)), index + 1
        yield piece
