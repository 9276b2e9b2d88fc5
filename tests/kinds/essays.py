"""An essay question and two drafts, for tests to share."""

from appliance.kinds.essay.drafts import Brief, add_essay
from tests.samples import SAMPLES

_title, _question, *_body = (SAMPLES / "essay.md").read_text(encoding="utf-8").strip().split("\n\n")
QUESTION = _question.removeprefix("Question: ")
EARLY, WHOLE = ("\n\n".join([_title, *paragraphs]) for paragraphs in (_body[:2], _body))


def set_essay(school, question=QUESTION, lesson=None):
    lesson_id = add_essay(school.teacher.library, "Street trees", Brief(question, lesson))
    school.teacher.library.assign([lesson_id], [school.class_id()])
    return lesson_id
