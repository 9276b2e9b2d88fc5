import re

import pytest

from appliance.classroom.records import Outcome
from appliance.classroom.sign_in import SignIn
from appliance.kinds.summary.ideas import set_ideas
from appliance.kinds.summary.settings import SummarySettings
from appliance.summary.assessment import Rules
from appliance.text.document import Document
from tests.classroom.school import BEES, HARD, PASSWORD, SUMMARIES, TRIES, VOLCANOES
from tests.kinds.essays import set_essay
from tests.tui.seat import seat, teacher_at

CODE = r"\w{4}-\w{4}-\w{4}-\w{4}"


async def test_the_first_run_and_a_lost_password():
    async with seat() as teacher:
        await teacher.matches("first-run")
        await teacher.fill("Teacher", PASSWORD, "differs", then="passwords differ")
        await teacher.press("ctrl+a")
        await teacher.fill(PASSWORD, then="Recovery code")
        code = re.search(CODE, teacher.screen)[0]
        await teacher.press("enter", "enter", "escape", "space")
        assert code in teacher.screen
        await teacher.press("tab", "enter", then="Add a sample class?")
        await teacher.press("enter", then="sample6")
        await teacher.press("escape", then="Close the slips?")
        await teacher.push("Close", then="Sample class, 6 students")
        await teacher.press("f1", then="Précis for teachers")
        await teacher.press("escape", "escape", then="PIN or password")
        await teacher.press("f2", then="Lost password")
        await teacher.fill("Teacher", code, "a new password", "a new password", then="Write it down")
        await teacher.push("I have written it down")
        await teacher.sign_in("Teacher", "a new password")


async def test_empty_screens_say_what_to_do(school):
    async with teacher_at() as teacher:
        for tab, advice in enumerate(["Press 4 to add students", "Nobody is waiting", "Press N", "Press I"], 1):
            await teacher.press(str(tab), "enter", "x", "down", then=advice)
        await teacher.click("5 Settings")
        await teacher.matches("teacher-settings")


async def test_from_a_stick_to_a_class_with_a_book(school, stick):
    (stick / "class.csv").write_text("name\nSøren Müller\nAda One\n", encoding="cp1252")
    chapters = "".join(f"## {name}\n\n{'Rock is hard. ' * 300}\n\n" for name in ("Preface", "Land", "Sea"))
    (stick / "book.md").write_text(f"# Earth\n\n{chapters}")
    async with teacher_at("4") as teacher:
        await teacher.press("i", then="LESSONS (8G)")
        assert "SYSTEM" not in teacher.screen
        await teacher.press("down", "enter", then="udisksctl mount")
        await teacher.sees("That did not work")
        await teacher.press("enter", "up", "enter", then="class.csv")
        await teacher.press("enter", then="Søren Müller")
        await teacher.press("c", then="Put them all")
        await teacher.fill("7A", then="Nothing is written yet")
        await teacher.matches("teacher-import")
        assert school.teacher.roster.students() == []
        await teacher.press("enter", then="shown only now")
        await teacher.sees("smuller")
        pin = re.search(r"smuller +(\d{6})", teacher.screen)[1]
        await teacher.press("s", then="LESSONS")
        await teacher.press("enter", then="Save here")
        await teacher.press("s", then="Print the slips")
        assert pin in (stick / "pin-slips-1.html").read_text()
        await teacher.press("enter", then="PIN slips")
        await teacher.press("escape", then="2 students")
        teacher.app.clear_notifications()
        await teacher.press("3", then="[3 ")
        await teacher.press("n", then="What kind")
        await teacher.press("enter", then="LESSONS")
        await teacher.press("enter", then="book.md")
        await teacher.press("enter", then="makes 2 lessons")
        await teacher.press("space", then="makes 3 lessons")
        await teacher.press("left", then="Not cut")
        await teacher.press("right", then="makes 2 lessons")
        await teacher.matches("teacher-book")
        await teacher.press("enter", then="which classes get it?")
        await teacher.press("enter")
        await teacher.matches("teacher-lessons")
    assignments = SignIn(school.store).sign_in("smuller", pin).assignments()
    assert [(it.lesson.title, it.progress.state.value) for it in assignments] == [("Land", "new"), ("Sea", "locked")]


