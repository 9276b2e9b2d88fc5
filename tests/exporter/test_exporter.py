"""The whole exporter, on a tiny random encoder and the sample lessons."""

from dataclasses import replace

import onnx
import pytest
import torch

from appliance.errors import PrecisError
from appliance.readers.documents.reading import read_document
from appliance.summary.scorer import Scorer
from exporter.data.corpus import read_corpus, read_own_books
from exporter.data.pairs import Pair, relevance_pairs
from exporter.scorer import examples
from exporter.scorer.packing import write_pack
from exporter.scorer.settings import read_settings
from exporter.scorer.training import Run
from tests.exporter.tiny import data, export
from tests.samples import BEES, SAMPLES

__all__ = ["data"]


@pytest.fixture
def run(data, tmp_path):
    return Run(read_corpus(data), read_settings(data / "tiny.toml"), tmp_path / "run")


def test_evaluate_then_train_gives_an_int8_pack_that_the_box_scores_with(data, tmp_path):
    report = export("evaluate", data, tmp_path / "run")
    export("train", data, tmp_path / "run", "--out", tmp_path / "pack")

    assert "| bees |" in report
    assert report.strip() in (tmp_path / "pack/README.md").read_text(encoding="utf-8")
    assert {"QAttention", "MatMulInteger"} <= {n.op_type for n in onnx.load(tmp_path / "pack/encoder.onnx").graph.node}
    scorer = Scorer(tmp_path / "pack")
    lesson = scorer.prepare(read_document(SAMPLES / "bees.md"))
    strong, thin = (scorer.score(lesson, BEES[name], filters=False).content for name in ("strong", "thin"))
    assert strong > thin + 1


def test_a_stopped_run_reads_on_from_its_checkpoint(run, tmp_path, monkeypatch):
    save, saved = examples.save_checkpoint, []

    def save_and_stop_once(path, state):
        save(path, state)
        saved.append(set(state))
        if len(saved) == 1:
            raise KeyboardInterrupt

    monkeypatch.setattr(examples, "CHECKPOINT_SENTENCES", 20)
    monkeypatch.setattr(examples, "save_checkpoint", save_and_stop_once)
    with pytest.raises(KeyboardInterrupt):
        Run(run.corpus, run.settings, tmp_path / "stopped")
    resumed = Run(run.corpus, run.settings, tmp_path / "stopped")
    assert len(saved) > 1
    assert not saved[0] & set().union(*saved[1:])
    torch.testing.assert_close(resumed.marked_rows, run.marked_rows)


def test_a_fold_learns_nothing_from_the_marks_that_it_leaves_out(run, tmp_path):
    rows = [replace(row, marks=(9.0, 9.0)) if row.source == "bees" else row for row in run.corpus.summaries]
    other = Run(replace(run.corpus, summaries=rows), run.settings, tmp_path / "other")
    torch.testing.assert_close(other.train_scorer("bees").state_dict(), run.train_scorer("bees").state_dict())


def test_spoiled_pairs_own_up_to_each_source_in_them(run):
    corpus = run.corpus
    students = [
        Pair(document, f"Only {name} says this.", frozenset([name])) for name, document in corpus.sources.items()
    ]
    for pair in relevance_pairs(students, run.books, 30, seed=0):
        for name, document in corpus.sources.items():
            if f"Only {name}" in pair.text or pair.lesson is document:
                assert name in pair.sources


def test_each_of_our_books_is_whole():
    for book in read_own_books():
        assert len(book) == 6
        for section in book:
            assert len(section.attempts) >= 4
            assert all(term.lower() in section.document.text.lower() for term in section.glossary)


def test_no_pack_is_written_if_the_graphs_stray(run, tmp_path):
    run.settings = replace(run.settings, int8_tolerance=1e-9)
    with pytest.raises(PrecisError, match="do not match PyTorch"):
        write_pack(run, run.train_scorer(), tmp_path / "pack", {})
    assert not (tmp_path / "pack").exists()


@pytest.mark.parametrize(
    ("line", "cause"), [("rigde = 2", "no setting rigde"), ("ridge = 'two'", "such as"), ("=", "TOML")]
)
def test_bad_settings_are_named(tmp_path, line, cause):
    (tmp_path / "settings.toml").write_text(line)
    with pytest.raises(PrecisError, match=cause):
        read_settings(tmp_path / "settings.toml")
