"""A class with six weeks of work, in which Ada learns to use her own words and Ben goes on copying and misspelling."""

import time
from unittest.mock import patch

from appliance.kinds.summary.settings import SummarySettings
from appliance.text.document import Document
from appliance.worker.proofreader import Proofreader
from tests.classroom.school import SUMMARIES, VOLCANOES

OWN = SUMMARIES["strong"]
COPIED = " ".join(VOLCANOES.paragraphs[:2])
MISSPELT = f"{COPIED} I beleive the peple shoud allways be carefull becuase it is dangerus. it is very hot."
WORK = {"Ada One": [COPIED] * 3 + [OWN] * 3, "Ben Two": [MISSPELT] * 6, "Cy Three": []}
FIRST_MONDAY = time.mktime((2026, 9, 7, 10, 0, 0, 0, 0, -1))


def teach_a_term(school):
    """Returns the lessons."""
    students = {name: school.enrol(name) for name in WORK}
    library = school.teacher.library
    lessons = [library.add([Document(f"Week {n}", VOLCANOES.blocks)], SummarySettings())[0] for n in range(1, 7)]
    library.assign(lessons, [school.class_id()])
    for name, texts in WORK.items():
        for week, (lesson, text) in enumerate(zip(lessons, texts, strict=False)):
            with patch("time.time", return_value=FIRST_MONDAY + week * 7 * 24 * 3600):
                students[name].submit(lesson, text)
    school.score()
    proofreader = Proofreader(school.store)
    while proofreader.read_some():
        pass
    return lessons
