from contextlib import asynccontextmanager

import pytest

from appliance.classroom.work.results import State
from appliance.kinds.essay.drafts import Brief
from tests.classroom.school import BEES
from tests.kinds.essays import EARLY, WHOLE, set_essay
from tests.tui.conftest import pulled_out
from tests.tui.seat import seat, teacher_at
from tests.tui.test_terminals import CONSOLE_FONT

ADA = "Ada One"
VIEWS = ["think", "text", "words", "cloud", "spread", "graph", "summary", "drafts", "themes"]


@pytest.fixture
def ada(school):
    return school.enrol(ADA)


@asynccontextmanager
async def writing(school, *keys, size=(80, 24), then=None):
    async with seat(size) as student:
        await student.sign_in(ADA, school.pins[ADA])
        await student.press("enter", then="Your essay")
        await student.press(*keys, then=then)
        yield student


async def test_a_student_writes_two_drafts_and_sees_every_view(school, ada, monkeypatch):
    monkeypatch.setenv("TERM", "linux")
    set_essay(school, lesson=BEES)
    async with writing(school) as student:
        await student.paste(EARLY)
        await student.sees("saved")
        await student.matches("essay-writing")
        await student.press("f2", then="Why Bees Matter")
        await student.press("ctrl+d", then="is reading it")
        school.score()
        await student.sees("also asks about")
        await student.press("8", then="no earlier draft")
        await student.press("escape", then="1 draft handed in")
        await student.press("f7")
        await student.paste(WHOLE)
        await student.press("ctrl+d", then="Draft 2 of 2")
        school.score()
        for number, name in enumerate(VIEWS, 1):
            await student.press(str(number))
            if name == "graph":  # its layout is an optimiser's, and may differ between processors
                await student.sees("[street]", " drains ", "···")
            else:
                await student.matches(f"essay-{name}")
            assert set(student.screen) <= CONSOLE_FONT | set("“”…›"), name
        await student.press("2", "space", then="«In this essay")
        await student.press("space", then="3 figure ")
        await student.press("d", then="Which draft?")
        await student.press("down", "enter", then="Draft 1 of 2")
        assert "Figure 1" not in student.screen


async def test_moving_through_the_graph(school, ada):
    school.hand_in(ada, set_essay(school), WHOLE)
    async with writing(school, "f3", then="also asks about") as student:
        await student.press("3", "down", "enter", then="[TREES]")
        await student.matches("essay-neighbours")
        await student.click("cost ·", times=2)
        await student.sees("trees → cost", "street trees *cost* too much")
        await student.press("backspace", then="[cost]")
        await student.press("left", then="[TREES]")
        await student.press("w", then="Lines join words")


async def test_answers_and_themes_are_saved_and_the_teacher_sees_them(school, ada):
    lesson = set_essay(school)
    school.hand_in(ada, lesson, WHOLE)
    async with writing(school, "f3", then="also asks about") as student:
        await student.press("enter", then="Your answer")
        await student.type("Yes [/] it is", "ctrl+s", then="» Yes [/] it is")
        await student.press("escape", then="Your essay")
        await student.sees("» Yes [/] it is")
        await student.press("f3", then="Is this what you meant")
        await student.press("9", "enter", then="Rename the theme")
        await student.fill("[b]Shade", then="Grouped by the writer")
        await student.press("a", then="Add a word")
        await student.fill("heavy rain", then="Which theme is")
        await student.press("end", "enter", then="New theme ─")
        await student.fill("Storms", then="heavy rain  not a key word")
        await student.press("down", "x", then="In no theme")
        await student.press("1", "down", "enter", then="Your answer")
        await student.type("Half written")
        student.app.action_sign_out()
        await student.sees("PIN or password")
    notes = ada.notes(lesson)
    assert list(notes.answers.values()) == ["Yes [/] it is", "Half written"]
    assert (notes.themes["[b]Shade"], notes.themes["Storms"]) == ({"tree": "trees"}, {"heavy rain": "heavy rain"})

    async with teacher_at() as teacher:
        await teacher.sees("=1  Handed in", "= handed in")
        await teacher.press("i")
        await teacher.matches("essay-insights")
        await teacher.press("escape", "enter", then="The box gives no grade")
        await teacher.press("v", then="» Yes [/] it is")
        await teacher.press("enter", "9", "x", "enter", then="[b]Shade")
        assert "New theme" not in teacher.screen
        await teacher.press("escape", "m", then="Ask for another draft")
        await teacher.press("r")
        await teacher.until(lambda: ada.assignment(lesson).progress.state is State.REVISING)
    assert ada.notes(lesson) == notes


