"""The essay as a kind of assignment: what is asked, what the worker found in a draft, and the student's notes."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import ClassVar, cast

from msgspec import Raw
from msgspec.structs import replace

from appliance.classroom.lessons.library import Library
from appliance.classroom.lessons.sections import title_of
from appliance.classroom.names import MAX_NAME, clean_note
from appliance.classroom.records import Attempt, Detail, Lesson, Settings, Version
from appliance.errors import PrecisError
from appliance.essay.drawing import Places
from appliance.essay.result import Essay
from appliance.kinds.essay.rubric import Rubric, RubricMark
from appliance.store.codec import decode
from appliance.text.document import Block, Document
from appliance.text.words import WORD

_NULL = Raw(b"null")


class EssaySettings(Settings, frozen=True):
    kind: ClassVar[str] = "essay"
    may_paste: bool = True  # and open files
    rubric: Rubric = Rubric()


def rubric_mark(attempt: Attempt) -> RubricMark | None:
    return cast(RubricMark | None, attempt.mark.detail)


class EssayDetail(Detail, frozen=True):
    """The large parts stay as JSON until a `Draft` is made of them."""

    essay: Raw = _NULL
    places: Raw = _NULL


@dataclass(frozen=True)
class Brief:
    """It is stored as one text, for every screen and export to show: the question, then the lesson from its heading."""

    question: str
    lesson: Document | None = None
    may_paste: bool = True  # and open files
    rubric: Rubric = dataclasses.field(default_factory=Rubric)

    @classmethod
    def of(cls, version: Version) -> "Brief":
        name, blocks = version.document.name, version.document.blocks
        asked = [block.text for block in takewhile(lambda block: not block.heading_level, blocks)]
        lesson = Document(name, blocks[len(asked) :])
        settings = cast(EssaySettings, version.settings)
        return cls("\n".join(asked) or name, lesson if lesson.paragraphs else None, settings.may_paste, settings.rubric)

    def to_document(self, title: str) -> Document:
        if not WORD.search(self.question):
            raise PrecisError("The question is empty. Type what the essay should answer.")
        blocks = [Block(" ".join(line.split())) for line in clean_note(self.question).split("\n") if line.strip()]
        title = title.strip() or blocks[0].text[:MAX_NAME]
        if self.lesson:
            if not self.lesson.blocks[0].heading_level:
                blocks.append(Block(title_of(self.lesson), 1))
            blocks += self.lesson.blocks
        return Document(title, tuple(blocks))


def add_essay(library: Library, title: str, brief: Brief) -> int:
    """Without a title, the question is the title."""
    return library.add([brief.to_document(title)], EssaySettings(brief.may_paste, brief.rubric))[0]


def edit_essay(library: Library, seen: Lesson, title: str, brief: Brief) -> None:
    document = brief.to_document(title)
    settings = replace(library.version(seen.version_id).settings, may_paste=brief.may_paste, rubric=brief.rubric)
    library.edit(seen.id, title=document.name, document=document, settings=settings, seen=seen)


@dataclass(frozen=True)
class Draft:
    """An attempt that the worker has analysed."""

    attempt: Attempt
    essay: Essay
    places: Places

    @classmethod
    def of(cls, attempt: Attempt) -> "Draft | None":
        detail = attempt.analysis and attempt.analysis.detail
        if not detail or detail.essay == _NULL:
            return None
        essay = decode(detail.essay, Essay)
        return cls(attempt, dataclasses.replace(essay, text=essay.text or attempt.text), decode(detail.places, Places))


def latest_draft(attempts: Sequence[Attempt]) -> Draft | None:
    return next(filter(None, map(Draft.of, reversed(attempts))), None)


def why_unread(attempt: Attempt) -> str:
    """What to say of an attempt that is no `Draft`."""
    if attempt.waiting or attempt.analysis is None:
        return "Handed in and saved. Précis is reading it..."
    return " ".join(attempt.feedback) or "Précis could not read this draft. It is saved."
