import json
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from appliance.errors import PrecisError
from appliance.inference.judge import COMPARER, JUDGE_FOLDER, SCREEN, Judge, default_judge, judges_of
from appliance.inference.judge_inputs import JudgeTokenizer, Pair, count_tokens, join_states
from appliance.inference.pack import MODELS

TEXT = ["Owls hunt at night.", "They catch mice with their claws."]
TOKENIZER = JudgeTokenizer(MODELS / JUDGE_FOLDER / "ideas" / "tokenizer.json")


def test_it_tells_said_from_contradicted_from_silent():
    statements = ("Owls look for food in the dark.", "Owls never hunt at night.", "Snow covers the mountain.")
    findings = default_judge("ideas").weigh(Pair(statement, TEXT) for statement in statements)
    assert [finding.index(max(finding[:3])) for finding in findings] == [0, 1, 2]


def test_a_finding_depends_neither_on_other_pairs_nor_on_what_is_remembered():
    judge, pairs = (
        default_judge("ideas"),
        [Pair("Owls hunt at night.", text) for text in (TEXT, ["Bees make honey."], TEXT)],
    )
    together = judge.weigh(pairs)
    judge.forget()
    assert together == [judge.weigh([pair])[0] for pair in pairs]
    assert together[0].says > together[1].says


def test_the_end_of_a_long_sentence_counts():
    (finding,) = default_judge("ideas").weigh(
        [Pair("Owls hunt at night.", ["The river is wide and slow. " * 20 + TEXT[0]])]
    )
    assert finding.says > 0.5


@given(st.builds(Pair, st.text(), st.lists(st.text().map(lambda text: text * 30), max_size=4), st.text()))
def test_any_pair_is_laid_out_within_the_limits(pair):
    layout = TOKENIZER.lay_out(pair)
    ids = join_states(layout, lambda piece: np.array([1, *piece, 2])).tolist()
    assert len(ids) == count_tokens(layout) <= 452
    assert (ids[0], ids[-1], ids.count(2)) == (1, 2, 2 + bool(pair.question))


def test_a_pack_without_a_judge_uses_the_one_that_ships(tmp_path):
    assert judges_of(tmp_path) == (default_judge("sentences"), default_judge("ideas"))


@pytest.mark.parametrize(("finding", "graph"), [("finding", COMPARER), ("screened", SCREEN)])
def test_a_packs_own_judge_is_trusted_only_if_it_is_whole_and_right(tmp_path, finding, graph):
    folder = shutil.copytree(MODELS / JUDGE_FOLDER, tmp_path / JUDGE_FOLDER) / "sentences"
    manifest = json.loads((folder / "manifest.json").read_bytes())
    manifest["references"][0][finding] = [0, 0, 1, 0, 1]
    (folder / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(PrecisError, match="wrong results"):
        judges_of(tmp_path)
    (folder / graph).write_bytes(b"cut short")
    with pytest.raises(PrecisError, match="checksum"):
        judges_of(tmp_path)


@pytest.mark.parametrize("find", [Judge.weigh, Judge.screen])
def test_it_finds_a_small_change(find):
    wrong, right = find(default_judge("sentences"), (Pair(f"Owls hunt by {time}.", TEXT) for time in ("day", "night")))
    assert wrong.doubt > 0 > right.doubt


def test_a_screened_finding_depends_neither_on_other_pairs_nor_on_what_is_remembered():
    judge, pairs = default_judge("sentences"), [Pair("Owls eat mice.", text) for text in (TEXT, ["Bees hum."], [])]
    together = judge.screen(pairs)
    judge.forget()
    assert together == [judge.screen([pair])[0] for pair in reversed(pairs)][::-1]
    assert together[0].says > together[1].says


def test_a_judge_without_a_screen_weighs_instead():
    judge, pairs = default_judge("ideas"), [Pair("Owls eat mice.", TEXT)]
    assert judge.screen(pairs) == judge.weigh(pairs)
