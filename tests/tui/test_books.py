from appliance.classroom.lessons.book import cut_book
from appliance.kinds.summary.settings import add_book
from appliance.readers.documents.reading import parse_markdown
from tests.tui.seat import teacher_at, writing

TEXT = "The tide comes up to the shore twice in a day. " * 12
BOOK = f"# Sea\n\n## Chapter 1\n\n{TEXT}\n\n## Chapter 2\n\n{TEXT}\n\n## Glossary\n\ntide: a rise\n\nshore: an edge"


def add_sea(school):
    return add_book(school.teacher.library, cut_book(parse_markdown(BOOK, "sea.md")))


async def test_a_teacher_reads_the_study_aids_and_sets_the_whole_book(school):
    lessons = add_sea(school)
    async with teacher_at("3") as teacher:
        await teacher.press("enter", then="twice in a day")
        await teacher.push("Text or study aids", then="shore: an edge")
        await teacher.press("escape", then="Chapter 2")
        await teacher.press("e", then="Apply to")
        await teacher.press("tab", "ctrl+a")
        await teacher.type("20")
        await teacher.click("The whole book")
        await teacher.press("ctrl+s", then="not assigned")
        await teacher.until(lambda: school.teacher.library.current(lessons[1]).settings.rules.least_words == 20)


async def test_a_teacher_answers_and_unticks_in_a_class_lists_preview(school, stick):
    school.enrol("Maria Lopez", "7A")
    (stick / "class.csv").write_text("name,class\nMaria Lopez,9C\nJo Bell,9C\nSøren Müller,9C\nMr Pym,9C\n", "cp1252")
    async with teacher_at("4") as teacher:
        await teacher.press("i", then="LESSONS")
        await teacher.press("enter", then="class.csv")
        await teacher.press("enter", then="3 new")
        await teacher.matches("teacher-class-list")
        await teacher.push("Other answer", then="Yes: joins 9C")
        await teacher.press("down", "space", then="1 new, 1 changed, 0 unchanged, 2 left out")
        await teacher.press("enter")
        await teacher.until(lambda: len(school.teacher.roster.students()) == 2)
    assert [student.classes for student in school.teacher.roster.students()] == [("7A", "9C"), ("9C",)]


async def test_a_student_asks_what_a_word_means(school):
    school.enrol("Ada")
    school.teacher.library.assign(add_sea(school), [school.class_id()])
    async with writing(school, "Ada") as student:
        assert "an edge" not in student.screen
        await student.press("ctrl+u", then="shore: an edge")
        await student.type("tides")
        await student.until(lambda: "tide: a rise" in student.screen and "an edge" not in student.screen)
        await student.press("escape", then="Your summary")
