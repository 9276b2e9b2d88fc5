"""A small real classroom for tests: a store on disk, with the shipped pack behind its worker."""

import csv
from functools import cache

from appliance.classroom.sign_in import SignIn
from appliance.kinds.sample import SAMPLES
from appliance.kinds.summary.settings import SummarySettings, add_summaries
from appliance.readers.documents.reading import read_document
from appliance.store.database import Store
from appliance.summary.assessment import Rules
from appliance.summary.scorer import Scorer
from appliance.text.document import Document
from appliance.worker.loop import Worker

PASSWORD = "chalk and slate"
VOLCANOES = Document("Volcanoes", read_document(SAMPLES / "volcanoes.md").blocks)
BEES = Document("Bees", read_document(SAMPLES / "bees.md").blocks)
with (SAMPLES / "volcanoes-summaries.csv").open(encoding="utf-8", newline="") as table:
    SUMMARIES = {row["id"]: row["text"] for row in csv.DictReader(table)}
# Three different and middling attempts.
TRIES = [SUMMARIES["fair"] + end for end in ("", " Ash makes good soil.", " Scientists watch for small earthquakes.")]
# Pass marks at the ends of the scale, so that no test leans on an exact score.
EASY, HARD = -2.0, 2.0

shared_scorer = cache(Scorer)


class School:
    def __init__(self):
        self.store = Store()
        self.teacher, self.recovery_code = SignIn(self.store).set_up("Teacher", PASSWORD)
        self.pins, self.ids = {}, {}

    def enrol(self, name, class_name="7A"):
        self.ids[name] = self.teacher.roster.add(name, [class_name])
        [slip] = self.teacher.roster.issue_pins([self.ids[name]])
        self.pins[name] = slip.pin
        return SignIn(self.store).sign_in(name, slip.pin)

    def assign(self, *documents, pass_mark=EASY, phrases=None, class_name="7A"):
        library = self.teacher.library
        lesson_ids = add_summaries(library, documents, "Nature")
        library.assign(lesson_ids, [self.class_id(class_name)])
        for lesson_id in lesson_ids:
            library.edit(lesson_id, settings=SummarySettings(Rules(pass_mark=pass_mark), phrases))
        return lesson_ids if len(lesson_ids) > 1 else lesson_ids[0]

    def class_id(self, name="7A"):
        return self.teacher.classes.find_or_add(name)

    def score(self):
        Worker(self.store).catch_up()

    def hand_in(self, student, lesson_id, *texts):
        for text in texts:
            student.submit(lesson_id, text)
            self.score()
        return student.attempts(lesson_id)[-1]

    def reasons(self):
        return [flag.reason.value for flag in self.teacher.review.flags()]
