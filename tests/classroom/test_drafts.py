import pytest
from hypothesis import given
from hypothesis import strategies as st

from appliance.classroom.sign_in import SignIn
from appliance.classroom.work.drafts import merge_drafts
from appliance.errors import PrecisError
from tests.classroom.school import VOLCANOES


@pytest.mark.parametrize(
    ("base", "stored", "typed", "merged"),
    [
        ("Lava is hot.", "Lava is hot. It cools.", "Lava is hot. ", "Lava is hot. It cools. "),
        ("Lava is hot.", "Red lava is hot.", "Lava is hot. It cools.", "Red lava is hot. It cools."),
        ("One two three", "One three", "One two three four", "One three four"),
        ("", "From B.", "From A.", "From B. From A."),
        ("Old words", "Old words and new", "", " and new"),
    ],
)
def test_two_seats_changes_are_both_kept(base, stored, typed, merged):
    assert merge_drafts(base, stored, typed) == merged


def edited(letter):
    """Some of the words b0 to b7, with words of its own among them."""
    places = st.lists(st.tuples(st.booleans(), st.booleans()), min_size=8, max_size=8)
    return places.map(
        lambda kept: " ".join(
            word for n, (new, old) in enumerate(kept) for word in [f"{letter}{n}"] * new + [f"b{n}"] * old
        )
    )


@given(edited("s"), edited("t"))
def test_no_new_word_is_lost_and_no_word_that_both_kept(stored, typed):
    merged = merge_drafts(" ".join(f"b{n}" for n in range(8)), stored, typed).split()
    for own, other in ((stored, typed), (typed, stored)):
        assert {word for word in own.split() if word[0] != "b" or word in other.split()} <= set(merged)


def test_a_stale_seat_does_not_overwrite_the_draft(school):
    here, lesson = school.enrol("Ada One"), school.assign(VOLCANOES)
    SignIn(school.store).sign_in("Ada One", school.pins["Ada One"]).save_draft(lesson, "From B.", "")
    assert here.save_draft(lesson, " ", "") == here.draft(lesson) == "From B. "


def test_an_open_draft_can_be_saved_after_a_new_pin_but_not_after_signing_out(school):
    ada, lesson = school.enrol("Ada One"), school.assign(VOLCANOES)
    ada.draft(lesson)
    school.teacher.roster.issue_pins([school.ids["Ada One"]])
    ada.save_draft(lesson, "Last words")
    assert school.teacher.review.draft(school.ids["Ada One"], lesson) == "Last words"
    ada.close()
    with pytest.raises(PrecisError, match="signed out"):
        ada.save_draft(lesson, "Later words")


def test_an_erased_students_last_words_are_dropped(school):
    ada, lesson = school.enrol("Ada One"), school.assign(VOLCANOES)
    ada.draft(lesson)
    school.teacher.roster.erase(school.ids["Ada One"])
    ada.save_draft(lesson, "Last words")
    assert school.store.value("SELECT count(*) FROM drafts") == 0
