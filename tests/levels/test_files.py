"""Questions, and level models on disk."""

import io
import json
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from appliance.errors import PrecisError
from appliance.levels.archive import from_bytes, read_model, to_bytes
from appliance.levels.marks import Marked
from appliance.levels.model import Marker
from appliance.levels.question import Idea, Level, idea_lines, level_lines, parse_ideas, parse_levels
from appliance.levels.training import train
from tests.pond import BEGINNER, EXPERT, LOST, MARKED, QUESTION

TEXTS = (LOST, BEGINNER, EXPERT)


def test_a_rubric_survives_being_edited_as_text():
    assert parse_levels(level_lines(QUESTION.levels).split("\n")) == QUESTION.levels
    assert parse_ideas(idea_lines(QUESTION.ideas).split("\n")) == QUESTION.ideas
    assert parse_levels(["Level 2 - good", "", "-1: 3 errors"]) == (Level(-1, "3 errors"), Level(2, "good"))


def test_an_idea_may_be_a_plain_statement_with_or_without_further_examples():
    ideas = parse_ideas(["The ratio is 3:1", "Ice melts; it turns to water", "Why: it is warm"])
    assert ideas[:2] == (
        Idea("The ratio is 3:1", ("The ratio is 3:1",)),
        Idea("Ice melts", ("Ice melts", "it turns to water")),
    )
    assert [idea.is_plain for idea in ideas] == [True, True, False]
    assert parse_ideas(idea_lines(ideas).split("\n")) == ideas


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["two: good", "1: poor"], "“two: good” is not a level"),
        (["1.5: good", "1: poor"], "“1.5: good” is not a level"),
        (["1: good"], "2 to 21 levels"),
        (["1: good", "1: poor"], "twice"),
    ],
)
def test_a_bad_level_is_named(lines, message):
    with pytest.raises(PrecisError, match=message):
        parse_levels(lines)


@pytest.mark.parametrize("follows_rule", [True, False])
def test_a_saved_model_gives_the_same_verdicts(marker, reader, follows_rule):
    marker = Marker(replace(marker.model, follows_rule=follows_rule), reader)
    opened = Marker(from_bytes(to_bytes(marker.model), "model"), reader)
    assert [*map(opened.mark, TEXTS)] == [*map(marker.mark, TEXTS)]


def test_a_model_of_format_1_still_opens_and_still_means_the_same(reader):
    """Never make this file again: it stands for the models that schools have."""
    old = Marker(read_model(Path(__file__).with_name("format-1.levels")), reader)
    assert old.has_encoder
    assert [old.score(text) for text in TEXTS] == pytest.approx([0.36, 1.43, 3.48], abs=0.3)
    assert [old.mark(text).level for text in TEXTS] == [0, 1, 4]


def test_with_another_encoder_the_ngrams_still_give_levels(marker, reader):
    stranger = Marker(replace(marker.model, follows_rule=False, signature=marker.model.signature[::-1]), reader)
    assert not stranger.has_encoder
    assert stranger.mark(LOST).level <= 1 < 3 <= stranger.mark(EXPERT).level


def test_a_model_holds_no_answer_and_no_word_of_one_writer(reader):
    content = to_bytes(train([*MARKED, Marked("My uncle Zebedee has a wheelbarrow.", 0)], reader).model).lower()
    assert b"algae" in content
    assert not any(part in content for part in (b"zebedee", b"wheelbarrow", b"washed the fertiliser"))


@given(st.data())
def test_a_model_that_is_cut_short_is_refused(marker, data):
    content = to_bytes(marker.model)
    with pytest.raises(PrecisError, match=r"^pond\.levels is damaged"):
        from_bytes(content[: data.draw(st.integers(0, len(content) - 1))], "pond.levels")


def test_a_changed_weight_a_later_format_and_a_broken_encoder_are_refused(marker, reader):
    content = bytearray(to_bytes(marker.model))
    content[len(content) // 2] ^= 1
    with pytest.raises(PrecisError, match="is damaged"):
        from_bytes(bytes(content), "model")
    with zipfile.ZipFile(later := io.BytesIO(), "w") as archive:
        archive.writestr("levels.json", json.dumps({"format": 3}))
    with pytest.raises(PrecisError, match=r"format 3.*Upgrade"):
        from_bytes(later.getvalue(), "model")
    with pytest.raises(PrecisError, match="does not run"):
        Marker(replace(marker.model, encoder_files={"tokenizer.json": b"{}", "encoder.onnx": b"?"}), reader)


def test_marking_loads_neither_scipy_nor_networkx():
    code = "import sys, appliance.levels.archive, appliance.levels.model; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"scipy", "networkx"} & set(loaded)
