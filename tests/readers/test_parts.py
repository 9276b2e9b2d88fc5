"""A lesson's text, told from its study aids and from a book's other matter."""

import textwrap

import pytest

from appliance.readers.documents.reading import parse_markdown, parse_typed
from appliance.text.document import Document
from appliance.text.study_aids import ReviewQuestion, Term

TEXT = (
    "A glacier is a river of ice that creeps down a valley. It plucks rock from its bed, and drops the rubble as a "
    "moraine where it melts. Most of them have been shrinking for more than a hundred years."
)
SECTION = f"""# Glaciers

## Learning objectives

- Describe how a glacier moves

{TEXT}

{TEXT}

## Key points

- Glaciers carry rock.

## Glossary

moraine: rubble left by ice

Crevasse

A deep crack.

## Review questions

What does a glacier drop?

- lava
- rubble

Explain why glaciers shrink.

## Answers

1. B
2. The air is warmer.

## References

Agassiz, L. (1840). Studies on Glaciers.
"""


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
def test_study_aids_are_kept_beside_the_lesson(read_text, name):
    document = read_text(name, SECTION if name == "a.md" else SECTION.replace("## ", "").replace("# ", ""))
    assert document.text == f"Glaciers\n\n{TEXT}\n\n{TEXT}"
    assert (document.objectives, document.summary) == (("Describe how a glacier moves",), ("Glaciers carry rock.",))
    assert document.glossary == (Term("moraine", "rubble left by ice"), Term("Crevasse", "A deep crack."))
    assert document.questions == (
        ReviewQuestion("What does a glacier drop?", ("lava", "rubble"), "rubble"),
        ReviewQuestion("Explain why glaciers shrink.", (), "The air is warmer."),
    )
    assert Document.from_rows(name, document.to_rows()) == document


def test_what_is_not_a_lesson_loses_nothing():
    assert parse_markdown(SECTION, "x").as_written.headings == parse_typed(SECTION, "x").headings


@pytest.mark.parametrize(
    "heading",
    [
        "Problems",
        "Solutions",
        "Exercises",
        "Notes",
        "Sources",
        "Index",
        "Copyright",
        "Contents",
        "Summary",
        "Aims",
        "Answers",
        "Vocabulary",
        "References",
    ],
)
def test_a_heading_alone_sets_nothing_aside(heading):
    document = parse_markdown(f"# Ice\n\n{TEXT}\n\n## {heading}\n\n{TEXT}\n\n{TEXT}", "x")
    assert document.paragraphs == (TEXT,) * 3


def test_a_document_that_is_only_a_preface_is_read():
    assert parse_markdown(f"# Preface\n\n{TEXT}", "x").paragraphs == (TEXT,)


def test_a_transcribed_book(read_text):
    wrapped = textwrap.fill(TEXT, 70)
    marked = textwrap.fill(TEXT.replace("ice", "_ice_[1] [Pg 4]").replace("bed,", "bed, [Sidenote: Rock]"), 70)
    broken = wrapped.replace("\n", "\n\n[Illustration: A valley]\n\n", 1)
    text = (
        "The Project Gutenberg eBook of Ice, by Nobody\n\n*** START OF THE PROJECT GUTENBERG EBOOK ICE ***\n\n"
        "ICE\n\nPrinted in London\n\nCONTENTS\n\nCHAPTER I. Snow\n\nCHAPTER II. Thaw\n\n"
        f"CHAPTER I.\n\nSNOW.\n\n{marked}\n\n    And on the cold wind blows\n\n{broken}\n\n"
        "[Footnote 1: Frozen water.]\n\n"
        f"CHAPTER II.\nThaw\n\n{wrapped}\n\n*** END OF THE PROJECT GUTENBERG EBOOK ICE ***\n\nTerms\n\n{wrapped}"
    )
    document = read_text("a.txt", text)
    assert (document.title, document.headings) == ("Ice", ("CHAPTER I. SNOW.", "CHAPTER II. Thaw"))
    assert document.paragraphs == (TEXT, "And on the cold wind blows", TEXT, "Figure: A valley", TEXT)


@pytest.mark.parametrize("gap", ["\n\n12\n\n", "\n\n- 12 -\n\n", "\n\nPage 12 of 30\n\f", "\n\f"])
def test_a_page_ends_in_mid_sentence(read_text, gap):
    assert read_text("a.txt", textwrap.fill(TEXT, 50).replace("\n", gap, 1)).paragraphs == (TEXT,)


def test_markdown_has_a_title_and_notes():
    document = parse_markdown(f"---\ntitle: Ice\n---\n{TEXT}[^a]\n\n[^a]: A note.\n", "x")
    assert (document.title, document.text) == ("Ice", TEXT)


def test_solutions_are_answers_only_straight_after_questions():
    text = f"## Ice\n\n{TEXT}\n\n## Exercises\n\nWhy?\n\n## Solutions\n\nBecause.\n\n## Salt\n\n{TEXT}\n\n## Solutions"
    document = parse_markdown(f"{text}\n\nSalt dissolves.\n\nThanks.\n\nSo does sugar.", "x")
    assert document.paragraphs == (TEXT, TEXT, "Salt dissolves.", "Thanks.", "So does sugar.")
    assert document.questions == (ReviewQuestion("Why?", (), "Because."),)
