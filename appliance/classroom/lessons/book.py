"""A teacher's file as the lessons that it will become, beside what is left out and why."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from appliance.classroom.lessons.aid_sharing import share_aids
from appliance.classroom.lessons.cutting import Cutter
from appliance.classroom.lessons.sections import length_of, title_of
from appliance.classroom.names import MAX_NAME, name_key
from appliance.errors import PrecisError
from appliance.summary.scoring.language import reads_as_english
from appliance.text.blocks import SHOWN
from appliance.text.document import Block, Document, Part
from appliance.text.lemmas import Word, find_words

_LONGEST_SENTENCES = 100  # words, on average
_REASONS = {
    Part.CONTENTS: "contents or a list of links",
    Part.LICENCE: "a licence",
    Part.IMPRINT: "title page or imprint",
    Part.NOTES: "notes",
    Part.FURNITURE: "menus and notices of a web page",
    Part.INDEX: "an index",
    Part.REFERENCES: "references",
    Part.PREFACE: "a preface or an editor's note",
    Part.CREDITS: "thanks or credits",
}
# These may be scattered through a book, and are listed once.
_GATHERED = {
    Part.CONTENTS: "Contents",
    Part.LICENCE: "Licence",
    Part.IMPRINT: "Imprint",
    Part.NOTES: "Notes",
    Part.FURNITURE: "Around the article",
}


@dataclass(frozen=True)
class Section:
    document: Document
    words: int
    left_out: str = ""  # why it is unticked at first, if it is
    is_reversed: bool = False  # by the teacher

    @property
    def is_ticked(self) -> bool:
        return bool(self.left_out) == self.is_reversed

    @property
    def reason(self) -> str:
        return "" if self.is_ticked else self.left_out or "your choice"


@dataclass(frozen=True)
class Book:
    title: str
    sections: tuple[Section, ...]

    @property
    def lessons(self) -> list[Document]:
        return [section.document for section in self.sections if section.is_ticked]

    @property
    def chapters(self) -> list[Section]:
        """With those that the teacher skips, which show where the others belong if they are in the library already."""
        return [section for section in self.sections if section.is_ticked or not section.left_out]

    def ticked(self, ticks: Mapping[int, bool]) -> "Book":
        sections = list(self.sections)
        for place, tick in ticks.items():
            sections[place] = replace(sections[place], is_reversed=tick == bool(sections[place].left_out))
        return Book(self.title, tuple(sections))


def cut_book(document: Document, level: int | None = None) -> Book:
    """At every heading down to that level; 0 cuts nowhere, and None where a teacher would."""
    title = title_of(document)
    cutter = Cutter(document, title)
    spans = cutter.cut(level)
    shown = [
        tuple(block for block in document.all_blocks[span.start : span.stop] if block.part in SHOWN) for span in spans
    ]
    words = [find_words("\n".join(block.text for block in blocks)) for blocks in shown]
    aids = share_aids(document, [span.start for span in spans], words)
    placed = list(_left_out(document))
    for span, name, blocks, beside, found in zip(spans, cutter.titles(spans), shown, aids, words, strict=True):
        lesson = Document(name, (*blocks, *beside))
        first = next((at for at in range(span.start, span.stop) if _is_paragraph(document.all_blocks[at])), span.start)
        placed.append((first, Section(lesson, length_of(lesson), _fault(lesson, found, is_alone=len(spans) == 1))))
    book = Book(title, tuple(section for _, section in sorted(placed, key=lambda pair: pair[0])))
    if book.lessons:
        return book
    if len(spans) > 1:
        return cut_book(document, 0)
    raise _not_english(document)


def choose_sections(books: Sequence[Book], keep: Sequence[str], skip: Sequence[str]) -> list[Book]:
    """The books, with the sections of those titles made lessons or left out."""
    titles = {name_key(section.document.name) for book in books for section in book.sections}
    if unknown := [title for title in (*keep, *skip) if name_key(title) not in titles]:
        raise PrecisError(f"There is no section called “{unknown[0]}”. Use a title that the preview shows.")
    ticks = dict.fromkeys(map(name_key, keep), True) | dict.fromkeys(map(name_key, skip), False)
    keys = [[name_key(section.document.name) for section in book.sections] for book in books]
    return [
        book.ticked({at: ticks[key] for at, key in enumerate(own) if key in ticks})
        for book, own in zip(books, keys, strict=True)
    ]


def ways_to_cut(document: Document) -> list[int | None]:
    """The levels for `cut_book` that give different lessons, from the fewest lessons to the most. None is one."""
    cutter = Cutter(document, "")
    ways: dict[tuple[int, ...], int | None] = {}
    for level in (None, *sorted({0, *(block.heading_level for block in document.blocks)})):
        ways.setdefault(tuple(span.start for span in cutter.cut(level)), level)
    return [ways[starts] for starts in sorted(ways, key=len)]


def check_english(lesson: Document) -> None:
    if lesson.paragraphs and not reads_as_english(find_words(lesson.text)):
        raise _not_english(lesson)


def _fault(lesson: Document, words: list[Word], *, is_alone: bool) -> str:
    if not reads_as_english(words):
        return "not in English"
    stops = sum(map(lesson.text.count, ".?!"))
    return "a list, with no sentences" if len(words) > _LONGEST_SENTENCES * (stops + 1) and not is_alone else ""


def _not_english(document: Document) -> PrecisError:
    return PrecisError(
        f"{document.name} does not seem to be in English, and Précis reads only English. Choose another."
    )


def _is_paragraph(block: Block) -> bool:
    return block.part is Part.TEXT and not block.heading_level


def _left_out(document: Document) -> Iterator[tuple[int, Section]]:
    found: dict[tuple[Part, str], list[tuple[int, Block]]] = defaultdict(list)
    for part, run in groupby(enumerate(document.all_blocks), key=lambda placed: placed[1].part):
        name, level = _GATHERED.get(part, ""), 99
        for at, block in run if part in _REASONS else ():
            if part not in _GATHERED and 0 < block.heading_level <= level:
                name, level = block.text[:MAX_NAME], block.heading_level
            found[part, name or part.value.capitalize()].append((at, Block(block.text, block.heading_level)))
    for (part, name), placed in found.items():
        section = Document(name, tuple(block for _, block in placed))
        if words := length_of(section):
            yield placed[0][0], Section(section, words, _REASONS[part])
