"""The whole exporter, on a tiny random encoder and the sample lessons."""

import csv
import json
from dataclasses import replace

import onnx
import pytest
import torch
from click.testing import CliRunner
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from appliance.errors import PrecisError
from appliance.inference.pack import DEFAULT_PACK
from appliance.summary.scorer import Scorer
from appliance.text.readers import read_document
from exporter import fitting
from exporter.cli import precis_export
from exporter.corpus import read_corpus
from exporter.packing import write_pack
from exporter.settings import read_settings
from exporter.spoiling import Pair, gate_pairs
from exporter.training import Run
from tests.samples import BEES, SAMPLES, VOLCANOES

MARKS = {"strong": 1.5, "fair": 0.3, "thin": -1.0}
LESSONS = {"volcanoes": VOLCANOES, "bees": BEES}


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    for part in ("summaries", "textbooks"):
        (folder / part).mkdir()
    texts = {name: (SAMPLES / f"{name}.md").read_text(encoding="utf-8") for name in LESSONS}
    write_csv(folder / "summaries/sources.csv", [("source", "title", "text"), *((n, n, t) for n, t in texts.items())])
    rows = [
        (f"{name}-{kind}-{copy}", name, summaries[kind], mark, mark)
        for name, summaries in LESSONS.items()
        for kind, mark in MARKS.items()
        for copy in range(4)
    ]
    write_csv(folder / "summaries/summaries.csv", [("id", "source", "text", "content", "wording"), *rows])
    sections = [{"id": n, "text": texts[n], "summary": LESSONS[n]["strong"], "glossary": []} for n in LESSONS]
    (folder / "textbooks/biology.jsonl").write_text("\n".join(map(json.dumps, sections)))

    torch.manual_seed(0)
    config = BertConfig(hidden_size=32, num_hidden_layers=2, num_attention_heads=2, intermediate_size=64)
    BertModel(config).save_pretrained(folder / "tiny")
    PreTrainedTokenizerFast(tokenizer_file=str(DEFAULT_PACK / "tokenizer.json")).save_pretrained(folder / "tiny")
    (folder / "tiny.toml").write_text(
        f"encoder = '{folder / 'tiny'}'\nshared_layers = 1\nstudent_layers = 1\n"
        "batch_size = 4\ncheckpoint_steps = 5\nhead_steps = 30\nspoiled = 10\n"
    )
    return folder


@pytest.fixture
def run(data, tmp_path):
    return Run(read_corpus(data), read_settings(data / "tiny.toml"), tmp_path / "run")


def test_evaluate_then_train_gives_an_int8_pack_that_the_box_scores_with(data, tmp_path):
    common = [str(data), "--settings", str(data / "tiny.toml"), "--run", str(tmp_path / "run")]
    evaluated = CliRunner().invoke(precis_export, ["evaluate", *common], catch_exceptions=False)
    assert evaluated.exit_code == 0, evaluated.output
    CliRunner().invoke(precis_export, ["train", *common, "--out", str(tmp_path / "pack")], catch_exceptions=False)

    assert "| bees |" in evaluated.stdout
    assert evaluated.stdout.strip() in (tmp_path / "pack/README.md").read_text(encoding="utf-8")
    for graph in ("encoder.onnx", "scorer.onnx"):
        assert {"QAttention", "MatMulInteger"} <= {n.op_type for n in onnx.load(tmp_path / "pack" / graph).graph.node}
    scorer = Scorer(tmp_path / "pack")
    lesson = scorer.prepare(read_document(SAMPLES / "bees.md"))
    strong, thin = (scorer.score(lesson, BEES[name], filters=False).content for name in ("strong", "thin"))
    assert strong > thin + 1


def test_a_resumed_run_ends_as_an_unbroken_one_does(run, monkeypatch):
    unbroken = run.train_scorer().state_dict()
    for checkpoint in run.folder.glob("student-*"):
        checkpoint.unlink()
    save, saved_at = fitting.save_checkpoint, []

    def save_and_stop_once(path, state):
        save(path, state)
        saved_at.append(state["schedule"]["last_epoch"])
        if len(saved_at) == 1:
            raise KeyboardInterrupt

    monkeypatch.setattr(fitting, "save_checkpoint", save_and_stop_once)
    with pytest.raises(KeyboardInterrupt):
        run.train_scorer()
    torch.testing.assert_close(run.train_scorer().state_dict(), unbroken)
    assert saved_at == [5, 10, 15, 18]


def test_a_fold_learns_nothing_from_the_marks_that_it_leaves_out(run, tmp_path):
    rows = [replace(row, marks=(9.0, 9.0)) if row.source == "bees" else row for row in run.corpus.summaries]
    other = Run(replace(run.corpus, summaries=rows), run.settings, tmp_path / "other")
    torch.testing.assert_close(other.train_scorer("bees").state_dict(), run.train_scorer("bees").state_dict())


def test_spoiled_pairs_own_up_to_each_source_in_them(run):
    corpus = run.corpus
    students = [
        Pair(document, f"Only {name} says this.", frozenset([name])) for name, document in corpus.sources.items()
    ]
    for pair in gate_pairs(corpus, students, 30, seed=0):
        for name, document in corpus.sources.items():
            if f"Only {name}" in pair.text or pair.lesson is document:
                assert name in pair.sources


def test_no_pack_is_written_if_the_graphs_stray(run, tmp_path):
    run.settings = replace(run.settings, int8_tolerance=1e-9)
    with pytest.raises(PrecisError, match="do not match PyTorch"):
        write_pack(run, run.train_scorer(), tmp_path / "pack", {})
    assert not (tmp_path / "pack").exists()


@pytest.mark.parametrize(
    ("line", "cause"), [("epoch = 2", "no setting epoch"), ("epochs = 'two'", "such as"), ("=", "TOML")]
)
def test_bad_settings_are_named(tmp_path, line, cause):
    (tmp_path / "settings.toml").write_text(line)
    with pytest.raises(PrecisError, match=cause):
        read_settings(tmp_path / "settings.toml")