async def test_the_live_grid_and_a_students_attempts(school):
    ada, ben, cal = map(school.enrol, ["Ada One", "Ben Two", "Cal Three"])
    lesson, _ = school.assign(VOLCANOES, BEES, pass_mark=HARD)
    async with teacher_at() as teacher:
        school.hand_in(ada, lesson, *TRIES)
        school.hand_in(ben, lesson, SUMMARIES["short"])
        cal.save_draft(lesson, "Just begun")
        cal.ask_for_help(lesson, "What is magma?")
        await teacher.matches("teacher-grid")
        await teacher.press("enter", then="Attempt 3")
        await teacher.press("down", "d", "tab", "end", then="soil.+]")
        await teacher.press("m", then="Pass it")
        await teacher.press("enter", then="Attempt 1 → 2")
        await teacher.press("c", then="The student sees this")
        await teacher.type("Good work", "ctrl+s", then="Differences")
        assert [(a.mark.outcome, a.comment) for a in ada.attempts(lesson)][1] == (Outcome.PASSED, "Good work")
        await teacher.press("escape", then="+3  Passed")
        await teacher.click("r1  Revising", times=2)
        await teacher.sees("Filters failed: length")
        await teacher.press("r", then="released")
        school.score()
        await teacher.sees("Wording")
        await teacher.press("escape", "2")
        await teacher.matches("teacher-inbox")
        await teacher.press("enter", then="Just begun")
        await teacher.press("escape", "d", then="Nobody is waiting")


async def test_a_wide_grid_scrolls_and_changes_class(school):
    for n in range(40):
        school.teacher.roster.add(f"Student {n:02}", ["7A"])
    school.enrol("Other Student", "7B")
    school.assign(*(Document(f"Part {n}", VOLCANOES.blocks) for n in range(1, 13)))
    set_essay(school)
    async with teacher_at() as teacher:
        await teacher.press("tab", then="at Street trees")
        await teacher.press("tab", then="at Part 1")
        await teacher.press("end", *["right"] * 11, then="Student 39: not started, 0 attempts, at Part 12")
        await teacher.sees("> Student 39", "«")
        await teacher.click(" «")
        await teacher.until(lambda: "«" not in teacher.screen)
        await teacher.click(" »")
        await teacher.sees("«")
        await teacher.press("c", "down", "enter", then="7B has no lesson yet")


async def test_insights_show_the_missed_ideas_and_a_near_match(school):
    lesson, library = school.assign(VOLCANOES), school.teacher.library
    set_ideas(library, library.lesson(lesson), ["Steam from volcanoes makes electricity."])
    for name, text in zip(["Ada One", "Ben Two"], TRIES, strict=False):
        school.hand_in(school.enrol(name), lesson, text)
    async with teacher_at() as teacher:
        await teacher.press("i", then="2 of 2 have handed in")
        await teacher.sees("2 x Steam from volcanoes", "Ben Two", "100%")
        await teacher.press("enter", then="«Volcanoes happen")


async def test_editing_a_lessons_rules_phrases_and_text(school):
    lesson, library = school.assign(VOLCANOES, phrases=("magma",)), school.teacher.library
    async with teacher_at("3") as teacher:
        await teacher.press("e")
        await teacher.matches("teacher-lesson-settings")
        await teacher.fill("Fire", "forty", "120", "0,5", "2")
        await teacher.type("lava", "enter", "ctrl+s", then="“forty” is not a whole number")
        await teacher.press(*["shift+tab"] * 4)
        await teacher.type("40", "ctrl+s", then="> Fire")
        await teacher.press("t", then="Start a heading")
        await teacher.type("Read with care.", "enter", "ctrl+s", then="> Fire")
        await teacher.press("enter", then="1 Read with care.")
    edited = library.lesson(lesson)
    assert SummarySettings.of(library.version(edited.version_id)) == SummarySettings(
        Rules(40, 120, 0.5), ("lava", "magma")
    )
    assert edited.tries == 2


