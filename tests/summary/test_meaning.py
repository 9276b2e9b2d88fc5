"""A summary is judged by what it says. The lesson and its summaries are in no training data."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from appliance.errors import PrecisError
from appliance.readers.documents.reading import parse_markdown, read_document
from appliance.summary.assessment import FEWEST_IDEAS, MOST_IDEAS, KeyPhrase, Rules, Status
from appliance.summary.ideas.likeness import likeness_odds
from appliance.summary.ideas.search import ALIKE, UNLIKE
from appliance.summary.ideas.typed import MAX_IDEAS, ideas_in
from appliance.summary.lesson import Lesson
from appliance.summary.scorer import Scorer
from tests.samples import SAMPLES, VOLCANOES

TRUE = [
    "Most volcanoes are found where plates move apart or one sinks under another.",
    "Magma rises because it is lighter than the rock around it, and its gas builds up pressure until it erupts.",
    "Runny magma lets gas out easily and makes wide, gentle mountains.",
    "Sticky magma holds its gas in, so it explodes.",
    "People live near volcanoes because the soil is good for farming.",
    "Scientists cannot stop an eruption, but they can often warn people before it.",
]
FALSE = [
    "Most volcanoes are found in the middle of plates, far from their edges.",
    "Magma sinks because it is heavier than the rock around it, and it has no gas in it.",
    "Runny magma traps its gas and makes steep, narrow mountains.",
    "Sticky magma lets its gas out, so it never explodes.",
    "Nobody lives near volcanoes because the soil is bad for farming.",
    "Scientists can stop an eruption, but they can never see one coming.",
]
TRIVIA = (
    "Plates move about as fast as your fingernails grow. The islands of Hawaii are mentioned. Rice, grapes and coffee "
    "are three crops. Iceland and Kenya both have engineers who use steam. A fizzy drink has gas in it. Mount Pinatubo "
    "is in the Philippines, and it erupted in the year 1991. Roofs can fall down under ash."
)
NAMES = (
    "This lesson is about volcanoes, magma and lava. It talks about tectonic plates and the magma chamber. It also "
    "mentions shield volcanoes, stratovolcanoes and pyroclastic flows. There is a part on fertile soil and geothermal "
    "energy. Eruptions and warning signs come up at the end, and they are all important words to know."
)
TEACHERS = (
    "Volcanoes form where plates separate or slide beneath each other.",
    "Sticky magma causes explosive eruptions.",
    "The rich soil draws people to live nearby.",
    "Eruptions can be predicted.",
)


def test_a_true_summary_passes_with_nothing_queried(scorer, volcanoes):
    result = scorer.score(volcanoes, " ".join(TRUE))
    assert (result.status, result.disagreements) == (Status.PASSED, ())


def test_a_false_summary_is_sent_back_without_praise(scorer, volcanoes):
    result = scorer.score(volcanoes, " ".join(FALSE))
    assert result.status is Status.REVISE
    assert result.percent < 50
    assert not all(idea.said for idea in result.ideas)
    assert all(line.startswith("Check your sentence") for line in result.feedback)


def test_one_wrong_sentence_is_shown_beside_the_lessons_and_does_not_fail(scorer, volcanoes):
    text = " ".join([*TRUE[:4], FALSE[4], TRUE[5]])
    result = scorer.score(volcanoes, text)
    (queried,) = result.disagreements
    assert (text[queried.start : queried.end], queried.paragraph) == (FALSE[4], 5)
    assert queried.evidence in volcanoes.document.paragraphs[4]
    assert queried.evidence in result.feedback[0]
    assert not scorer.score(volcanoes, text, accepted=[FALSE[4]]).disagreements
    assert result.status is Status.PASSED


def test_a_false_summary_without_stops_is_checked_in_parts(scorer, volcanoes):
    text = " and ".join(FALSE).replace(".", "").lower()
    result = scorer.score(volcanoes, text, filters=False)
    assert result.status is Status.REVISE
    assert result.disagreements
    assert all(one.end - one.start < len(text) for one in result.disagreements)


@pytest.mark.parametrize("text", [TRIVIA, NAMES], ids=["trivia", "key words"])
def test_a_short_true_summary_beats_a_longer_one_that_says_little(scorer, volcanoes, text):
    concise = scorer.score(volcanoes, " ".join([TRUE[0], *TRUE[2:]]))
    padded = scorer.score(volcanoes, text, filters=False)
    assert (concise.status, padded.status) == (Status.PASSED, Status.REVISE)
    assert concise.percent > padded.percent


def test_a_detail_does_not_turn_a_fail_into_a_pass(scorer, volcanoes):
    assert scorer.score(volcanoes, f"{VOLCANOES['thin']} Rice and coffee grow in Kenya.").status is Status.REVISE


def test_the_box_proposes_ideas_from_across_the_lesson(volcanoes):
    assert FEWEST_IDEAS <= len(volcanoes.ideas) <= MOST_IDEAS
    assert len({idea.paragraph for idea in volcanoes.ideas}) >= 4
    assert all(idea.idea[1:] in volcanoes.document.paragraphs[idea.paragraph - 1] for idea in volcanoes.ideas)


def test_a_sections_own_summary_gives_its_ideas(scorer):
    text = (SAMPLES / "volcanoes.md").read_text(encoding="utf-8") + "\n## Summary\n\n" + " ".join(TRUE[2:])
    ideas = scorer.prepare(parse_markdown(text, "volcanoes")).ideas
    assert {(idea.idea, idea.paragraph) for idea in ideas} == set(zip(TRUE[2:], (3, 4, 5, 6), strict=True))


def test_a_teachers_idea_is_found_in_other_words_and_pointed_to_without_them(scorer, volcanoes):
    lesson = scorer.with_ideas(volcanoes, TEACHERS)
    result = scorer.score(lesson, " ".join([*TRUE[:4], TRUE[5]]))
    assert [(idea.paragraph, idea.said) for idea in result.ideas] == [(1, True), (4, True), (5, False), (6, True)]
    assert "paragraph 5" in result.feedback[1]
    assert "soil" not in " ".join(result.feedback)
    assert not volcanoes.has_teachers_ideas


def test_a_pass_needs_half_of_a_teachers_ideas(scorer, volcanoes):
    text, rules = " ".join(TRUE[:3]), Rules(least_words=20)
    assert scorer.score(scorer.with_ideas(volcanoes, TRUE[:4]), text, rules).status is Status.PASSED
    assert scorer.score(scorer.with_ideas(volcanoes, TRUE[3:]), text, rules).status is Status.REVISE


def test_a_key_phrase_is_covered_by_its_meaning(scorer, volcanoes):
    phrases = [KeyPhrase("fertile soil", (5,)), KeyPhrase("pyroclastic flow", (4,))]
    lesson = Lesson(volcanoes.document, phrases, volcanoes.vectors, volcanoes.ideas)
    text = " ".join([*TRUE[:3], "Old ash turns into rich earth that is great for growing crops."])
    assert [key.phrase for key in scorer.score(lesson, text, filters=False).missing] == ["pyroclastic flow"]


@pytest.mark.parametrize(
    "typed",
    [
        "".join(TRUE),
        "\n".join(line.removesuffix(".") for line in TRUE),
        "\r\n".join(f"- {line.removesuffix('.').lower()}" for line in TRUE),
        "\n\n".join(f"{number}. {line}" for number, line in enumerate(TRUE, 1)),
    ],
    ids=["no spaces", "lines", "bullets", "numbers"],
)
def test_layout_changes_no_result(scorer, volcanoes, typed):
    def result(text):
        found = scorer.score(volcanoes, text)
        return found.status, found.content, found.wording, found.percent, found.ideas, found.word_count

    assert result(typed) == result(" ".join(TRUE))


def test_a_word_spelt_as_it_sounds_changes_no_result(scorer, volcanoes):
    text = f"{' '.join(TRUE)} A pyroclastic flow races downhill."
    assert scorer.score(volcanoes, text.replace("races", "razes")).content == scorer.score(volcanoes, text).content


@pytest.mark.parametrize(
    "typed",
    ["\n".join(TRUE), " ".join(TRUE), textwrap.fill(" ".join(TRUE)), "Main ideas:\r\n\r\n* " + "\r\n* ".join(TRUE)],
)
def test_ideas_are_read_from_lines_lists_and_a_model_summary(typed):
    assert ideas_in(typed) == tuple(TRUE)


def test_too_many_ideas_are_refused():
    with pytest.raises(PrecisError, match=f"can have {MAX_IDEAS}"):
        ideas_in("Lava is hot.\n" * (MAX_IDEAS + 1))


@settings(max_examples=8, deadline=None, derandomize=True)
@given(
    st.lists(st.sampled_from([*TRUE[:2], *FALSE[3:], "lol", "İ²…", "1."]), min_size=1, max_size=4),
    st.sampled_from(" \n"),
)
def test_what_a_student_is_told_agrees_with_the_result(scorer, volcanoes, sentences, gap):
    text = gap.join(sentences)
    result = scorer.score(volcanoes, text, filters=False)
    assert ((result.percent or 0) >= 50) == (result.status is Status.PASSED)
    assert all(0 <= one.start < one.end <= len(text) for one in result.disagreements)
    assert not result.disagreements or result.feedback[0].startswith("Check")


def test_likeness_is_high_for_a_retelling_and_low_for_another_point(scorer):
    sticky, soil = (list(scorer.pack.encoder.encode([idea])) for idea in TEACHERS[1:3])
    said = list(scorer.pack.encoder.encode(["Eruptions are explosive when the magma is sticky."]))
    assert likeness_odds(sticky, said)[0] > ALIKE
    assert likeness_odds(soil, said)[0] < UNLIKE


@pytest.mark.parametrize(
    "sentence",
    ["It mentions sticky magma and explosive eruptions.", "Sticky magma never causes explosive eruptions."],
)
def test_likeness_alone_does_not_earn_an_idea(scorer, volcanoes, sentence):
    lesson = scorer.with_ideas(volcanoes, TEACHERS)
    result = scorer.score(lesson, f"{TRUE[0]} {sentence} {TRUE[4]}", filters=False)
    assert [idea.said for idea in result.ideas] == [True, False, True, False]


def test_a_lazy_scorer_opens_its_judge_for_the_first_summary(scorer):
    lazy = Scorer(lazy=True)
    lesson = lazy.prepare(read_document(SAMPLES / "volcanoes.md"))
    assert lesson.ideas
    assert lazy.judge is None
    assert lazy.score(lesson, " ".join(FALSE)) == scorer.score(lesson, " ".join(FALSE))


def test_words_of_its_topic_do_not_earn_a_lone_idea(scorer, volcanoes):
    lesson = scorer.with_ideas(volcanoes, ["Steam from volcanoes makes electricity."])
    text = "Volcanoes happen when rock under the ground melts. The gas in it makes pressure until there is an eruption."
    assert not scorer.score(lesson, text, filters=False).ideas[0].said
