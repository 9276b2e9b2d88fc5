"""Answers against ideas, with the real judge and no marks."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from appliance.levels.checking import Checker
from appliance.levels.findings import Flaw
from appliance.levels.grouping import fingerprint, group_alike
from appliance.levels.question import Question, parse_ideas
from appliance.levels.screening import find_flaw
from appliance.levels.spelling import AnswerSpeller
from tests.pond import BEGINNER, EXPERT, KEY_WORDS, LOST, QUESTION, WRONG

LETTERS = {"said": "S", "missing": "-", "contradicted": "C"}
CHOICE = Question("Which gas do we need?\nA. Nitrogen\nB. Oxygen\nC. Carbon dioxide", ideas=parse_ideas(["oxygen"]))


def states(text, question=QUESTION):
    return "".join(LETTERS[idea.state] for idea in Checker(question).check(text).ideas)


def flaw(text, question=QUESTION):
    speller = AnswerSpeller.learn(question.wording)
    return find_flaw(speller.mend(text), question, speller)


def test_ideas_are_said_missing_or_contradicted_and_give_the_level():
    assert [*map(states, (EXPERT, BEGINNER, LOST, KEY_WORDS))] == ["SSSS", "S---", "----", "----"]
    assert [Checker(QUESTION).check(text).level for text in (EXPERT, BEGINNER, LOST)] == [4, 1, 0]
    assert states(WRONG)[0] == "C"


def test_a_name_is_said_unless_it_is_denied():
    capital = Question("What is the capital of Kenya?", ideas=parse_ideas(["Nairobi"]))
    assert [states(text, capital) == "S" for text in ("It is Nairobi.", "Not Nairobi", "Mombasa")] == [
        True,
        False,
        False,
    ]


def test_other_words_and_spellings_say_the_same():
    assert states("the allgae multiplied rapidly, and microbes consumed the oxigen") == "-S-S"


@pytest.mark.parametrize(
    "text",
    [
        "Oxygen.",
        "no oxygen, no light",
        "42",
        "NaCl",
        "Mombasa",
        "fertiliser → pond → algae bloom → light blocked → plants die → bacteria → oxygen gone",
        "rain -> nitrates -> algae -> shade -> dead plants -> bacteria -> suffocation",
        "6CO2 + 6H2O -> C6H12O6 + 6O2",
        "CaCO₃ + 2HCl = CaCl₂ + H₂O + CO₂",
        "glucose + oxygen → carbon dioxide + water + energy",
        "the water is green",
    ],
)
def test_a_word_a_chain_and_an_equation_are_answers(text):
    assert flaw(text) is None


def test_a_list_is_an_answer_to_a_question_that_asks_for_names():
    planets = "Mercury Venus Earth Mars Jupiter Saturn Uranus"
    assert (flaw(planets), flaw(planets, Question("Name them.", ideas=parse_ideas(planets.split())))) == (
        Flaw.LIST,
        None,
    )


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("b", "S"),
        ("(B)", "S"),
        ("B. oxygen", "S"),
        ("Oxygen.", "S"),
        ("I think it is b", "S"),
        ("a", "C"),
        ("nitrogen", "C"),
    ],
)
def test_an_option_is_chosen_by_its_letter_or_its_words(text, state):
    assert states(text, CHOICE) == state


@settings(max_examples=15)
@given(st.text(max_size=80))
def test_any_text_can_be_checked(text):
    checked = Checker(QUESTION).check(text)
    assert len(checked.ideas) == 4
    assert checked.level in (None, *QUESTION.scale)


def test_answers_that_mean_the_same_fall_in_one_group(scorer):
    texts = "A heron ate them.", "The fish were poisoned.", "It poisoned the fish.", "The fish died from the poison."
    groups = group_alike([*map(fingerprint, scorer.pack.encoder.embed(texts))])
    assert [*map(sorted, groups)] == [[1, 2, 3], [0]]
