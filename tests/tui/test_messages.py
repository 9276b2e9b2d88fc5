"""A teacher's answer reaches the student, whatever the attempt."""

from appliance.classroom.records import Outcome
from tests.classroom.school import HARD, SUMMARIES, TRIES, VOLCANOES
from tests.tui.seat import seat, teacher_at, writing

ADA = "Ada One"


async def test_help_asked_before_any_hand_in_is_answered_live(school):
    ada, lesson = school.enrol(ADA), school.assign(VOLCANOES)
    async with writing(school, ADA) as student:
        await student.push("Ask teacher", then="What is hard?")
        await student.type("The plates")
        await student.push("Send", then="has been asked")
        async with teacher_at("2") as teacher:
            await teacher.push("Open", then="Nothing has been handed in")
            await teacher.push("Messages", then="Your message")
            await teacher.sees("The plates")
            await teacher.type("Start with why [/] rock melts.")
            await teacher.push("Send", then="Nothing has been handed in")
        await student.sees("New from Teacher: Start with why [/] rock melts.")
        await student.click("Read and answer")
        await student.sees("Your message", "The plates", "Start with why")
        await student.push("Back", then="Your summary")
        await student.until(lambda: "New from" not in student.screen)
    assert (ada.assignment(lesson).unread, school.reasons()) == (0, [])


async def test_a_request_from_an_earlier_try_opens_at_the_latest(school):
    ada, lesson = school.enrol(ADA), school.assign(VOLCANOES, pass_mark=HARD)
    school.hand_in(ada, lesson, TRIES[0])
    ada.ask_for_help(lesson)
    school.hand_in(ada, lesson, TRIES[1])
    async with teacher_at("2") as teacher:
        await teacher.press("enter", then="─ Attempt 2 ─")


async def test_a_bare_send_back_shows_on_the_list_and_in_the_lesson_until_it_is_read(school):
    ada, lesson = school.enrol(ADA), school.assign(VOLCANOES)
    attempt = school.hand_in(ada, lesson, SUMMARIES["strong"])
    async with seat() as student:
        await student.sign_in(ADA, school.pins[ADA])
        school.teacher.review.override(attempt.id, Outcome.REVISE)
        await student.sees("New message", "Try again")
        await student.click("Volcanoes")
        await student.sees("New from Teacher: I have read try 1.", "Your teacher asks you to try again.")
        await student.press("ctrl+k", then="Your message")
        await student.press("escape", then="Your summary")
        await student.press("escape", then="Your lessons")
        await student.until(lambda: "New message" not in student.screen)
