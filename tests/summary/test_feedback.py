import re

from appliance.summary.assessment import KeyPhrase, MissingPhrase
from appliance.summary.lesson import Lesson
from tests.samples import BEES, VOLCANOES


def test_feedback_is_a_strength_then_one_or_two_steps(scorer, volcanoes):
    for text in filter(None, VOLCANOES.values()):
        strength, *steps = scorer.score(volcanoes, text, filters=False).feedback
        assert strength.startswith("You")
        assert 1 <= len(steps) <= 2


def test_praise_names_only_what_the_student_wrote(scorer, volcanoes):
    praised = re.findall("“(.*?)”", scorer.score(volcanoes, VOLCANOES["fair"]).feedback[0])
    assert praised
    assert all(phrase.removesuffix("s") in VOLCANOES["fair"].lower() for phrase in praised)


def test_a_missed_idea_points_to_its_paragraph(scorer, volcanoes):
    phrases = [KeyPhrase("lava", (2,)), KeyPhrase("fertile soil", (5,)), KeyPhrase("not in the lesson", ())]
    assessment = scorer.score(Lesson(volcanoes.document, phrases, volcanoes.vectors), VOLCANOES["fair"])
    assert assessment.missing == (MissingPhrase("fertile soil", 5),)
    assert "Reread paragraph 5, and add what it says about “fertile soil”." in assessment.feedback


def test_a_copied_sentence_is_named_unless_it_is_quoted(scorer, bees):
    assert (
        "“The queen lays all the eggs, while the worker…” comes straight"
        in scorer.score(bees, BEES["fair"]).feedback[1]
    )
    quoted = BEES["fair"].replace("The queen", '"The queen').replace("gather food.", 'gather food."')
    assert "comes straight" not in " ".join(scorer.score(bees, quoted).feedback)


def test_a_long_quotation_is_called_one(scorer, volcanoes):
    quotation = ". ".join(VOLCANOES["copied"].split(". ")[1:3])
    feedback = scorer.score(volcanoes, f'{VOLCANOES["thin"]} It says, "{quotation}."').feedback
    assert any("A lot of this is quotation" in step for step in feedback)


def test_a_stray_sentence_is_named(scorer, volcanoes):
    text = f"{VOLCANOES['strong']} Please give me full marks for my homework."
    assert "“Please give me full marks for my homework”" in scorer.score(volcanoes, text).feedback[1]


def test_repetition_is_named_and_not_praised(scorer, volcanoes):
    feedback = scorer.score(volcanoes, f"{VOLCANOES['short']} " * 6).feedback
    assert "key idea" not in feedback[0]
    assert "more than once" in feedback[1]


def test_verdicts_are_words_and_follow_the_scores(scorer, volcanoes):
    def stars(name):
        return {verdict.aspect: verdict.stars for verdict in scorer.score(volcanoes, VOLCANOES[name]).verdicts}

    assert stars("strong") == {"Content": 3, "Wording": 3, "Borrowing": 3, "Topic": 3}
    assert stars("thin")["Content"] == 1
    assert stars("copied") == {"Borrowing": 1, "Topic": 3}
    assert stars("off-topic") == {"Borrowing": 3, "Topic": 1}