async def test_a_students_whole_life_on_the_roster(school):
    students = school.teacher.roster.students
    async with teacher_at("4") as teacher:
        await teacher.press("n", then="New student")
        await teacher.fill("Ada One", "7A", "", then="shown only now")
        await teacher.press("escape", then="1 student")
        await teacher.press("enter", then="May paste")
        await teacher.fill("Ada Two", "7B", "ada")
        await teacher.press("space", "enter", then="may paste")
        assert [(s.name, s.classes, s.username) for s in students()] == [("Ada Two", ("7B",), "ada")]
        await teacher.press("p", then="New PINs for whom?")
        await teacher.press("enter", then="will stop working")
        await teacher.press("enter", then="1 student")  # one Enter too many replaces nothing
        await teacher.press("p", then="New PINs for whom?")
        await teacher.press("enter", then="will stop working")
        await teacher.push("Replace", then="Name to type")
        await teacher.until(lambda: re.search(r"\d{6}", teacher.screen))
        assert SignIn(school.store).sign_in("ada", re.search(r"\d{6}", teacher.screen)[0]).name == "Ada Two"
        await teacher.press("escape", then="1 student")
        await teacher.press("x", then="archived")
        await teacher.press("slash", then="Name or class")
        await teacher.fill("two", then="1 student matching two")
        await teacher.press("delete", then="for good")
        await teacher.fill("no", then="Nothing was erased")
        await teacher.press("ctrl+a")
        await teacher.fill("ada", then="Nobody matches")
    assert students() == []


async def test_a_new_year_a_second_teacher_and_the_idle_time(school):
    school.enrol("Ada One")
    async with teacher_at("5") as teacher:
        await teacher.press("enter", then="Sign out after")
        await teacher.fill("Room 4", "5", then="Room 4; idle seats sign out after 5 min")
        await teacher.press(*["down"] * 4, "enter", then="8A")
        await teacher.press("enter", then="Start the new year?")
        await teacher.push("Start it", then="has begun")
        await teacher.press("down", "down", "enter", then="Their name")
        await teacher.fill("Second", PASSWORD, PASSWORD, then="Recovery code")
        await teacher.push("I have written it down", then="Second, Teacher")
        await teacher.press("down", "enter", then="Which teacher?")
        await teacher.press("enter", then="Remove this teacher")
        await teacher.press("down", "enter", then="will stay")
        await teacher.push("Remove")
        await teacher.until(lambda: len(school.teacher.staff.teachers()) == 1)
    assert school.teacher.roster.students()[0].classes == ("8A",)


@pytest.mark.parametrize("suffix", ["md", "pdf"])
async def test_a_bad_file_gets_a_message(school, stick, suffix):
    (stick / f"empty.{suffix}").touch()
    async with teacher_at("3") as teacher:
        await teacher.press("n", then="What kind")
        await teacher.press("enter", then="Places")
        await teacher.press("slash", then="Path")
        await teacher.paste(str(stick / f"empty.{suffix}"))
        await teacher.press("enter", then="That did not work")
        await teacher.press("enter", then="There is no lesson yet")


async def test_a_change_that_arrives_as_the_seat_closes_is_no_fault(school, monkeypatch):
    async with teacher_at("4") as teacher:
        page, told = teacher.app.screen, []
        monkeypatch.setattr(type(page), "on_unmount", lambda page: told.append(page.show_changes()), raising=False)
    assert (told, teacher.app.fault) == ([None], None)


async def test_an_account_from_the_first_release_is_shown_a_new_recovery_code(school):
    school.store.run("UPDATE teachers SET password_key = NULL, code_key = NULL")
    async with seat() as teacher:
        await teacher.sees("PIN or password")
        await teacher.fill("Teacher", PASSWORD, then="replaces your old code")
        code = re.search(CODE, teacher.screen)[0]
        await teacher.push("I have written it down", then="Sign out")
    assert SignIn(school.store).recover("Teacher", code, "a new password")


async def test_a_name_that_does_not_fit_beside_the_tabs_goes_under_them(school):
    school.teacher.staff.add(name := "Mrs Okafor-Rodríguez de la Torre", PASSWORD)
    async with seat() as teacher:
        await teacher.sign_in(name)
        await teacher.sees(name, "6 Files")
        await teacher.pilot.resize_terminal(120, 24)
        await teacher.until(lambda: name in teacher.screen.split("\n")[0])
