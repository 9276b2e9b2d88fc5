"""The rule from ideas to a level, and the hints beside it."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from appliance.errors import PrecisError
from appliance.levels.findings import CheckedIdea, IdeaState, Verdict, count
from appliance.levels.hints import Advice, hints_beside, pointer
from appliance.levels.question import Idea, Level, Question, parse_ideas, parse_levels
from appliance.levels.rule import Rule, check_needs, parse_needs
from tests.pond import QUESTION

FOUND = {
    "S": CheckedIdea("", IdeaState.SAID, 0.95),
    "s": CheckedIdea("", IdeaState.SAID, 0.52),
    "m": CheckedIdea("", IdeaState.MISSING, 0.48),
    "-": CheckedIdea("", IdeaState.MISSING, 0.02),
    "C": CheckedIdea("", IdeaState.CONTRADICTED, 0.02, 0.9),
}
POND = Rule.of(QUESTION)


def found(code):
    return [FOUND[letter] for letter in code]


def question(ideas, *descriptions):
    return Question("", tuple(map(Level, range(99), descriptions)), tuple(Idea(str(n), ("",)) for n in range(ideas)))


@st.composite
def cases(draw):
    code = draw(st.text("Ssm-C", min_size=1, max_size=8))
    asked = question(len(code), *[""] * draw(st.integers(2, 6)))
    needs = st.lists(st.integers(1, len(code)), min_size=len(asked.levels) - 1, max_size=len(asked.levels) - 1)
    return Rule.of(replace(asked, needs=(0, *sorted(draw(needs))))), found(code)


@pytest.mark.parametrize(
    ("asked", "needs"),
    [
        (QUESTION, (0, 1, 2, 3, 4)),
        (question(3), (0, 1, 2, 2, 3)),
        (question(1), (0, 1, 1, 1, 1)),
        (question(3, "No", "Yes"), (0, 3)),
        (question(8, "Other", "One or two key elements", "Three key elements", "4 key elements"), (0, 1, 3, 4)),
        (question(5, "None", "Some", "Misses one step", "All"), (0, 1, 3, 5)),
        (question(2, "None", "Three ideas", "One idea"), (0, 1, 2)),
    ],
)
def test_the_usual_rule_follows_the_words_of_the_levels_or_else_even_steps(asked, needs):
    assert Rule.of(asked).needs == needs


@given(st.integers(1, 20), st.lists(st.sampled_from(["", "one idea", "two steps", "9 points"]), min_size=2, max_size=8))
def test_the_usual_rule_is_always_one_that_a_teacher_could_type(ideas, descriptions):
    asked = question(ideas, *descriptions)
    check_needs(replace(asked, needs=Rule.of(asked).needs))


@pytest.mark.parametrize("typed", ["0 1 2", "1, 1, 2, 3, 4", "0, 0, 2, 3, 4", "0 2 1 3 4", "0 1 2 3 5", "0 1 two 3 4"])
def test_a_rule_that_cannot_work_is_refused(typed):
    with pytest.raises(PrecisError, match="rule"):
        check_needs(replace(QUESTION, needs=parse_needs(typed)))


def test_a_level_waits_only_if_it_hangs_on_a_doubtful_idea():
    lenient = Rule.of(replace(QUESTION, levels=parse_levels(["0: No", "1: Yes"]), needs=(0, 2)))
    assert [POND.verdict(found(code)).is_sure for code in ("SS--", "Ss--", "SSm-")] == [True, False, False]
    assert [lenient.verdict(found(code)).is_sure for code in ("SSsm", "m---", "Sm--")] == [True, True, False]


@given(cases(), st.integers(0, 5))
def test_a_contradiction_never_gets_the_top_level_from_the_rule_or_from_a_model(case, learnt):
    rule, ideas = case
    ideas = [*ideas, FOUND["C"]]
    assert max(rule.verdict(ideas).level, rule.limit(Verdict(learnt, 0.9), ideas).level) < rule.levels[-1]


def test_a_learnt_level_that_the_ideas_speak_against_goes_to_the_teacher():
    assert POND.limit(Verdict(4, 0.87), found("CCC-")) == Verdict(0, 0.0)
    assert POND.limit(Verdict(0, 0.87), found("SSSS")) == Verdict(3, 0.0)
    assert not POND.limit(Verdict(3, 0.87), found("----")).is_sure
    assert POND.limit(Verdict(3, 0.87), found("SS--")) == Verdict(3, 0.87)


@given(cases(), st.data())
def test_hints_never_disagree_with_the_level_whoever_gave_it(case, data):
    rule, ideas = case
    level = data.draw(st.sampled_from(rule.levels))
    advice = [hint.advice for hint in hints_beside(level, ideas, rule)]
    if level == rule.levels[-1]:
        assert set(advice) <= {Advice.SAID}
    else:
        credited = found("S" * advice.count(Advice.SAID) + "C" * advice.count(Advice.WRONG))
        assert rule.verdict(credited).level <= level
        assert set(advice) != {Advice.SAID}, "there is always something to work on"
        assert advice.count(Advice.MISSING) <= len(ideas) - rule.ideas_at(level, len(ideas))[0]


@given(cases())
def test_under_the_rule_every_idea_said_is_credited(case):
    rule, ideas = case
    hints = hints_beside(rule.verdict(ideas).level, ideas, rule)
    assert sum(hint.advice is Advice.SAID for hint in hints) == count(ideas, IdeaState.SAID)


def test_a_plain_idea_is_pointed_to_only_in_words_that_the_student_has_met():
    veins, gas, hinted = parse_ideas(["Veins carry blood to the heart", "Oxygen is given off", "The pump: it beats"])
    asked = Question("What do veins do?")
    assert pointer(veins, asked, "") == "“Veins ...”"
    assert pointer(veins, asked, "They carry blood to the heart.") == "“Veins carry blood ...”"
    assert (pointer(gas, asked, ""), pointer(hinted, asked, "")) == ("", "The pump")
