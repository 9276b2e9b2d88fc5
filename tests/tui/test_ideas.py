from appliance.classroom.records import Outcome
from appliance.kinds.summary.ideas import set_ideas
from appliance.kinds.summary.queries import queries_of
from appliance.kinds.summary.settings import assessment_of
from tests.classroom.school import HARD, SUMMARIES, VOLCANOES
from tests.kinds.summaries import EVIDENCE, FALSE, IDEAS, ONE_FALSE, SOIL, working
from tests.tui.seat import teacher_at, writing

ADA, ROOMY = "Ada One", (200, 60)


async def test_a_teacher_pastes_a_model_summary_tries_it_saves_and_goes_back_to_the_boxs(school):
    lesson, library = school.assign(VOLCANOES), school.teacher.library
    with working():
        async with teacher_at("3", ROOMY) as teacher:
            await teacher.push("Main ideas", then="Paragraph ")
            await teacher.press("ctrl+a")
            await teacher.paste(" ".join(IDEAS))
            await teacher.press("tab")
            await teacher.paste(f"{SOIL} {FALSE}")
            await teacher.push("Try it", then=f"+ Said: {SOIL} (paragraph 5)")
            await teacher.sees("It does not pass", f"- Missed: {IDEAS[2]}", f"Paragraph 3 says: {EVIDENCE}")
            await teacher.press("escape", then="You have changed the main ideas")
            await teacher.push("Stay", then="not saved")
            assert library.current(lesson).settings.ideas == ()
            await teacher.push("Save", then="Your main ideas apply")
            assert library.current(lesson).settings.ideas == IDEAS
            await teacher.press("m", then="Paragraph 5")
            await teacher.press("ctrl+r", then="They replace yours")
            await teacher.press("enter", then="The box's main ideas")
            await teacher.press("ctrl+s")
            await teacher.until(lambda: library.current(lesson).settings.ideas == ())


async def test_a_student_sees_no_idea_or_missing_phrase_until_they_have_gone_on(school):
    ada, lesson = school.enrol(ADA), school.assign(VOLCANOES, pass_mark=HARD, phrases=("geothermal energy",))
    library = school.teacher.library
    set_ideas(library, library.lesson(lesson), IDEAS)
    assert assessment_of(school.hand_in(ada, lesson, SUMMARIES["fair"])).missing
    async with writing(school, ADA, (200, 60)) as student:
        await student.sees("paragraph 5", "Own words")
        feedback = str(student.app.screen.query_one("FeedbackPane Static").content)
        assert "paragraph 5" in feedback
        assert not any(words in feedback for words in (*IDEAS, "geothermal", "Borrowing"))
        library.edit(lesson, tries=1)
        await student.sees("The lesson's main ideas", f"- Also in the lesson: {SOIL}")


async def test_a_student_says_that_they_checked_and_the_teacher_agrees(school):
    ada, lesson = school.enrol(ADA), school.assign(VOLCANOES)
    school.hand_in(ada, lesson, ONE_FALSE)
    async with writing(school, ADA, ROOMY) as student:
        await student.sees("[check this:")
        await student.push("I checked it", then=f"You wrote: {FALSE}")
        await student.push("Yes, tell my teacher", then="Your teacher will read it")
        await student.until(lambda: "I checked it" not in student.screen)
    async with teacher_at("2", ROOMY) as teacher:
        await teacher.sees("Please decide", FALSE)
        await teacher.press("enter", then=f"Paragraph 3 says: {EVIDENCE}")
        await teacher.press("m", then="Decide on each queried sentence")
        await teacher.press("enter")
        await teacher.push("It is right")
        await teacher.until(lambda: not school.reasons())
    school.score()
    [attempt] = ada.attempts(lesson)
    assert (attempt.outcome, assessment_of(attempt).disagreements) == (Outcome.PASSED, ())
    async with teacher_at("1", ROOMY) as teacher:
        await teacher.press("enter", then="Attempt 1")
        await teacher.press("m", then="Take back “It is right”")
        await teacher.press("end", "enter")
        await teacher.until(lambda: ada.attempts(lesson)[0].waiting)
    school.score()
    assert [query.sentence for query in queries_of(ada.attempts(lesson)[0])] == [FALSE]
