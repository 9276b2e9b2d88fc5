import numpy as np
import onnx
from hypothesis import given, settings
from hypothesis import strategies as st

from appliance.inference.encoder import load_tokenizer
from appliance.inference.longformer import MOST_TOKENS, Longformer, PairTokenizer
from appliance.inference.pack import DEFAULT_PACK
from appliance.inference.token_marks import MARKS, TERM_COLUMN

TOKENIZER = DEFAULT_PACK / "tokenizer.json"
WITH_LESSON = PairTokenizer(TOKENIZER, ("summary_ids", "marks", "lesson_ids"))
LESSON = "Hot pyroclastic flows race down the steep sides of a volcano."
COPIED_COLUMNS = slice(6, 12)


def test_nothing_of_a_long_pair_is_left_out():
    windows = list(WITH_LESSON.split("ash " * 1500, "lava " * 9000))
    lengths = [(len(window["summary_ids"]), len(window["lesson_ids"])) for window in windows]
    assert all(summary + lesson <= MOST_TOKENS for summary, lesson in lengths)
    assert sum((summary - 2) * (lesson - 1) for summary, lesson in lengths) == 1500 * 9000


def test_a_network_that_reads_no_lesson_runs_once_however_long_that_is():
    (window,) = PairTokenizer(TOKENIZER, ("summary_ids", "marks")).split("Lava flows.", "lava " * 9000)
    assert window["marks"][:, TERM_COLUMN].tolist() == [0, 1, 0, 0, 0]


def test_each_piece_of_a_word_is_marked_with_its_copied_run():
    (window,) = WITH_LESSON.split("Beware: pyroclastic flows race down the hill, like volcanoes.", LESSON)
    tokens = map(load_tokenizer(TOKENIZER).id_to_token, window["summary_ids"])
    runs = dict(zip(tokens, window["marks"][:, COPIED_COLUMNS].sum(axis=1), strict=True))
    copied = load_tokenizer(TOKENIZER).encode("pyroclastic flows race down the").tokens[1:-1]
    assert {token for token, reached in runs.items() if reached} == set(copied)
    assert set(runs.values()) == {0, 4}  # a run of five reaches the lengths 1, 2, 3 and 5


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.text(max_size=60), st.sampled_from([LESSON, ""]))
def test_any_text_has_a_row_of_marks_for_each_token(summary, lesson):
    (window,) = WITH_LESSON.split(summary, lesson)
    assert window["marks"].shape == (len(window["summary_ids"]), MARKS)
    assert not window["marks"][[0, -1]].any()


def test_a_graph_of_version_0_1_is_given_no_marks(tmp_path):
    counts_tokens = """<ir_version: 8, opset_import: ["": 17]>
        old (int64[1, S] summary_ids, int64[1, L] lesson_ids) => (int64[1, 2] scores) {
            summary = Shape <start = 1> (summary_ids)
            lesson = Shape <start = 1> (lesson_ids)
            both = Concat <axis = 0> (summary, lesson)
            axes = Constant <value_ints = [0]> ()
            scores = Unsqueeze (both, axes)
        }"""
    onnx.save(onnx.parser.parse_model(counts_tokens), tmp_path / "old.onnx")
    scores = Longformer.open(TOKENIZER, tmp_path / "old.onnx").score("Lava flows.", "Hot lava flows far.")
    np.testing.assert_array_equal(scores, (5, 6))
