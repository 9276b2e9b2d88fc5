"""A science question to try things on, with model-labelled answers and a small ontology."""

from appliance.classroom.answers import AnswerLesson, AnswerSettings, add_question, usual_pass_level
from appliance.classroom.library import Library
from appliance.classroom.sample import SAMPLES
from appliance.classroom.store import Store
from appliance.levels.marks import read_marked
from appliance.levels.question import question_in, title_in
from appliance.text.readers import read_document


def add_sample_question(store: Store) -> int:
    document = read_document(SAMPLES / "pond.md")
    question, marked = question_in(document), read_marked(SAMPLES / "pond-answers.csv")
    lesson_id = add_question(Library(store), title_in(document), AnswerSettings(question, usual_pass_level(question)))
    lesson = AnswerLesson(store, lesson_id)
    lesson.attach_ontology(SAMPLES / "pond.obo")
    lesson.import_examples(marked)
    return lesson_id
