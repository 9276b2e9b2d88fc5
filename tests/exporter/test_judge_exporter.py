import json
import random
import shutil

import pytest
import torch
from click.testing import CliRunner
from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

from appliance.inference.judge import JUDGE_FOLDER, load_judge
from appliance.inference.judge_inputs import Pair
from appliance.inference.pack import MODELS
from appliance.summary.ideas.ranking import WEIGHTS
from exporter.cli import precis_export
from exporter.data import labelled
from exporter.judge.network import JudgeNetwork, Memoriser, Screen
from exporter.judge.planting import swap_term
from exporter.judge.pruning import prune
from tests.exporter.tiny import data  # noqa: F401
from tests.samples import SAMPLES

STORY = "She was poor, and he had gold. He said that she was his friend. She had his help, and he was glad."


def tiny_deberta():
    torch.manual_seed(0)
    config = DebertaV2Config(
        vocab_size=40_000, hidden_size=16, num_hidden_layers=4, num_attention_heads=2, intermediate_size=32,
        pooler_hidden_size=16, relative_attention=True, position_buckets=256, pos_att_type=["p2c", "c2p"],
        share_att_key=True, position_biased_input=False, norm_rel_ebd="layer_norm", initializer_range=0.2,
        label2id={"contradiction": 0, "entailment": 1, "neutral": 2}, num_labels=3,
    )  # fmt: skip
    config.label2id = {"contradiction": 0, "entailment": 1, "neutral": 2}
    return DebertaV2ForSequenceClassification(config).eval()


@pytest.fixture(scope="module")
def labelled_data(data):  # noqa: F811
    sentences = [{"text": "Magma rises.", "ideas": [0], "false": "Magma sinks."}] * 2
    lesson = {"id": "one", "ideas": [{"text": "Magma rises slowly.", "paragraphs": [2]}], "strong": sentences}
    lesson |= {"weak": sentences, "details": "Rice grows.", "names": "It is about lava."}
    texts = (SAMPLES / "volcanoes.md").read_text(encoding="utf-8"), STORY
    question = {"corpus": "own", "question": "Why?", "references": ["It is hot.", "It melts."]}
    files = {
        "ideas": [lesson | {"text": text} for text in texts],
        "short-answers": [question | {"answers": [{"text": "It is cold.", "label": "contradictory"}]}],
    }
    for name, records in files.items():
        (data / name).mkdir()
        (data / name / "training.jsonl").write_text("\n".join(map(json.dumps, records)))
    return data


def export(*arguments):
    result = CliRunner().invoke(precis_export, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def test_on_one_sequence_the_network_is_the_librarys():
    library, ids = tiny_deberta(), torch.tensor([1, *range(10, 50), 2])
    network = JudgeNetwork(library, range(100), reader_layers=1)
    findings = network.comparer(network.reader(ids[None]))
    assert torch.allclose(findings[0, :3], library(ids[None]).logits[0, [1, 0, 2]], atol=2e-3)  # half precision between


def test_pruning_takes_out_the_neurons_that_the_others_can_stand_in_for():
    network, states = JudgeNetwork(tiny_deberta(), range(100), reader_layers=1), torch.randn(6, 8, 20, 16)
    layers = network.comparer.each_layer[:-1]
    with torch.no_grad():
        for layer in layers:
            layer.intermediate.dense.weight[20:] = 0
    before = network.comparer(states[0])
    prune(layers, map(network.comparer, states[1:]), neurons=40)
    assert [len(layer.intermediate.dense.bias) for layer in layers] == [20, 20]
    assert torch.allclose(network.comparer(states[0]), before, atol=1e-3)


@torch.no_grad()
def test_the_screen_reads_the_text_but_not_its_order():
    comparer = JudgeNetwork(tiny_deberta(), range(100), reader_layers=1).comparer
    screen, statement = Screen(comparer), torch.randn(1, 6, 16)
    one, two = (Memoriser(comparer)(torch.randn(1, tokens, 16))[1] for tokens in (5, 9))
    found = screen(statement, torch.cat([one, two], 4))
    assert torch.allclose(found, screen(statement, torch.cat([two, one], 4)), atol=1e-5)
    assert not torch.allclose(found, screen(statement, one), atol=1e-3)


def test_a_swapped_term_is_of_the_same_kind():
    swapped = {swap_term("So did Ada.", "Ada and Ben sang.", random.Random(seed)) for seed in range(9)}
    assert swapped == {"So did Ben."}
    assert swap_term("Owls hunt.", "Bees fly.", random.Random(0)) is None


def test_a_judge_is_trained_resumed_and_loaded_by_the_box(labelled_data, tmp_path, monkeypatch):
    monkeypatch.setattr(labelled, "OWN_QUESTIONS", tmp_path)  # the real ones would take minutes
    tiny_deberta().save_pretrained(tmp_path / "model")
    shutil.copy(MODELS / JUDGE_FOLDER / "ideas" / "tokenizer.json", tmp_path / "model")
    lines = [f"model = '{tmp_path / 'model'}'", "vocabulary = 9000", "reader_layers = 1", "neurons = 40"]
    lines += ("screen_passes = 1", "screen_neurons = 30")
    lines += (f"{kind} = 20" for kind in ("facts", "ideas", "student_sentences", "marked_answers"))
    (settings := tmp_path / "judge.cfg").write_text("\n".join(lines))
    command = ("judge", labelled_data, "--settings", settings, "--run", tmp_path / "runs", "--out")
    assert "Step" in export(*command, tmp_path / "first")
    assert "Step" not in export(*command, tmp_path / "again")
    judge = load_judge(tmp_path / "first")
    assert judge.id == load_judge(tmp_path / "again").id
    pair = Pair("Magma sinks.", ["Magma rises."])
    assert judge.screen([pair]) != judge.weigh([pair])
    assert judge.id in (tmp_path / "first" / "README.md").read_text(encoding="utf-8")


def test_the_ranking_learns_a_weight_for_each_sign(labelled_data, tmp_path):
    export("ideas", labelled_data, "--out", tmp_path / "weights.json")
    learnt, shipped = (json.loads(path.read_bytes()) for path in (tmp_path / "weights.json", WEIGHTS))
    assert {name: set(some) for name, some in learnt.items()} == {name: set(some) for name, some in shipped.items()}
    assert learnt["other"]["centre"] > 0
    assert learnt["said"]["nearness"] > 0


def test_each_of_the_projects_own_answers_has_a_state_for_each_idea():
    for question in labelled.read_own_questions() + labelled.read_own_questions(development=True):
        assert all(len(code) == len(question.ideas) and set(code) <= set("SC-") for _, code in question.answers)
