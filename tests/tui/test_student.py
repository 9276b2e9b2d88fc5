import re

import pytest
from textual.events import Key
from textual.widgets import Input

from appliance.kinds.summary.ideas import set_ideas
from appliance.text.document import Document
from tests.classroom.school import BEES, HARD, SUMMARIES, TRIES, VOLCANOES
from tests.kinds.essays import set_essay
from tests.kinds.summaries import IDEAS
from tests.tui.seat import seat, writing
from tui.widgets.editor import Editor

ADA = "Ada One"


@pytest.fixture
def ada(school):
    return school.enrol(ADA)


def allow_pasting(school):
    school.teacher.roster.edit(school.ids[ADA], ADA, ["7A"], "aone", may_paste=True)


async def test_write_get_feedback_revise_pass_and_go_on(school, ada):
    lesson, _ = school.assign(VOLCANOES, BEES, phrases=("geothermal energy", "shield volcano"))
    allow_pasting(school)
    async with seat() as student:
        await student.matches("sign-in")
        await student.sign_in(ADA, school.pins[ADA])
        await student.matches("student-home")
        await student.press("down", "enter", then="This lesson opens when")
        student.app.clear_notifications()
        await student.press("up", "enter", then="Your summary")
        await student.type("Melted rock below the surface is called magma.", then="8 words, need 50")
        await student.until(lambda: ada.draft(lesson).endswith("magma."))
        await student.matches("student-writing")
        await student.press("ctrl+d", then="on its way")
        school.score()
        await student.sees("This try did not count. Write at least 50 words.")
        await student.press("ctrl+f", "end", then="«Melted rock below the surface is")
        await student.press("5", then="» 5 ")
        await student.press("enter", "ctrl+a")
        await student.paste(SUMMARIES["strong"])
        await student.press("ctrl+d", then="Feedback on try 2")
        school.score()
        await student.sees("You passed!")
        assert str(round(ada.attempts(lesson)[-1].analysis.score, 2)) not in student.screen
        await student.sees("Better than last time", "The length is right now.")
        await student.push("Feedback")
        await student.push("Earlier try", then="try 1 of 2")
        await student.push("Next lesson", then="Why Bees Matter")
        await student.press("escape", then="1 of 2 lessons done")


async def test_the_headline_says_when_a_try_did_not_count_and_when_to_go_on(school, ada):
    lesson = school.assign(VOLCANOES, pass_mark=HARD)
    school.hand_in(ada, lesson, TRIES[0])
    async with writing(school, ADA) as student:
        await student.sees("Keep going.")
        school.hand_in(ada, lesson, f"{TRIES[0]} Yes.")
        await student.sees("This try did not count. It is almost the same")
        school.hand_in(ada, lesson, *TRIES[1:])
        await student.sees("You can go on now.")
        assert "try again" not in student.screen


async def test_the_display_is_kept_for_each_student(school, ada):
    school.enrol("Ben Two")
    async with seat() as student:
        await student.sign_in(ADA, school.pins[ADA])
        await student.push("Display")
        await student.click("High contrast")
        await student.until(lambda: student.app.theme == "contrast")
        for name, theme in (("Ben Two", "dark"), (ADA, "contrast")):
            await student.press("ctrl+q")
            await student.sign_in(name, school.pins[name])
            assert student.app.theme == theme


async def test_a_tall_screen_spaces_the_lessons_out_for_a_finger(school, ada):
    school.assign(*(Document(f"Part {n}", VOLCANOES.blocks) for n in range(1, 31)))
    async with seat((88, 40)) as student:
        await student.sign_in(ADA, school.pins[ADA])
        await student.until(lambda: re.search(r"Part 1 .*\n║ +.? ?║\n.*Part 2 ", student.screen))
        await student.press("end", then="> Part 30")
        await student.click("Part 28")
        await student.sees("> Part 28", "This lesson opens when")


async def test_old_feedback_opens_the_old_text_by_mouse_in_three_panes(school, ada):
    lesson, library = school.assign(VOLCANOES), school.teacher.library
    set_ideas(library, library.lesson(lesson), IDEAS)
    school.hand_in(ada, lesson, SUMMARIES["fair"])
    library.edit(lesson, document=BEES)
    async with writing(school, ADA, (140, 40)) as student:
        await student.sees("Why Bees Matter", "Feedback on try 1")
        await student.click("paragraph 5")
        await student.sees("Lesson as it was", "» 5 ")
        await student.push("Lesson")
        await student.sees("Why Bees Matter")


