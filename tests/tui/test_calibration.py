import pytest

from appliance.classroom.records import Outcome
from appliance.errors import PrecisError
from appliance.kinds.summary.calibration import agreement
from appliance.kinds.summary.ideas import set_ideas
from tests.classroom.school import BEES, SUMMARIES, VOLCANOES
from tests.kinds.summaries import IDEAS
from tests.samples import BEES as BEE_SUMMARIES
from tests.tui.seat import teacher_at


@pytest.fixture
def lesson(school):
    lesson = school.assign(VOLCANOES, pass_mark=0.55)
    set_ideas(school.teacher.library, school.teacher.library.lesson(lesson), IDEAS)
    for name in ("strong", "thin", "fair", "fair too"):
        school.hand_in(school.enrol(f"Writes {name}"), lesson, SUMMARIES[name.split()[0]])
    return lesson


def latest(school, name, lesson):
    return school.teacher.review.attempts(school.ids[name], lesson)[-1]


async def test_the_nearest_to_the_pass_mark_comes_first_and_marks_move_later_scores(school, lesson):
    before = latest(school, "Writes fair", lesson).analysis.score
    async with teacher_at() as teacher:
        await teacher.press("i", then="Once you mark 3")
        await teacher.press("m", then="near the pass mark")
        assert "> Writes fair" in teacher.screen
        assert "[paragraph 2]" in teacher.screen
        await teacher.press("p", then="> Writes fair too")
        await teacher.press("s", then="Your Content score")
        await teacher.fill("0,7", then="> Writes strong")
        await teacher.press("p", then="agreed with 1 of your 3 marks. Later Content scores move by +")
    offset = agreement(school.store, lesson).offset
    assert 0.1 < offset < 0.5
    later = school.hand_in(school.enrol("Later"), lesson, SUMMARIES["fair"])
    assert later.analysis.score == pytest.approx(before + offset)
    assert latest(school, "Writes fair", lesson).analysis.score == before

    other = school.assign(BEES)
    assert school.hand_in(school.enrol("Other"), other, BEE_SUMMARIES["fair"]).analysis.detail.offset == 0


def test_a_verdict_keeps_an_earlier_score_and_a_wild_score_is_refused(school, lesson):
    review, attempt = school.teacher.review, latest(school, "Writes thin", lesson)
    with pytest.raises(PrecisError, match="from -2 to 4"):
        review.grade(attempt.id, 85)
    review.grade(attempt.id, 1.0)
    assert latest(school, "Writes thin", lesson).outcome is Outcome.PASSED
    review.override(attempt.id, Outcome.REVISE)
    assert latest(school, "Writes thin", lesson).mark.grade == 1.0


def test_a_released_copy_does_not_count_towards_calibration(school, lesson):
    copied = school.hand_in(school.enrol("Copies"), lesson, SUMMARIES["copied"])
    school.teacher.review.release(copied.id)
    school.score()
    school.teacher.review.override(copied.id, Outcome.REVISE)
    assert agreement(school.store, lesson).marked == 0
