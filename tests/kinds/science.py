"""The sample science question, set for a test's class, and a reading with review questions."""

from appliance.kinds.answer.review import AnswerReview
from appliance.kinds.answer.settings import add_question
from appliance.text.document import Block, Document, Part
from tests.pond import QUESTION

ROADS = Document(
    "Roman roads",
    (
        Block("The Romans ruled Britain for nearly four hundred years."),
        Block("They built their roads straight, so that soldiers could march quickly from fort to fort."),
        Block("Each road had a ditch on both sides, which carried the rain away."),
        Block("Why were the roads straight?", part=Part.QUESTIONS),
        Block("Soldiers could march quickly.", part=Part.ANSWERS),
        Block("What carried the rain away?", part=Part.QUESTIONS),
        *(Block(option, part=Part.OPTIONS) for option in ("Pipes", "Ditches")),
        Block("b", part=Part.ANSWERS),
        Block("Would you like to be a Roman?", part=Part.QUESTIONS),
    ),
)


def set_question(school, question=QUESTION):
    lesson_id = add_question(school.teacher.library, "The pond", question, question.scale[-2])
    school.teacher.library.assign([lesson_id], [school.class_id()])
    return lesson_id, AnswerReview(school.teacher, lesson_id)
