import pytest

from appliance.classroom.work.results import State
from appliance.errors import PrecisError
from appliance.kinds.essay.drafts import Brief, edit_essay, rubric_mark
from appliance.kinds.essay.rubric import Criterion, Rubric
from tests.kinds.essays import EARLY, QUESTION, WHOLE, set_essay


def test_a_rubric_as_a_teacher_types_it():
    rubric = Rubric.parse("- Ideas : has two: at least\r\n\n  Neatness\n", "Weak; Fair ,Strong,")
    assert rubric == Rubric(
        (Criterion("Ideas", "has two: at least"), Criterion("Neatness")), ("Weak", "Fair", "Strong")
    )
    assert Rubric.parse(rubric.lines, ", ".join(rubric.levels)) == rubric


@pytest.mark.parametrize(
    ("criteria", "levels", "cause"),
    [
        ("", "a, b", "1 to 8"),
        ("Ideas", "Good", "2 to 6"),
        ("Ideas\nideas", "a, b", "same name"),
        (": why", "a, b", "name"),
    ],
)
def test_a_rubric_that_cannot_be_marked_is_refused(criteria, levels, cause):
    with pytest.raises(PrecisError, match=cause):
        Rubric.parse(criteria, levels)


def test_the_best_marked_draft_counts_and_outlasts_a_change_of_rubric(school):
    ada, lesson = school.enrol("Ada One"), set_essay(school)
    for text, levels, state in ((EARLY, [1, 2, 2, 2], State.REVISING), (WHOLE, [3, 3, 4, 4], State.PASSED)):
        mark = Rubric().mark(levels)
        school.teacher.review.grade(school.hand_in(ada, lesson, text).id, mark.percent, mark)
        assert ada.assignment(lesson).progress.state is state
    library = school.teacher.library
    edit_essay(library, library.lesson(lesson), "", Brief(QUESTION, rubric=Rubric.parse("Voice", "No, Yes")))
    assert school.hand_in(ada, lesson, f"{WHOLE} Thank you.").percent is None
    assert ada.assignment(lesson).progress.percent == 88
    assert rubric_mark(ada.attempts(lesson)[1]).in_words[-1] == ("Language", "Excellent")
