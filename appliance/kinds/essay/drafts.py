"""The essay as a kind of assignment: what is asked, what the worker found in a draft, and the student's notes."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import takewhile

from appliance.classroom.kind import ESSAY
from appliance.classroom.lessons.library import Library, Version
from appliance.classroom.lessons.sections import title_of
from appliance.classroom.names import MAX_NAME, clean_note
from appliance.classroom.work.attempts import Attempt
from appliance.errors import PrecisError
from appliance.essay.drawing import Places
from appliance.essay.notes import Notes
from appliance.essay.result import Essay
from appliance.store.database import Store
from appliance.text.document import Block, Document
from appliance.text.words import WORD

MAX_ESSAY_CHARACTERS = 100_000  # about 16,000 words


@dataclass(frozen=True)
class Brief:
    """It is stored as one text, for every screen and export to show: the question, then the lesson from its heading."""

    question: str
    lesson: Document | None = None
    may_paste: bool = True  # and open files

    @classmethod
    def of(cls, version: Version) -> "Brief":
        name, blocks = version.document.name, version.document.blocks
        asked = [block.text for block in takewhile(lambda block: not block.heading_level, blocks)]
        lesson = Document(name, blocks[len(asked) :])
        return cls("\n".join(asked) or name, lesson if lesson.paragraphs else None, version.settings["may_paste"])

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
    return library.add([brief.to_document(title)], ESSAY, {"may_paste": brief.may_paste})[0]


def edit_essay(library: Library, lesson_id: int, title: str, brief: Brief) -> None:
    document = brief.to_document(title)
    library.edit(lesson_id, title=document.name, document=document, settings={"may_paste": brief.may_paste})


@dataclass(frozen=True)
class Draft:
    """An attempt that the worker has analysed."""

    attempt: Attempt
    essay: Essay
    places: Places

    @classmethod
    def of(cls, attempt: Attempt) -> "Draft | None":
        if attempt.analysis is None or "essay" not in (detail := attempt.analysis.detail):
            return None
        places = {lemma: (x, y) for lemma, (x, y) in detail["places"].items()}
        return cls(attempt, Essay.unpack({"text": attempt.text} | detail["essay"]), places)


def latest_draft(attempts: Sequence[Attempt]) -> Draft | None:
    return next(filter(None, map(Draft.of, reversed(attempts))), None)


def why_unread(attempt: Attempt) -> str:
    """What to say of an attempt that is no `Draft`."""
    if attempt.waiting or attempt.analysis is None:
        return "Handed in and saved. The box is reading it..."
    return " ".join(attempt.analysis.detail.get("feedback", ())) or "The box could not read this draft. It is saved."


def read_notes(store: Store, student_id: int, lesson_id: int) -> Notes:
    detail = store.value("SELECT detail FROM reflections WHERE (student_id, lesson_id) = (?, ?)", student_id, lesson_id)
    return Notes(**json.loads(detail or "{}"))


def write_notes(store: Store, student_id: int, lesson_id: int, notes: Notes) -> None:
    with store.transaction():
        sql = "INSERT OR IGNORE INTO reflections (student_id, lesson_id, detail) VALUES (?, ?, '{}')"
        store.run(sql, student_id, lesson_id)
        work = {"student_id": student_id, "lesson_id": lesson_id}
        store.revise("reflections", work, detail=json.dumps(asdict(notes)))
