"""A science question to try things on, with model-labelled answers and a small ontology."""

from appliance.classroom.lessons.library import Library
from appliance.kinds.answer.settings import AnswerLesson, add_question, usual_pass_level
from appliance.kinds.sample import SAMPLES
from appliance.levels.marks import read_marked
from appliance.levels.question import question_in, title_in
from appliance.readers.documents.reading import read_document
from appliance.store.database import Store


def add_sample_question(store: Store) -> int:
    document = read_document(SAMPLES / "pond.md")
    question, marked = question_in(document), read_marked(SAMPLES / "pond-answers.csv")
    lesson_id = add_question(Library(store), title_in(document), question, usual_pass_level(question))
    lesson = AnswerLesson(store, lesson_id)
    lesson.attach_ontology(SAMPLES / "pond.obo")
    lesson.import_examples(marked)
    return lesson_id
