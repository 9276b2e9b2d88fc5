import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from appliance.classroom.lessons.book import cut_book, ways_to_cut
from appliance.classroom.lessons.cutting import OVERLONG
from appliance.classroom.lessons.sections import edited, from_editable, to_editable
from appliance.errors import PrecisError
from appliance.kinds.summary.settings import add_book
from appliance.readers.documents.reading import parse_markdown, parse_typed
from appliance.text.document import Block, Document
from appliance.text.study_aids import look_up

FRENCH = "Les abeilles portent le pollen de fleur en fleur pendant toute la belle saison. " * 10


def prose(words, subject="tide"):
    return (
        f"The {subject} comes to the shore and then it goes. {'We see it on most days of the long year. ' * 4}\n\n"
        * (words // 50)
    )


def titles(text, level=None):
    return [lesson.name for lesson in cut_book(parse_markdown(text, "file.md"), level).lessons]


def test_chapters_are_lessons_and_the_rest_is_listed_with_its_reason():
    text = f"# Foreword\n\n{prose(150)}# The Sea\n\n" + "".join(f"## Chapter {n}\n\n{prose(150)}" for n in "12")
    book = cut_book(parse_markdown(f"{text}## Chapter 3\n\n{FRENCH}\n\n# Index\n\nsalt, 4\n\ntide, 9", "file.md"))
    assert book.title == "The Sea"
    assert [(section.document.name, section.left_out) for section in book.sections] == [
        ("Foreword", "a preface or an editor's note"),
        ("Chapter 1", ""),
        ("Chapter 2", ""),
        ("Chapter 3", "not in English"),
        ("Index", "an index"),
    ]


def test_a_title_page_is_no_part_of_the_first_chapter():
    text = "# The Sea\n\nby A. Sailor\n\n" + "".join(f"## Chapter {n}\n\n{prose(150)}" for n in "12")
    imprint, first, _ = cut_book(parse_markdown(text, "x")).sections
    assert (imprint.is_ticked, imprint.document.paragraphs, first.words) == (False, ("by A. Sailor",), 150)


def test_a_handout_stays_whole_until_it_is_asked_for_in_parts():
    text = "# Coasts\n\n" + "".join(f"## {x}\n\n### I\n\n{prose(100)}### II\n\n{prose(100)}" for x in ("Bays", "Capes"))
    assert ways_to_cut(parse_markdown(text, "x")) == [None, 2, 3]
    assert titles(text) == ["Coasts"]
    assert titles(text, 3) == ["Bays: I", "Bays: II", "Capes: I", "Capes: II"]


def test_only_an_overlong_chapter_is_cut_again():
    short = f"### Sand\n\n{prose(500)}### Mud\n\n{prose(500)}"
    long = f"{prose(150)}### Waves\n\n{prose(1600)}### Wind\n\n{prose(1600)}"
    text = f"# Coasts\n\n## Bays\n\n{short}## Capes\n\n{long}## Bays\n\n{short}"
    assert titles(text) == ["Bays", "Capes: Waves", "Capes: Wind", "Bays (2)"]


@pytest.mark.parametrize("pause", ["* * *\n\nGulls flew.", "The next morning gulls flew."])
def test_a_long_story_is_cut_where_it_pauses(pause):
    first, second = cut_book(parse_markdown(f"# Gulls\n\n{prose(1500)}{pause}\n\n{prose(1900)}", "x")).lessons
    assert (first.name, second.name) == ("Gulls, part 1 of 2", "Gulls, part 2 of 2")
    assert second.paragraphs[0].endswith("ulls flew.")


def test_an_anthologys_notes_are_not_its_stories():
    tales = ("Fox", "Crow", "Hare")
    text = "".join(f"## {n}\n\n{prose(100)}### {tale}\n\n{prose(800, tale)}" for n, tale in enumerate(tales, 7))
    lessons = cut_book(parse_markdown(text, "x")).lessons
    assert [(lesson.name, len(lesson.paragraphs)) for lesson in lessons] == [(tale, 16) for tale in tales]


def test_each_lesson_gets_the_study_aids_that_fit_it():
    text = (
        f"# Coasts\n\n## Water\n\n{prose(1100)}## Birds\n\n{prose(1100, 'puffin')}"
        "## Summary\n\nThe tide rises twice. A puffin nests here.\n\n## Questions\n\nWhat moves the tide?\n\n"
        "## Glossary\n\npuffins: sea birds\n\nshore: the edge of the sea"
    )
    water, birds = cut_book(parse_markdown(text, "x")).lessons
    assert (water.summary, birds.summary) == (("The tide rises twice.",), ("A puffin nests here.",))
    assert (len(water.questions), len(birds.questions)) == (1, 0)
    assert [[term.word for term in lesson.glossary] for lesson in (water, birds)] == [["shore"], ["puffins", "shore"]]


def test_a_stored_lesson_keeps_its_aids_and_figures_through_an_edit(school):
    library, text = school.teacher.library, f"{prose(100)}![A bay](a.png)\n\n## Key terms\n\nshore: the edge of the sea"
    [lesson_id] = add_book(library, cut_book(parse_markdown(text, "x")))
    before = library.current(lesson_id).document
    library.edit(lesson_id, document=edited(before, f"{to_editable(before)}\nIt is calm."))
    after = library.current(lesson_id).document
    assert (list(after.prose), after.paragraphs[2]) == ([1, 2, 4], "Figure: A bay")
    assert [term.word for term in look_up("Shores", after.glossary) + look_up("cliff", after.glossary)] == ["shore"]


def test_a_chapter_in_another_language_cannot_be_ticked_in(school):
    book = cut_book(parse_markdown(f"# Chapter 1\n\n{prose(100)}# Chapter 2\n\n{FRENCH}", "x"))
    with pytest.raises(PrecisError, match=r"Chapter 2 .*English"):
        add_book(school.teacher.library, book.ticked({1: True}))


def test_a_book_in_another_language_is_refused():
    with pytest.raises(PrecisError, match=r"livre\.txt .*English"):
        cut_book(parse_typed(FRENCH, "livre.txt"))


blocks = st.one_of(
    st.builds(
        Block, st.sampled_from(["It is so. " * 20, "It is so. " * 300, "# It is not.", "\\It is."]).map(str.strip)
    ),
    st.builds(Block, st.sampled_from(["Sea", "Chapter 1", "II", "The " * 40 + "End"]), st.integers(1, 3)),
)


@settings(deadline=None)
@given(st.lists(blocks, max_size=20), st.sampled_from([None, 0, 1, 2, 3]))
def test_cutting_and_editing_lose_no_text(parts, level):
    document = Document("book.md", (*parts, Block("It is the end.")))
    sections = cut_book(document, level).sections
    assert tuple(block for section in sections for block in section.document.blocks) == document.blocks
    assert len({section.document.name for section in sections}) == len(sections)
    assert all(0 < len(section.document.name) <= 120 for section in sections)
    assert level is not None or all(section.words <= OVERLONG + 1000 for section in sections)
    assert from_editable("book.md", to_editable(document)) == document
