"""The Longformer's conversion, training, export and distillation, on tiny random networks."""

import json
from dataclasses import replace

import onnx
import pytest
import torch
from click.testing import CliRunner
from torch.nn.functional import pad
from transformers import AutoModel, RobertaConfig, RobertaModel

from appliance.cli.main import precis
from appliance.errors import PrecisError
from appliance.inference.pack import load_pack
from appliance.inference.session import open_network
from appliance.inference.token_marks import MARKS, TERM_COLUMN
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


@pytest.fixture
def random_scorer(settings, roberta):
    def make(**options):
        scorer = LongformerScorer(load_longformer(replace(settings, model=roberta)), **options).eval()
        for name, weights in scorer.named_parameters():
            if "_global" in name or "pool" in name:
                torch.nn.init.normal_(weights, std=0.3)
        return scorer

    return make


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


@pytest.mark.parametrize("reads_lesson", [True, False])
def test_the_graph_matches_the_library_at_every_length(random_scorer, reads_lesson, tmp_path):
    scorer = random_scorer(reads_lesson=reads_lesson, hides_terms=not reads_lesson)
    export_longformer(scorer, tmp_path / "graph.onnx")
    graph = open_network(tmp_path / "graph.onnx")
    assert largest_gap(scorer, graph) < 1e-4
    scorer.longformer.encoder.layer[0].attention.self.value_global.bias.data += 0.1
    assert largest_gap(scorer, graph) > 1e-3


def test_padding_in_a_batch_changes_no_score(random_scorer):
    scorer = random_scorer()
    summary, marks, lesson = torch.randint(5, 400, (1, 7)), torch.rand(1, 7, MARKS), torch.randint(5, 400, (1, 21))
    padding = scorer.config.pad_token_id
    padded = pad(summary, (0, 9), value=padding), pad(marks, (0, 0, 0, 9), value=1), pad(lesson, (0, 9), value=padding)
    torch.testing.assert_close(scorer(*padded), scorer(summary, marks, lesson), atol=1e-4, rtol=0)


def test_a_hidden_term_is_read_as_any_other_would_be(random_scorer):
    scorer, marks = random_scorer(reads_lesson=False, hides_terms=True), torch.zeros(1, 3, MARKS)
    marks[0, 1, TERM_COLUMN] = 1
    first, other_term, other_word = (
        scorer(torch.tensor([ids]), marks)["scores"] for ids in ([5, 6, 7], [5, 9, 7], [5, 6, 9])
    )
    assert torch.equal(first, other_term)
    assert not torch.allclose(first, other_word)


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
    assert max(table.values()) < 0.7  # a constant score would be about 1 out
    assert table["Longformer, INT8"] == pytest.approx(table["Longformer"], abs=0.1)
