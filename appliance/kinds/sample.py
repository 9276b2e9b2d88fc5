"""A made-up class to try things on. Its work is analysed like any other."""

from pathlib import Path

from appliance.classroom.lessons.book import cut_book
from appliance.classroom.lessons.library import Library
from appliance.classroom.lessons.sections import to_editable
from appliance.classroom.people.classes import Classes
from appliance.classroom.people.roster import Roster, Slip
from appliance.classroom.work.progress import add_attempt
from appliance.kinds.essay.drafts import Brief, add_essay
from appliance.kinds.summary.settings import add_summaries
from appliance.readers.documents.reading import read_document
from appliance.readers.tables.reading import read_table
from appliance.store.database import Store
from appliance.text.document import Document

SAMPLES = Path(__file__).parents[1] / "samples"
CLASS_NAME = "Sample class"
# Each student's attempts, by their ids in the samples' tables. The first has none, for a teacher to sign in as.
_WORK = {
    "volcanoes": [[], ["thin", "fair", "strong"], ["copied", "fair"], ["short", "off-topic", "copied"], ["thin"], []],
    "bees": [[], ["strong"], ["thin"], ["word-list"], [], ["spanish", "fair"]],
}
_STUDENTS = 6


def add_sample_class(store: Store) -> list[Slip]:
    roster, library = Roster(store), Library(store)
    with store.transaction():
        ids = [roster.add(f"Sample Student {n}", [CLASS_NAME], f"sample{n}") for n in range(1, _STUDENTS + 1)]
        for lesson_id, histories in [*(_add_summary(library, topic) for topic in _WORK), _add_essay(library)]:
            library.assign([lesson_id], [Classes(store).require(CLASS_NAME)])
            version_id = library.lesson(lesson_id).version_id
            for student_id, history in zip(ids, histories, strict=False):
                for text in history:
                    add_attempt(store, student_id, lesson_id, version_id, text)
                    store.run("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?)", student_id, lesson_id, text)
    return roster.issue_pins(ids)


def _add_summary(library: Library, topic: str) -> tuple[int, list[list[str]]]:
    """The lesson's id, and each student's attempts at it."""
    [lesson_id] = add_summaries(library, cut_book(read_document(SAMPLES / f"{topic}.md")).lessons)
    rows = read_table(SAMPLES / f"{topic}-summaries.csv", ["id", "text"])
    texts = {row.cells["id"]: row.cells["text"] for row in rows}
    return lesson_id, [[texts[name] for name in history] for history in _WORK[topic]]


def _add_essay(library: Library) -> tuple[int, list[list[str]]]:
    title, question, *body = read_document(SAMPLES / "essay.md").blocks
    lesson_id = add_essay(library, "Street trees", Brief(question.text.removeprefix("Question: ")))
    early, whole = (to_editable(Document("", (title, *blocks))) for blocks in (body[:2], body[:-1]))
    return lesson_id, [[], [early, whole], [early]]
