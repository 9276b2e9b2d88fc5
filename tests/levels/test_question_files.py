"""A question's file, as teachers type it."""

import pytest

from appliance.levels.checking import Checker
from appliance.levels.question import read_question
from tests.pond import EXPERT, QUESTION

IDEAS = ["Ice is less dense", "Water expands when it freezes, as its molecules move apart.", "What it does: it rises"]
LEVELS = ["0: Not yet.", "1: Partly.", "2: Secure."]


@pytest.mark.parametrize(
    ("name", "heading", "gap"),
    [
        ("q.txt", "{}", "\n"),
        ("q.txt", "{}:", "\n\n"),
        ("q.txt", "Key {}", "\r\n"),
        ("q.md", "## {}", "\n"),
        ("q.md", "\n**{}:**", "\r\n"),
    ],
)
def test_headings_need_no_style_and_lines_no_bullets(tmp_path, name, heading, gap):
    lines = ["Why does ice float?", heading.format("Levels"), *LEVELS, heading.format("Ideas"), *IDEAS]
    (tmp_path / name).write_bytes(gap.join(lines).encode())
    question = read_question(tmp_path / name)
    assert (question.text, question.scale) == ("Why does ice float?", [0, 1, 2])
    assert [idea.name for idea in question.ideas] == [*IDEAS[:2], "What it does"]


def test_an_answer_that_is_too_long_to_read_whole_gets_no_level():
    assert Checker(QUESTION).check(EXPERT + " " * 3_000 + "None of that is true.").level is None
