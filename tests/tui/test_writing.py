from appliance.classroom.grades import read_bands
from appliance.classroom.work.home_comments import home_comment
from appliance.worker.proofreader import Proofreader
from tests.classroom.school import TRIES, VOLCANOES
from tests.kinds.essays import WHOLE, set_essay
from tests.reports.terms import teach_a_term
from tests.tui.seat import seat, teacher_at

ADA = "Ada One"


async def test_a_student_mends_slips_and_a_teacher_turns_the_notes_off(school):
    text = f"{TRIES[0]} the goverment say i must go. It make [/] me sad"
    school.hand_in(school.enrol(ADA), school.assign(VOLCANOES), text)
    async with seat() as student:
        await student.sign_in(ADA, school.pins[ADA])
        await student.press("enter", then="Your summary")
        assert "Check your writing" not in student.screen
        Proofreader(school.store).read_some()
        await student.sees("Press Notes for the rest")
        await student.matches("student-notes")
        await student.click("[make]")
        await student.type("s", then="[i] → I?")
        assert "[make]" not in student.screen
        assert "It makes [/] me" in student.app.screen.editor.text
        await student.push("Notes", then="me [sad]")
        await student.press("end", "up", "enter", then="Your summary")
        await student.type(".")
        assert student.app.screen.editor.text.endswith("me sad.")
        async with teacher_at("5") as teacher:
            await teacher.click("Proofreading")
            await teacher.sees("never changes a score")
            await teacher.press("space", "ctrl+s", then="Off for 7A")
        await student.until(lambda: "Check your writing" not in student.screen)


async def test_a_teacher_marks_by_rubric_and_the_student_sees_it(school):
    school.hand_in(school.enrol(ADA), set_essay(school), WHOLE)
    async with teacher_at() as teacher:
        await teacher.press("enter", then="The box gives no grade")
        await teacher.press("m", then="Rubric")
        await teacher.press("4", "6", "1", "backspace", "3", "3", "2", then="75%: Good")
        await teacher.matches("essay-rubric")
        await teacher.press("enter", then="passed, 75%")
    async with seat() as student:
        await student.sign_in(ADA, school.pins[ADA])
        await student.press("enter", then="Language: Developing")


async def test_a_teacher_reads_the_term_and_writes_home(school):
    teach_a_term(school)
    async with teacher_at() as teacher:
        await teacher.push("Term", then="Not improving at: own words, spelling")
        await teacher.push("Commonest slips", then="beleive → believe")
        await teacher.press("escape", then="Week of")
        await teacher.press("enter", then="For the family of Ben Two")
        await teacher.type("Kind [/] to all.", "ctrl+s", then="done")
        await teacher.press("escape", "5", then="Excellent 85")
        await teacher.click("Grades")
        await teacher.sees("lowest starts at 0")
        await teacher.press("ctrl+a")
        await teacher.paste("Pass 50\nRetake 0")
        await teacher.press("ctrl+s", then="Pass 50, Retake 0")
    assert home_comment(school.store, school.ids["Ben Two"]).text == "Kind [/] to all."
    assert read_bands(school.store) == (("Pass", 50), ("Retake", 0))
