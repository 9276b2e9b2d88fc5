"""A teacher orders a book, gives it to classes, and finds the work of a student who has moved."""

from tests.classroom.school import BEES, SUMMARIES, VOLCANOES
from tests.tui.seat import teacher_at


async def test_assigning_a_book_says_that_a_class_has_some_of_it_and_no_takes_all_away(school):
    first, second = school.assign(VOLCANOES, BEES)
    library = school.teacher.library
    library.assign([second], [], [school.class_id()])
    async with teacher_at("3") as teacher:
        for keys, left in (((), [first]), (("space",), [])):
            await teacher.press("a", then="Assign what?")
            await teacher.press("down", "enter", then="(*) Some sections")
            await teacher.press(*keys, "ctrl+s")
            await teacher.until(lambda: "Assign to classes" not in teacher.screen)
            assert list(library.assigned()) == left


async def test_a_section_is_moved_in_its_book(school):
    school.assign(VOLCANOES, BEES)
    async with teacher_at("3") as teacher:
        await teacher.push("Later")
        await teacher.until(lambda: teacher.screen.index("Bees") < teacher.screen.index("> Volcanoes"))
    assert [(lesson.section, lesson.title) for lesson in school.teacher.library.lessons()] == [
        (1, "Bees"),
        (2, "Volcanoes"),
    ]


async def test_a_skipped_chapter_is_added_in_its_place(school, stick):
    chapters = (f"## {name}\n\n" + f"The {name} is part of the Earth. " * 250 for name in ("Crust", "Mantle", "Core"))
    (stick / "earth.md").write_text("# Earth\n\n" + "\n\n".join(chapters))
    async with teacher_at("3") as teacher:
        for keys in (("space",), ("down", "space", "down", "space")):
            await teacher.press("n", then="What kind")
            await teacher.press("enter", then="LESSONS")
            await teacher.press("enter", then="earth.md")
            await teacher.press("enter", then="Mantle")
            await teacher.press(*keys, "enter", then="not assigned")
        await teacher.sees("Crust")
    assert [(lesson.book, lesson.section, lesson.title) for lesson in school.teacher.library.lessons()] == [
        ("Earth", section, title) for section, title in enumerate(("Crust", "Mantle", "Core"), 1)
    ]


async def test_the_pass_of_a_student_who_has_moved_is_still_on_a_grid(school):
    school.hand_in(school.enrol("Ada One"), school.assign(VOLCANOES), SUMMARIES["strong"])
    school.teacher.roster.edit(school.ids["Ada One"], "Ada One", ["7B"], "aone", may_paste=False)
    async with teacher_at() as teacher:
        await teacher.sees("(left)[+1  Passed", "Ada One: passed")
