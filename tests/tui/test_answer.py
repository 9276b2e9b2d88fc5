from dataclasses import replace

from appliance.kinds.answer.detail import level_of
from appliance.kinds.answer.settings import AnswerLesson
from appliance.levels.question import Idea, Level
from tests.kinds.science import ROADS, set_question
from tests.kinds.summaries import working
from tests.pond import ANSWERS_FILE, EXPERT, ONTOLOGY_FILE, QUESTION, WRONG
from tests.tui.seat import seat, teacher_at


async def test_a_student_gets_a_level_and_hints_at_once_and_a_teacher_sees_the_wrong_answer(school):
    school.enrol("Ada One")
    lesson, review = set_question(school)
    async with seat() as ada:
        await ada.sign_in("Ada One", school.pins["Ada One"])
        await ada.press("enter", then="why the fish died")
        await ada.type(WRONG, "ctrl+d", then="on its way")
        school.score()
        await ada.sees("no step of the chain", "! Think again about: What the rain did", "? Think about: What the fish")
        review.give_level(school.teacher.review.attempts(school.ids["Ada One"], lesson)[0].id, 4)
        await ada.sees("Expert: the whole chain", "Marked by Teacher.")
        assert "Think" not in ada.screen
    school.hand_in(school.enrol("Ben Two"), lesson, WRONG)
    async with teacher_at("3") as teacher:
        await teacher.press("i", then="Commonest wrong answers")
        await teacher.push("Wrong answers", then="These contradict: What the rain did")
        assert "Ben Two" in teacher.screen
        assert "Ada One" not in teacher.screen


async def test_a_teacher_adds_and_tries_a_quick_check_which_a_student_answers_while_reading(school):
    school.enrol("Ada One")
    school.assign(ROADS)
    with working():
        async with teacher_at("3") as teacher:
            await teacher.push("Quick check", then="From the book: What carried the rain away?")
            await teacher.press("down", "down", "enter", then="B. Ditches")
            await teacher.push("Try answers", then="Type an answer")
            await teacher.fill("pipes", then="! Contradicted: Ditches")
            await teacher.press("escape", "ctrl+s", then="Added")
        async with seat() as ada:
            await ada.sign_in("Ada One", school.pins["Ada One"])
            await ada.press("enter", then="Your summary")
            await ada.click("1 quick check to answer")
            await ada.sees("B. Ditches")
            await ada.type("a", "ctrl+d", then="Read paragraph 3 again.")
            await ada.sees("» 3 Each road")
            await ada.press("backspace", "b", "ctrl+d", then="Other choices were tried first")
            await ada.push("Next lesson", then="Your summary")


async def test_earlier_feedback_starts_with_the_answer_that_it_is_about(school):
    school.hand_in(school.enrol("Ada One"), set_question(school)[0], "It was too hot for the fish.", EXPERT)
    async with seat() as ada:
        await ada.sign_in("Ada One", school.pins["Ada One"])
        await ada.press("enter", then="Feedback on try 2")
        await ada.press("f3", "left", then="You wrote: It was too hot")


async def test_a_question_that_is_being_typed_outlasts_a_stray_escape(school):
    async with teacher_at("3") as teacher:
        await teacher.press("n", "down", "down", "enter", then="Type it")
        await teacher.press("enter", then="A new science question")
        await teacher.press("tab")
        await teacher.type("Why do puddles dry?")
        for staying in ("escape", "enter"):
            await teacher.press("escape", then="Not saved")
            await teacher.press(staying, then="Why do puddles dry?")
        await teacher.press("escape", then="Not saved")
        await teacher.press("left", "enter", then="There is no lesson yet")


async def test_a_teacher_types_a_question_and_a_slip_loses_nothing(school):
    school.enrol("Ada One")
    async with teacher_at("3") as teacher:
        await teacher.press("n", "down", "down", "enter", then="Type it")
        await teacher.press("enter", then="A new science question")
        await teacher.type("Puddles [/]", "tab")
        await teacher.type("Why do puddles dry?", "tab")
        await teacher.type("Where it goes:", "ctrl+s", then="needs 1 to 5 statements")
        await teacher.type(" it evaporates; into the air", "enter", then="Level 4: 1 idea.")
        await teacher.type("The sun warms it", "tab", "tab", then="0, 1, 1, 2, 2")
        await teacher.type("0 1 1 1 2", then="Level 3: 1 idea. Level 4: 2 ideas.")
        await teacher.press("ctrl+s", then="which classes get it?")
    [lesson] = school.teacher.library.lessons()
    settings = AnswerLesson(school.store, lesson.id).settings
    assert (lesson.title, settings.scale, settings.pass_level) == ("Puddles [/]", [0, 1, 2, 3, 4], 3)
    assert settings.ideas[0] == Idea("Where it goes", ("it evaporates", "into the air"))
    assert settings.needs == (0, 1, 1, 1, 2)


async def test_a_teacher_marks_with_one_key_goes_back_and_changes_it(school):
    ada = school.enrol("Ada One")
    lesson, _ = set_question(school, replace(QUESTION, levels=(Level(0, "No"), Level(10, "Part"), Level(20, "Yes"))))
    school.hand_in(ada, lesson, "I think [/] the rain did it.", EXPERT)
    async with teacher_at("3") as teacher:
        await teacher.press("i", then="Levels follow the rule")
        await teacher.press("m", then="Rain washed the nitrates")
        assert "Ada" not in teacher.screen
        await teacher.press("7", "b", then="I think [/] the rain")
        await teacher.press("left", then=">b  10: Part")
        await teacher.click("20: Yes")
        await teacher.press("a", then="That is all for now")
        assert [*map(level_of, ada.attempts(lesson))] == [0, 20]
        await teacher.press("escape", "escape", "1", then="Ada One")
        await teacher.press("enter", then="passed, level 20")
        await teacher.press("m", "delete", then="Press M to give a level")
    assert [attempt.mark.grade for attempt in ada.attempts(lesson)] == [0, None]


async def test_a_teacher_imports_marks_and_an_ontology_and_walks_its_graph(school):
    ada = school.enrol("Ada One")
    school.hand_in(ada, set_question(school)[0], "The bacterea in there took the oxygen.")
    async with teacher_at("3") as teacher:
        await teacher.press("i", then="Ideas most missed")
        for keys, path, shown in (((), ANSWERS_FILE, "60 imported"), (("down",), ONTOLOGY_FILE, "Ontology: pond.obo")):
            await teacher.press("a", *keys, "enter", then="Choose a file")
            await teacher.press("slash", then="Path")
            await teacher.fill(str(path), then=shown)
        school.score()
        await teacher.sees("60 marks. Levels follow", "Rule Learnt", "Mark 4", "The ontology is")
        await teacher.press("t", then="bacteria: Living things")
        await teacher.press("enter", "enter", then="bacteria › decomposer")
        await teacher.press("left", "slash", then="Part of its name")
        await teacher.fill("eutro", then="eutrophication: Too many nutrients")
