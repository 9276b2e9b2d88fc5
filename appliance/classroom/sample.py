"""A made-up class to try things on. Its summaries are scored like any others."""

from pathlib import Path

from appliance.classroom.classes import Classes
from appliance.classroom.library import Library
from appliance.classroom.roster import Roster, Slip
from appliance.classroom.sections import split_document
from appliance.classroom.store import Store
from appliance.classroom.student_desk import add_attempt
from appliance.classroom.summaries import add_summaries
from appliance.text.readers import read_document
from appliance.text.table import read_table

SAMPLES = Path(__file__).parents[1] / "samples"
CLASS_NAME = "Sample class"
_STUDENTS = 6


def add_sample_class(store: Store) -> list[Slip]:
    """The first student has done nothing yet, so that a teacher can sign in as them."""
    roster, library = Roster(store), Library(store)
    with store.transaction():
        ids = [roster.add(f"Sample Student {n}", [CLASS_NAME], f"sample{n}") for n in range(1, _STUDENTS + 1)]
        for topic in ("volcanoes", "bees"):
            [lesson_id] = add_summaries(library, split_document(read_document(SAMPLES / f"{topic}.md"), 0))
            library.assign([lesson_id], [Classes(store).require(CLASS_NAME)])
            version_id = library.lesson(lesson_id).version_id
            # The files begin with their best summaries, which become the students' latest.
            for index, row in reversed(list(enumerate(read_table(SAMPLES / f"{topic}-summaries.csv", ["text"])))):
                add_attempt(store, ids[1 + index % (_STUDENTS - 1)], lesson_id, version_id, row.cells["text"])
    return roster.issue_pins(ids)
