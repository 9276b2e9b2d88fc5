"""Messages and forms outlast an idle sign-out, for their writer alone."""

from appliance.classroom.people.unfinished import Place
from tests.classroom.school import PASSWORD, VOLCANOES
from tests.tui.seat import teacher_at, writing

ADA = "Ada One"


async def come_back(visitor, name, secret, title):
    visitor.app.last_touched -= 16 * 60
    await visitor.sees("Nobody was typing")
    await visitor.fill(name, secret, then=f"You had not finished {title}")
    await visitor.press("enter", then="Sign out")


async def test_a_message_that_was_not_sent_comes_back(school):
    ada, lesson = school.enrol(ADA), school.assign(VOLCANOES)
    async with writing(school, ADA) as student:
        await student.push("Ask teacher", then="What is hard?")
        await student.type("Why do the")
        await come_back(student, ADA, school.pins[ADA], "your message")
        await student.press("enter", then="Your summary")
        await student.push("Ask teacher", then="Why do the")
        await student.type(" plates move?", "ctrl+d", then="has been asked")
    assert [message.text for message in ada.thread(lesson)] == ["Why do the plates move?"]
    assert not school.store.rows("SELECT * FROM unfinished")


async def test_a_half_edited_form_comes_back_over_what_is_stored_by_then(school):
    lesson = school.assign(VOLCANOES)
    async with teacher_at("3") as teacher:
        await teacher.push("Edit", then="Fewest words")
        await teacher.type("Fire mountains")
        school.teacher.library.edit(lesson, tries=7)
        await come_back(teacher, "Teacher", PASSWORD, "editing Volcanoes")
        await teacher.press("3", then="[3 ")
        await teacher.push("Edit", then="Fire mountains")
        await teacher.press("ctrl+s", then="[3 ")
    saved = school.teacher.library.lesson(lesson)
    assert (saved.title, saved.tries) == ("Fire mountains", 7)


def test_it_is_the_writers_own_is_announced_once_and_goes_with_an_erased_student(school):
    ada, ben, teacher = school.enrol(ADA), school.enrol("Ben Two"), school.teacher
    place = Place("message", "your message", school.ids[ADA])
    for _ in range(2):
        teacher.unfinished.keep(place, {"": "Ada, read it again"})
    assert ada.unfinished.take(place) == {}
    ada.unfinished.keep(place, {"": "It is hard"})
    assert ben.unfinished.take(place) == {}
    assert [teacher.unfinished.announce() for _ in range(2)] == [["your message"], []]
    assert [teacher.unfinished.take(place) for _ in range(2)] == [{"": "Ada, read it again"}, {}]
    teacher.unfinished.keep(place, {"": "Ada, well done"})
    teacher.roster.erase(school.ids[ADA])
    teacher.unfinished.keep(place, {"": "Ada, too late"})
    assert not school.store.rows("SELECT * FROM unfinished")