async def test_the_tenth_answer_stands_clear_of_its_number(school, ada):
    lesson = set_essay(school)
    school.hand_in(ada, lesson, WHOLE)
    for number in range(9):
        ada.change_notes(lesson, lambda notes, number=number: notes.with_answer(f"Why {number}?", "Because."))
    async with writing(school, "f3", then="Your earlier answers") as student:
        await student.press(*["down"] * 10, then="> 11 Why 8?")


async def test_opening_from_a_stick_and_saving_the_report_to_it(school, ada, stick, tmp_path):
    lesson = set_essay(school)
    (stick / "school").mkdir()
    (stick / "school/trees.md").write_text(WHOLE, encoding="utf-8")
    (stick / "slips.html").write_text("PINs")
    (stick / "escape").symlink_to(tmp_path)
    ada.save_draft(lesson, "My first words.")
    async with writing(school, "ctrl+o", then="A stick was in before you signed in") as student:
        assert "LESSONS" not in student.screen  # it may be a teacher's
        with pulled_out(stick):
            await student.sees("No stick is plugged in")
        await student.sees("LESSONS")
        assert "SYSTEM" not in student.screen
        await student.press("enter", then="school/")
        assert not any(name in student.screen for name in ("escape", "slips", ".."))
        await student.press("enter", "enter", then="You already have a draft")
        await student.press("enter", then="# Should Our Town")
        assert ada.draft(lesson) == WHOLE
        await student.press("ctrl+z", then="My first words.")
        await student.press("ctrl+y", "ctrl+d", then="reading it")
        school.score()
        await student.sees("also asks about")
        await student.press("s", then="Choose where to save")
        await student.press("enter", then="pull the stick out")
        await student.app.sign_out()
        await student.sign_in(ADA, school.pins[ADA])
        await student.press("enter", "ctrl+o", then="A stick was in before you signed in")
    [folder] = stick.glob("Ada-One-draft-1-*")
    assert "Ada One, draft 1" in (folder / "report.html").read_text(encoding="utf-8")
    assert "goalkeeper" in (folder / "keywords.graphml").read_text(encoding="utf-8")


@pytest.mark.parametrize("text", ["?!", "Trees", "[/] 木木 [bold]tree " + "x" * 45 + " shade."])
async def test_odd_drafts_open_in_every_view(school, ada, text):
    school.hand_in(ada, set_essay(school), "Rain falls.", text)
    async with writing(school, "f3", then="Is this what you meant") as student:
        await student.press("2", "3", "enter", "4", "left", "5", "6", "up", "enter", "7", "8", "9", then="[9 Themes]")


async def test_a_teacher_sets_and_edits_an_essay(school, ada):
    school.assign(BEES)
    async with teacher_at("3") as teacher:
        await teacher.press("n", then="An essay question")
        await teacher.press("down", "enter", then="New essay")
        await teacher.press("ctrl+s", then="The question is empty")
        await teacher.type("Why keep bees?", "tab", "tab", "space", then="Lesson: Bees")
        await teacher.press("down", "enter", then="Why Bees Matter")
        await teacher.press("ctrl+s", then="Assign to classes")
        await teacher.press("ctrl+s", then="essay")
        await teacher.until(lambda: len(ada.assignments()) == 2)
        lesson = ada.assignments()[-1].lesson
        assert (lesson.title, Brief.of(ada.version(lesson.id)).lesson.blocks) == ("Why keep bees?", BEES.blocks)
        await teacher.press("e")
        await teacher.matches("essay-brief")
        await teacher.press("tab", "tab", "space", then="No lesson")
        await teacher.press("end", "enter", then="Space chooses one")
        await teacher.press("tab", "space", "ctrl+s")
        await teacher.until(lambda: Brief.of(ada.version(lesson.id)) == Brief("Why keep bees?", None, False))
