from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from appliance.errors import PrecisError
from appliance.kinds.sample import add_sample_class
from appliance.kinds.summary.bands import spread
from appliance.kinds.summary.insights import lesson_insights
from appliance.kinds.summary.settings import add_summaries
from appliance.text.differences import word_differences
from appliance.text.document import Block, Document
from tests.classroom.school import SUMMARIES, VOLCANOES

LONG = Block("The word. " * 750)


def test_lessons_are_added_once_and_all_or_none(school):
    library = school.teacher.library
    with pytest.raises(PrecisError, match="no paragraph"):
        add_summaries(library, [VOLCANOES, Document("Bare", (Block("Only a heading", 1),))], "Book")
    with pytest.raises(PrecisError, match="Split it"):
        add_summaries(library, [Document("Huge", (LONG,) * 70)])
    assert library.lessons() == []
    assert add_summaries(library, [VOLCANOES]) == add_summaries(library, [VOLCANOES])


def test_insights_count_each_students_latest_and_find_the_copy(school):
    ada, ben, cal, dee, eve = map(school.enrol, ["Ada", "Ben", "Cal", "Dee", "Eve"])
    lesson = school.assign(VOLCANOES)
    school.hand_in(ada, lesson, SUMMARIES["thin"], SUMMARIES["strong"])
    school.hand_in(ben, lesson, SUMMARIES["strong"].replace("mostly", "often").replace("gently", "softly"))
    school.hand_in(cal, lesson, SUMMARIES["fair"])
    for student in (dee, eve):  # both copy the lesson, not each other
        school.hand_in(student, lesson, VOLCANOES.paragraphs[1])
    found = lesson_insights(school.teacher, school.class_id(), lesson)
    assert (found.handed_in, found.scored, sum(found.spread.values())) == (5, 3, 3)
    latest = (school.teacher.review.attempts(student, lesson)[-1].analysis.detail for student in school.ids.values())
    missed = Counter(one.idea for result in latest if not result.rejected for one in result.ideas if not one.said)
    assert missed
    assert dict(found.missed) == missed
    assert [(found.names[m.first.student_id], found.names[m.second.student_id]) for m in found.matches] == [
        ("Ada", "Ben")
    ]


@given(st.lists(st.floats(-10, 10)))
def test_every_score_falls_in_one_band(scores):
    assert sum(spread(scores).values()) == len(scores)


@given(st.text("ab \n", max_size=40), st.text("ab \n", max_size=40))
def test_differences_hold_both_texts(before, after):
    runs = word_differences(before, after)
    assert " ".join(words for change, words in runs if change != "added").split() == before.split()
    assert " ".join(words for change, words in runs if change != "removed").split() == after.split()


def test_the_sample_class_is_plainly_a_sample_and_really_scored(school):
    assert all(slip.student.name.startswith("Sample Student") for slip in add_sample_class(school.store))
    assert school.store.value("SELECT count(*) FROM analyses") == 0
    school.score()
    assert {row[0] for row in school.store.rows("SELECT model_outcome FROM results")} >= {"passed", "rejected"}
