"""The Longformer's conversion, training, export and distillation, on tiny random networks."""

import json
from dataclasses import replace

import onnx
import pytest
import torch
from click.testing import CliRunner
from transformers import AutoModel, RobertaConfig, RobertaModel

from appliance.cli.main import precis
from appliance.errors import PrecisError
from appliance.inference.longformer import MOST_TOKENS, PairTokenizer
from appliance.inference.pack import DEFAULT_PACK, load_pack
from appliance.inference.session import open_network
from exporter.data.corpus import read_corpus
from exporter.longformer import training
from exporter.longformer.conversion import load_longformer
from exporter.longformer.network import LongformerScorer
from exporter.longformer.packing import largest_gap
from exporter.longformer.settings import read_preset
from exporter.longformer.training import LongformerRun
from exporter.onnx.graphs import export_longformer
from exporter.scorer.settings import read_settings
from exporter.scorer.training import Run
from tests.exporter.tiny import data, export
from tests.samples import BEES, SAMPLES

__all__ = ["data"]


@pytest.fixture
def settings(data):
    return read_preset("paper", data / "teacher.toml")


@pytest.fixture
def roberta(tmp_path):
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 3, "num_attention_heads": 2, "intermediate_size": 64}
    config = RobertaConfig(500, max_position_embeddings=514, type_vocab_size=1, initializer_range=0.3, **sizes)
    RobertaModel(config).save_pretrained(tmp_path / "roberta")
    return str(tmp_path / "roberta")


@pytest.mark.parametrize("kind", ["bert", "roberta"])
def test_within_its_window_a_converted_model_reads_as_the_original(settings, roberta, kind):
    settings = replace(settings, model=roberta) if kind == "roberta" else settings
    ids = torch.randint(5, 400, (1, 8))
    original = AutoModel.from_pretrained(settings.model)(ids).last_hidden_state
    converted = load_longformer(settings).eval()(ids, global_attention_mask=(torch.arange(8) < 3).long()[None])
    torch.testing.assert_close(converted.last_hidden_state, original, atol=1e-4, rtol=0)


def test_a_longformer_checkpoint_keeps_its_window_and_its_global_weights(settings, roberta, tmp_path):
    saved = load_longformer(replace(settings, model=roberta, window=8))
    torch.nn.init.normal_(saved.encoder.layer[0].attention.self.query_global.weight)
    saved.save_pretrained(tmp_path / "longformer")
    loaded = load_longformer(replace(settings, model=str(tmp_path / "longformer")))
    assert loaded.config.attention_window == [8, 8, 8]
    torch.testing.assert_close(loaded.state_dict(), saved.state_dict())


def test_the_graph_matches_the_library_at_every_length(settings, roberta, tmp_path):
    scorer = LongformerScorer(load_longformer(replace(settings, model=roberta))).eval()
    for name, weights in scorer.named_parameters():
        if "_global" in name:
            torch.nn.init.normal_(weights, std=0.3)
    export_longformer(scorer, tmp_path / "graph.onnx")
    graph = open_network(tmp_path / "graph.onnx")
    assert largest_gap(scorer, graph) < 1e-4
    scorer.longformer.encoder.layer[0].attention.self.value.bias.data += 0.1
    assert largest_gap(scorer, graph) > 1e-3


def test_padding_in_a_batch_changes_no_score(settings, roberta):
    scorer = LongformerScorer(load_longformer(replace(settings, model=roberta))).eval()
    summary, lesson = torch.randint(5, 400, (1, 7)), torch.randint(5, 400, (1, 21))
    padded = (torch.nn.functional.pad(ids, (0, 9), value=scorer.config.pad_token_id) for ids in (summary, lesson))
    torch.testing.assert_close(scorer(*padded), scorer(summary, lesson), atol=1e-4, rtol=0)


def test_nothing_of_a_long_pair_is_left_out():
    pairs = list(PairTokenizer(DEFAULT_PACK / "tokenizer.json").split("ash " * 1500, "lava " * 9000))
    assert all(len(summary) + len(lesson) <= MOST_TOKENS for summary, lesson in pairs)
    assert sum((len(summary) - 2) * (len(lesson) - 1) for summary, lesson in pairs) == 1500 * 9000


def test_a_resumed_training_ends_as_an_unbroken_one_does(data, settings, tmp_path, monkeypatch):
    unbroken = LongformerRun(read_corpus(data), settings, tmp_path / "unbroken").train().state_dict()
    save, saved_at = training.save_checkpoint, []

    def save_and_stop_once(path, state):
        save(path, state)
        saved_at.append(state["schedule"]["last_epoch"])
        if len(saved_at) == 1:
            raise KeyboardInterrupt

    monkeypatch.setattr(training, "save_checkpoint", save_and_stop_once)
    run = LongformerRun(read_corpus(data), settings, tmp_path / "stopped")
    with pytest.raises(KeyboardInterrupt):
        run.train()
    torch.testing.assert_close(run.train().state_dict(), unbroken)
    assert saved_at == [2, 4, 6]


def test_no_large_model_sees_the_source_that_a_fold_leaves_out(data, settings, tmp_path):
    def weights(corpus, *, distil=True):
        large_model = LongformerRun(corpus, settings, tmp_path)
        run = Run(corpus, read_settings(data / "tiny.toml"), tmp_path, large_model)
        return run.train_scorer("bees", distil=distil).regression.scores.weight

    corpus = read_corpus(data)
    rows = [replace(row, marks=(9.0, 9.0)) if row.source == "bees" else row for row in corpus.summaries]
    distilled = weights(corpus)
    torch.testing.assert_close(weights(replace(corpus, summaries=rows)), distilled)
    assert not torch.allclose(weights(corpus, distil=False), distilled)


def test_the_paper_preset_gives_an_int8_pack_that_precis_scores_with(data, tmp_path):
    export("longformer", data, tmp_path / "run", "--teacher", "paper", "--out", tmp_path / "pack")
    assert "MatMulInteger" in {node.op_type for node in onnx.load(tmp_path / "pack/longformer.onnx").graph.node}
    arguments = ["score", SAMPLES / "bees.md", SAMPLES / "bees-summaries.csv", "--json", "--pack", tmp_path / "pack"]
    strong = json.loads(CliRunner().invoke(precis, list(map(str, arguments))).stdout.splitlines()[0])
    lesson = read_corpus(data).sections[1].document.text
    expected = load_pack(tmp_path / "pack").longformer.score(BEES["strong"], lesson)
    assert [strong["content"], strong["wording"]] == pytest.approx(expected, abs=1e-3)

    (tmp_path / "pack/longformer.onnx").write_bytes(b"")
    with pytest.raises(PrecisError, match=r"longformer\.onnx is damaged"):
        load_pack(tmp_path / "pack")


def test_the_ablation_reports_the_large_model_and_each_scorer(data, tmp_path):
    lines = export("ablate", data, tmp_path, "--rows", 3).strip().splitlines()
    assert lines[0] == "| MCRMSE | volcanoes | bees | Mean |"
    table = {cells[1].strip(): float(cells[-2]) for cells in (line.split("|") for line in lines[2:])}
    assert table["Scorer, distilled, INT8"] < table["Longformer"]
    assert table["Longformer, INT8"] == pytest.approx(table["Longformer"], abs=0.1)
