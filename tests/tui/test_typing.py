"""Nothing that a student types is lost."""

import pytest
from textual.events import Key

from tests.classroom.school import VOLCANOES
from tests.tui.seat import writing

ADA = "Ada One"


@pytest.fixture
def ada(school):
    return school.enrol(ADA)


@pytest.fixture
def lesson(school, ada):
    return school.assign(VOLCANOES)


async def test_a_seat_left_open_takes_in_what_was_written_elsewhere(school, ada, lesson):
    async with writing(school, ADA) as student:
        editor = student.app.screen.editor
        ada.save_draft(lesson, "Lava is hot.")
        await student.sees("Lava is hot.", "another computer")
        ada.save_draft(lesson, "Lava is hot. It cools.")
        editor.insert(" ")  # before the seat has looked
        await student.press("ctrl+s", then="Lava is hot. It cools.")
        await student.press("ctrl+z")
        assert editor.text == ada.draft(lesson) == "Lava is hot. It cools. "
        assert ada.attempts(lesson) == []


async def test_a_full_disk_is_retried_after_signing_out_and_never_called_saved(school, ada, lesson):
    async with writing(school, ADA) as student:
        store = student.app.accounts._store
        store.run("VACUUM")
        store.run("PRAGMA max_page_count = 1")  # no more than it has
        student.app.screen.editor.insert(text := "Keep me. " * 1000)
        await student.press("ctrl+s", then="NOT saved")
        student.app.last_touched -= 60 * 60
        await student.sees("PIN or password", "not saved yet")
        assert "Keep me" not in student.screen
        assert "saved and signed out" not in student.screen
        store.run("PRAGMA max_page_count = 1000000")
        await student.sees("is saved now", "Type the name")
    assert ada.draft(lesson) == text


async def test_a_new_pin_saves_the_draft_first(school, ada, lesson, monkeypatch):
    monkeypatch.setattr("tui.student.work.SAVE_SECONDS", 600)
    async with writing(school, ADA) as student:
        await student.type("My last words")
        school.teacher.roster.issue_pins([school.ids[ADA]])
        await student.sees("PIN or password", "You have been signed out")
    assert school.teacher.review.draft(school.ids[ADA], lesson) == "My last words"


async def test_every_key_reaches_the_draft_after_feedback_and_after_reading(school, ada, lesson):
    async with writing(school, ADA) as student:
        editor = student.app.screen.editor
        await student.type("Lava", "ctrl+d", then="on its way")
        school.score()
        await student.sees("did not count")
        await student.press("space", "2", "3", "backspace", "ctrl+l", "space", "x", "ctrl+f", "backspace", "!")
        await student.until(lambda: editor.text == "Lava 2 !")


async def test_the_editors_keys_are_a_word_processors(school, ada, lesson):
    async with writing(school, ADA) as student:
        editor = student.app.screen.editor
        await student.type("One two three", "ctrl+x", "ctrl+u", "ctrl+backspace")
        assert editor.text == "One two "
        await student.press("ctrl+a")
        assert editor.selected_text == "One two "
        student.app.post_message(Key("z", "z"))
        await student.until(lambda: editor.text == "z")
