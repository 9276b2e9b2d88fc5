from itertools import pairwise

import harper
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from appliance.errors import PrecisError
from appliance.proofreading.harper_rules import RULES
from appliance.proofreading.proofreader import MAX_CHARACTERS, proofread

ENDLESS = (
    "Computers are good for school because we can find many facts and we can write to our friends in other towns "
    "they also help my mother with her shop and she can count her money fast and my brother plays games all day "
    "he does not want to go outside and that is bad for his eyes and his back."
)


def found(text, **known):
    return [(text[note.start : note.end], note.slip, *note.suggestions[:1]) for note in proofread(text, **known)]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("The goverment built a dam.", ("goverment", "spelling", "government")),
        ("Becuase it rained, we stayed in.", ("Becuase", "spelling", "Because")),
        ("The rains are comming soon.", ("comming", "spelling", "coming")),
        ("We saw alot of birds.", ("alot", "two-words", "a lot")),
        ("He hurt him self badly.", ("him self", "one-word", "himself")),
        ("The bees didnt return.", ("didnt", "apostrophe", "didn't")),
        ("They lost there way home.", ("there", "mixed-up", "their")),
        ("She teached us to swim.", ("teached", "irregular", "taught")),
        ("It rained. the river rose.", ("the", "capital-start", "The")),
        ("My aunt and i went home.", ("i", "capital-i", "I")),
        ("We speak english at school.", ("english", "capital-name", "English")),
        ("However, The river rose.", ("The", "stray-capital", "the")),
        ("The river rose in the night", ("night", "last-stop", "night.")),
        ("We grow maize,beans and rice.", ("maize,beans", "spacing", "maize, beans")),
        ("The river rose very fast, it flooded the farm.", (", it", "comma-splice", ". It")),
        ("When it rains, it make the road soft.", ("make", "agreement", "makes")),
        ("The farmers is worried.", ("is", "agreement", "are")),
        ("The teacher explain the rule.", ("explain", "agreement", "explains")),
        ("We could not went home.", ("went", "plain-verb", "go")),
        ("Heat is absorb by the sea.", ("absorb", "verb-form", "absorbed")),
        ("It is hard for many student.", ("student", "plural", "students")),
        ("She is one of my best friend.", ("friend", "plural", "friends")),
        ("I read every chapters.", ("chapters", "singular", "chapter")),
        ("We care for this animals.", ("this", "these", "these")),
        ("He gave us some advices.", ("advices", "uncountable", "advice")),
        ("Rice is more cheap than meat.", ("more cheap", "phrase", "cheaper")),
        ("Most of students walk.", ("Most of", "phrase", "Most")),
        ("Although it rained, but we went.", ("but we", "phrase", "we")),
        ("The childrens sang.", ("childrens", "irregular", "children")),
        ("A bee is a insect.", ("a", "a-an", "an")),
        ("We went to the the market.", ("the the", "repeated", "the")),
    ],
)
def test_each_kind_of_slip_gets_one_note_that_mends_it(text, note):
    assert found(text) == [note]


@pytest.mark.parametrize(
    "text",
    [
        "The colour of the centre was grey, and we travelled there to analyse it.",
        "The color of the center was gray, and we traveled there to analyze it.",
        "Wanjiru and Tendai cooked ugali in Kisumu. Thandeka ate it.",
        "A eukaryotic cell makes an NADPH molecule. Vitamin A is in carrots.",
        "Let it grow. Does he know? Ana and I are here. Elizabeth I was queen.",
        "If the river rises, it floods the farm. The price of eggs is high.",
        "Many school rules are old. These help us. This means that we had had enough.",
        "All we do is listen. The school play starts at six. The team are ready.",
        "We saw fruit, e.g. mangoes, at www.exampel.org and in notes.docx on 3.5 days.",
        "The Water Cycle\n\nWater rises from the sea\nand falls as rain.\n\n- it cools\n- it falls",
        "“Stop!” she said. It’s late, and we don’t know the café’s name.",
        "Plants need:\n- light\n- warm air and good soil",
        "",
    ],
)
def test_good_writing_gets_no_notes(text):
    assert found(text) == []


@pytest.mark.parametrize("space", ["  ", "\u00a0", "\n", "\r\n"])
def test_how_the_words_are_spaced_changes_no_note(space):
    text = "The farmers is worried. They saw a insect and it didnt move."
    assert found(text.replace(" ", space)) == found(text)


def test_the_lessons_terms_and_the_names_of_the_class_are_never_faults():
    text = "Marget said that the ploidy of a cell can change."
    assert {word for word, *_ in found(text)} == {"Marget", "ploidy"}
    assert found(text, lesson="Ploidy counts the sets.", names=["Marget Oduya"]) == []


def test_a_classmates_name_is_never_suggested():
    notes = proofread("i think that odyua is rong about the the cell.", names=["Marget Oduya"])
    assert notes
    assert "oduya" not in str(notes).lower()


def test_a_misspelt_term_is_mended_towards_the_lesson():
    assert found("Leaves hold clorofyll.", lesson="Chlorophyll is green.")[0][2:] == ("chlorophyll",)


def test_a_quotation_keeps_the_lessons_grammar():
    said = "The old man said that he know the river better than any map."
    assert found(said)
    assert found(f"We read this. {said}", lesson=said) == []


def test_a_sentence_that_never_ends_is_marked_where_it_could():
    assert found(ENDLESS) == [("towns they", "no-stops", "towns. They")]


def test_the_first_notes_teach_different_things():
    notes = found("the goverment and the goverment peple met. the leader agree with them.")
    assert [slip for _, slip, _ in notes[:3]] == ["agreement", "spelling", "capital-start"]
    assert [word for word, *_ in notes[3:]] == ["peple", "goverment", "the"]


def test_no_offensive_word_is_suggested():
    assert all("bitch" not in note.suggestions for note in proofread("We played on the bittch all day."))


def test_harper_has_every_rule_that_is_asked_for():
    assert RULES.keys() <= harper.get_default_lint_config().keys()


def test_too_long_a_text_is_refused():
    with pytest.raises(PrecisError, match="one chapter at a time"):
        proofread("a" * (MAX_CHARACTERS + 1))


PIECES = [
    *ENDLESS.split()[:25],
    "teh",
    "a",
    "of",
    "one",
    "İ",
    "é",
    "😀",
    "\u00ad",
    "-",
    "'s",
    ",",
    ".",
    "\n",
    "\n\n",
    "\x1b",
]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.tuples(st.sampled_from(PIECES) | st.text(max_size=3), st.sampled_from([" ", " ", ""]))))
def test_notes_lie_apart_within_any_text(pieces):
    text = "".join(piece + gap for piece, gap in pieces)
    edges = [0, *(edge for span in sorted((note.start, note.end) for note in proofread(text)) for edge in span)]
    assert all(first <= second for first, second in pairwise([*edges, len(text)]))
