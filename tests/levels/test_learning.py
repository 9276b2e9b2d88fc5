import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from appliance.levels.agreement import Agreement
from appliance.levels.choosing import most_informative
from appliance.levels.findings import Flaw
from appliance.levels.marks import Marked
from appliance.levels.model import Marker
from appliance.levels.substitution import Substitutes
from appliance.levels.training import train
from tests.pond import BEGINNER, EXPERT, KEY_WORDS, LOST, MARKED, QUESTION


def test_new_answers_get_their_levels_however_they_are_spelt(marker):
    misspelt = EXPERT.replace("algae", "allgee").replace("oxygen", "oxegin").replace("washed", "woshed").upper()
    assert [marker.mark(text).level for text in (LOST, BEGINNER, EXPERT, misspelt)] == [0, 1, 4, 4]
    assert marker.model.agreement.is_good_enough


@pytest.mark.parametrize(
    ("text", "flaw"),
    [
        ("", Flaw.EMPTY),
        (" ?! ", Flaw.EMPTY),
        ("asdkjh qwpoeiru zxmcnv the oxygen lkjhgf", Flaw.GIBBERISH),
        (QUESTION.text, Flaw.COPIED),
        (QUESTION.text.upper() + " I think.", Flaw.COPIED),
        (KEY_WORDS, Flaw.LIST),
        (KEY_WORDS.replace(" ", ", "), Flaw.LIST),
        (KEY_WORDS.replace(" ", ". "), Flaw.LIST),
        (KEY_WORDS.replace(" ", " and "), Flaw.LIST),
        (f"It is because of the {KEY_WORDS}.", Flaw.LIST),
        ("the algae use the oxygen " * 20, Flaw.LIST),
    ],
)
def test_what_is_no_answer_gets_the_lowest_level(marker, text, flaw):
    verdict = marker.mark(text)
    assert (verdict.level, verdict.flaw) == (0, flaw)


@pytest.mark.parametrize("text", ["Algae block light. Plants die. Fish suffocate.", f"{QUESTION.text} {EXPERT}"])
def test_a_terse_answer_and_one_that_quotes_the_question_are_answers(marker, text):
    assert marker.mark(text).level >= 2


def test_what_is_learnt_takes_over_only_from_a_rule_that_the_marks_depart_from(reader):
    strict = replace(QUESTION, needs=(0, 4, 4, 4, 4))
    assert train(MARKED[::10], reader, QUESTION).model.follows_rule
    result = train(MARKED, reader, strict)
    assert (result.model.follows_rule, result.learnt.qwk > 0.8 > result.rule.qwk) == (False, True)
    assert Marker(result.model, reader).mark(BEGINNER).level == 1
    assert result.model.weights.findings.any()


def test_a_contradiction_keeps_the_right_words_from_the_top_level(marker, reader):
    learnt = Marker(replace(marker.model, follows_rule=False, idea_weight=10), reader)
    assert learnt.mark(EXPERT).level == 4
    assert learnt.mark(EXPERT.replace("Rain washed the nitrates", "The rain did not wash any fertiliser")).level < 4


def test_a_teacher_who_credits_lists_is_followed(reader):
    gases = ["oxygen nitrogen argon", "nitrogen, oxygen", "argon oxygen", "oxygen, argon, nitrogen", "nitrogen argon"]
    marked = [Marked(text, 5) for text in gases] + [Marked(one.text, 1) for one in MARKED[:6]]
    assert Marker(train(marked, reader).model, reader).mark("nitrogen argon oxygen").level == 5


@settings(max_examples=15)
@given(st.text(max_size=80))
def test_any_text_gets_a_level_and_a_chance(marker, text):
    verdict = marker.mark(text)
    assert verdict.level in QUESTION.scale
    assert 0 <= verdict.confidence <= 1


def test_any_range_of_levels_is_learnt_as_well(reader):
    model = train([replace(one, level=10 * one.level - 20) for one in MARKED], reader).model
    assert [Marker(model, reader).mark(text).level for text in (LOST, EXPERT, "")] == [-20, 20, -20]


def test_random_marks_are_not_trusted_even_if_each_student_repeats_themself(reader):
    levels = random.Random(0).choices(range(5), k=len(MARKED))
    marked = [
        Marked(one.text + end, level, f"student {n}")
        for n, (one, level) in enumerate(zip(MARKED, levels, strict=True))
        for end in ("", " I think.")
    ]
    assert abs(train(marked, reader).model.agreement.qwk) < 0.35


def test_answers_that_say_nothing_can_be_trained_on(reader):
    model = train([Marked("." * length, length % 2) for length in range(6)], reader).model
    assert Marker(model, reader).mark(EXPERT).level in (0, 1)


def test_cross_validation_decides_on_substitution(reader):
    words = {
        0: ["zorbat", "quillex", "vintrop", "mekkel", "juffin"],
        1: ["plenth", "drowsk", "yabbol", "gruxe", "hosk"],
    }
    marked = [Marked(f"It is all made of the {word} in the pond.", level) for level in words for word in words[level]]
    telling = Substitutes({word: ["water" if level else "rock"] for level in words for word in words[level]})
    result = train(marked, reader, substitutes=telling)
    assert (result.substitutes, result.qwk_substituted) == (True, 1)
    misleading = Substitutes({word: ["farmer"] for word in ("alga", "algae", "oxygen", "plant", "light", "wash")})
    assert not train(MARKED, reader, substitutes=misleading).substitutes


def test_the_first_answers_to_mark_are_of_different_kinds_and_unlike_those_marked(reader):
    texts = [text + end for text in (EXPERT, BEGINNER, LOST) for end in ("", " I think.", " Yes.")]
    answers = [reader.read(text.lower(), Substitutes()) for text in texts]
    assert {place // 3 for place in most_informative([], answers)[:3]} == {0, 1, 2}
    assert most_informative(answers[:6], answers)[0] // 3 == 2


def test_agreement_matches_a_worked_example():
    agreement = Agreement.between([0, 0, 1, 1, 2, 2], [0, 1, 1, 1, 2, 0])
    assert agreement.confusion == [[1, 1, 0], [0, 2, 0], [1, 0, 1]]
    assert agreement.figures == {"kappa": 0.5, "qwk": 0.2857, "accuracy": 0.6667, "macro_f1": 0.6556}


@given(st.lists(st.tuples(st.integers(-2, 5), st.integers(-2, 5)), min_size=1))
def test_qwk_is_the_concordance_of_the_two_markers(pairs):
    one, other = np.array(pairs).T
    spread = one.var() + other.var() + (one.mean() - other.mean()) ** 2
    expected = 1 - np.mean((one - other) ** 2) / spread if spread else 0
    assert Agreement.between(one, other).qwk == pytest.approx(expected, abs=1e-9)
