"""The sample science question, set for a test's class."""

from appliance.kinds.answer.review import AnswerReview
from appliance.kinds.answer.settings import add_question
from tests.pond import QUESTION


def set_question(school, question=QUESTION):
    lesson_id = add_question(school.teacher.library, "The pond", question, question.scale[-2])
    school.teacher.library.assign([lesson_id], [school.class_id()])
    return lesson_id, AnswerReview(school.teacher, lesson_id)