async def test_pasting_is_off_but_moving_ones_own_words_is_not(school, ada):
    school.assign(VOLCANOES)
    async with writing(school, ADA) as student:
        await student.paste("From elsewhere")
        await student.sees("Pasting is off")
        student.app.copy_to_clipboard("From another field")
        await student.type("Mine", "ctrl+v", "f7", "ctrl+x", "ctrl+v", "ctrl+v")
        assert student.app.screen.editor.text == "MineMine"


async def test_a_paste_that_is_too_long_is_refused(school, ada):
    school.assign(VOLCANOES)
    allow_pasting(school)
    async with writing(school, ADA) as student:
        await student.type("Short draft")
        await student.paste("x " * 20_000)
        await student.sees("There is room for")
        assert student.app.screen.editor.text == "Short draft"


async def test_an_idle_seat_saves_and_leaves_nothing_behind(school, ada):
    lesson = school.assign(VOLCANOES)
    school.enrol("Ben Two")
    async with writing(school, ADA) as student:
        desk = student.app.desk
        await student.type("My private words", "f7", "ctrl+c", "f4", then="What is hard?")
        student.app.last_touched -= 15 * 60 - 20
        await student.sees("Still there?")
        student.app.last_touched -= 60
        await student.sees("Nobody was typing")
        assert (ada.draft(lesson), student.app.clipboard, desk.is_open) == ("My private words", "", False)
        await student.type("Half a name", then="Half a name")
        student.app.last_touched -= 15 * 60
        await student.sees("Type the name")
        assert [field.value for field in student.app.screen.query(Input)] == ["", ""]
        await student.sign_in("Ben Two", school.pins["Ben Two"])
        await student.press("enter", then="Your summary")
        await student.press("ctrl+z", "ctrl+y", "ctrl+v")
        assert student.app.screen.query_one(Editor).text == ""


async def test_a_student_reaches_no_palette_and_no_shell(school, ada):
    async with seat() as student:
        await student.fill(ADA, "wrong", then="do not match")
        await student.fill(school.pins[ADA], then="You have no lessons yet")
        await student.press("ctrl+p", "ctrl+c", "ctrl+z", "ctrl+backslash", "3", "n")
        assert type(student.app.screen).__name__ == "Home"
        await student.press("f1", then="Précis for students")
        await student.press("ctrl+q", then="PIN or password")
        await student.press("ctrl+q", then="sign in as a teacher")
        assert student.app.is_running


async def test_a_draft_that_cannot_be_saved_is_not_dropped_silently(school, ada):
    school.assign(VOLCANOES)
    async with writing(school, ADA) as student:
        student.app.accounts._store.run("PRAGMA query_only = ON")
        await student.type("Keep me", "escape", then="could not be saved")
        await student.press("escape", then="Keep me")
        await student.press("escape", then="could not be saved")
        await student.press("enter", then="Keep me")


async def test_nothing_that_the_last_person_pressed_puts_a_pin_on_show(school, ada):
    async with seat() as student:
        await student.sees("PIN or password")
        await student.fill("Ben", "wrong", then="do not match")
        await student.press("escape", "enter")
        assert "do not match" not in student.screen
        await student.sign_in(ADA, school.pins[ADA])


async def test_a_long_book_does_not_hide_what_was_set_after_it(school, ada):
    school.assign(*(Document(f"Part {n}", VOLCANOES.blocks) for n in range(1, 41)))
    school.hand_in(ada, set_essay(school), "Trees give shade.")
    async with seat() as student:
        await student.sign_in(ADA, school.pins[ADA])
        await student.sees("> Part 1", "Street trees", "█░")


async def test_a_pin_typed_ahead_on_a_busy_box_goes_to_its_own_field(school, ada):
    async with seat() as student:
        await student.sees("PIN or password")
        for key in (*"Ada", "enter", *"123"):
            student.app.post_message(Key(key, key if len(key) == 1 else None))
        await student.until(lambda: [field.value for field in student.app.screen.query(Input)] == ["Ada", "123"])
