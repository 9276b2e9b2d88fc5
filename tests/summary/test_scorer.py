import json
import random
from dataclasses import asdict

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from appliance.errors import PrecisError
from appliance.summary.assessment import MAX_LESSON_WORDS, MAX_SUMMARY_CHARACTERS, Assessment, Filter, Rules, Status
from appliance.summary.lesson import Lesson
from appliance.summary.scorer import Scorer
from appliance.text.document import Block, Document
from tests.samples import BEES, VOLCANOES

STRONG = VOLCANOES["strong"]
FIRST_SENTENCE = STRONG.split(". ")[0] + ". "


def test_better_summaries_score_higher(scorer, volcanoes, bees):
    for lesson, texts in ((volcanoes, VOLCANOES), (bees, BEES)):
        strong, fair, thin = (scorer.score(lesson, texts[name]) for name in ("strong", "fair", "thin"))
        assert strong.content > fair.content > thin.content
        assert (strong.status, thin.status) == (Status.PASSED, Status.REVISE)


def test_copying_lowers_wording(scorer, volcanoes):
    copied = scorer.score(volcanoes, VOLCANOES["copied"], filters=False)
    assert copied.wording < scorer.score(volcanoes, VOLCANOES["fair"]).wording - 0.5


@pytest.mark.parametrize(
    "text",
    [
        BEES["strong"],
        " ".join(random.Random(0).sample(STRONG.split(), len(STRONG.split()))),
        FIRST_SENTENCE * 5,
        FIRST_SENTENCE + VOLCANOES["off-topic"],
        ", ".join(word.strip(".,") for word in STRONG.split() if len(word) > 4),
    ],
    ids=["another lesson", "shuffled", "repeated", "padded", "listed"],
)
def test_a_spoiled_summary_fails_even_without_filters(scorer, volcanoes, text):
    assessment = scorer.score(volcanoes, text, filters=False)
    assert assessment.status is Status.REVISE
    assert assessment.content < -1


def test_without_the_judge_the_pass_mark_is_on_content_alone(scorer, volcanoes):
    published = Scorer(scorer.pack, scores_only=True)
    content = scorer.score(volcanoes, STRONG).content
    passed = published.score(volcanoes, STRONG, Rules(pass_mark=content))
    assert (passed.status, passed.content, passed.ideas, passed.percent) == (Status.PASSED, content, (), None)
    assert published.score(volcanoes, STRONG, Rules(pass_mark=content + 0.01)).status is Status.REVISE


def test_main_ideas_do_not_make_up_for_a_high_pass_mark(scorer, volcanoes):
    content = scorer.score(volcanoes, STRONG).content
    assert scorer.score(volcanoes, STRONG, Rules(pass_mark=content + 0.01)).status is Status.REVISE


def test_a_score_does_not_depend_on_what_was_scored_before(scorer, volcanoes):
    alone = scorer.score(volcanoes, STRONG)
    for text in BEES.values():
        scorer.score(volcanoes, text)
    assert scorer.score(volcanoes, STRONG) == alone


def test_line_breaks_change_nothing(scorer, volcanoes):
    assert scorer.score(volcanoes, STRONG.replace(" the ", "\nthe ")) == scorer.score(volcanoes, STRONG)


def test_a_stored_lesson_scores_the_same(scorer, volcanoes):
    again = Lesson(volcanoes.document, volcanoes.key_phrases, volcanoes.vectors, volcanoes.ideas)
    assert scorer.score(again, STRONG) == scorer.score(volcanoes, STRONG)


def test_the_end_of_a_long_lesson_counts(scorer, volcanoes, bees):
    long = scorer.prepare(Document("long", bees.document.blocks * 12 + volcanoes.document.blocks))
    assert scorer.score(long, VOLCANOES["copied"]).rejected == (Filter.BORROWED,)
    assert scorer.score(long, STRONG).content > 0


def test_the_end_of_a_long_summary_counts(scorer, volcanoes):
    start = " ".join([*BEES.values(), VOLCANOES["off-topic"]] * 2)
    whole = scorer.score(volcanoes, f"{start} {VOLCANOES['copied']}", filters=False)
    assert whole.copied[-1][1] > len(start) + 300
    assert whole.similarity > scorer.score(volcanoes, start, filters=False).similarity


def test_a_summary_past_the_limit_is_refused_and_not_cut(scorer, volcanoes):
    assessment = scorer.score(volcanoes, "lava " * (MAX_SUMMARY_CHARACTERS // 5 + 1), filters=False)
    assert (assessment.status, assessment.content) == (Status.REJECTED, None)
    assert "too long" in assessment.feedback[0]


@pytest.mark.parametrize(
    ("blocks", "cause"),
    [
        ([Block("Only a title", 1)], "no paragraphs"),
        ([Block("lava " * (MAX_LESSON_WORDS + 1))], "Split it"),
        ([Block(BEES["spanish"])], "English"),
    ],
    ids=["empty", "too long", "Spanish"],
)
def test_a_lesson_that_cannot_be_used_is_refused(scorer, blocks, cause):
    with pytest.raises(PrecisError, match=f"lesson.txt.*{cause}"):
        scorer.prepare(Document("lesson.txt", tuple(blocks)))


def test_a_lesson_without_nouns_still_scores(scorer):
    lesson = scorer.prepare(Document("bare", (Block("It is so."),)))
    assert lesson.key_phrases == ()
    assert scorer.score(lesson, STRONG).rejected == (Filter.OFF_TOPIC,)


PIECES = st.sampled_from([*STRONG.split(), "[SEP]", "</s>", '"', "\n", "\x00", "\x1b[2J", "\ud800", "…", "{phrase}"])


@given(st.text() | st.lists(PIECES | st.text(max_size=3), max_size=150).map(" ".join), st.booleans())
def test_any_text_gets_a_sound_assessment(scorer, volcanoes, text, filters):
    assessment = scorer.score(volcanoes, text, filters=filters)
    assert assessment.feedback
    assert (assessment.content is None) == (assessment.status is Status.REJECTED)
    assert 0 <= assessment.containment <= 1
    assert 0 <= assessment.js_divergence <= 1
    assert all(0 <= start < end <= len(text) for start, end in assessment.copied)
    assert msgspec.json.decode(json.dumps(asdict(assessment), allow_nan=False), type=Assessment) == assessment
