"""The levels exporter, on a tiny random BERT and the sample question."""

import json

import numpy as np
import pytest
import torch
from click.testing import CliRunner
from transformers import BertConfig, BertForMaskedLM, BertTokenizerFast

from appliance.cli.main import precis
from appliance.inference.pack import DEFAULT_PACK
from appliance.levels.archive import read_model
from appliance.levels.marks import hold_out
from exporter.levels import fitting
from exporter.levels.augmentation import augment
from exporter.levels.cli import levels
from exporter.levels.network import LevelNetwork
from exporter.levels.recipe import Recipe
from exporter.levels.run import Run
from tests.pond import ANSWERS_FILE, EXPERT, LOST, MARKED, ONTOLOGY_FILE, QUESTION, QUESTION_FILE


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    torch.manual_seed(0)
    config = BertConfig(hidden_size=32, num_hidden_layers=2, num_attention_heads=2, intermediate_size=64)
    BertForMaskedLM(config).save_pretrained(folder)
    BertTokenizerFast(tokenizer_file=str(DEFAULT_PACK / "tokenizer.json")).save_pretrained(folder)
    return str(folder)


def export(tiny, folder, *options):
    models = ("--teacher", tiny, "--student", tiny, "--augmenter", tiny)
    arguments = ("train", ANSWERS_FILE, "--out", folder / "pond.levels", "--run", folder / "run", *models, *options)
    return CliRunner().invoke(levels, [*map(str, arguments), "--json"], catch_exceptions=False)


def test_the_pack_gives_on_the_box_the_levels_that_the_ablation_reports(tiny, tmp_path):
    result = export(tiny, tmp_path, "--question", QUESTION_FILE, "--ontology", ONTOLOGY_FILE, "--ablation")
    steps = {line["step"]: line for line in map(json.loads, result.stdout.splitlines())}
    assert {"n-grams", "BERT", "with augmentation", "with the ontology", "distilled", "INT8"} <= steps.keys()
    assert read_model(tmp_path / "pond.levels").encoder_files

    predicted = CliRunner().invoke(
        precis, ["levels", "predict", f"{tmp_path}/pond.levels", str(ANSWERS_FILE), "--json"]
    )
    given = dict(zip(MARKED, (json.loads(line)["level"] for line in predicted.stdout.splitlines()), strict=True))
    held_out = hold_out(MARKED)[1]
    assert np.mean([given[one] == one.level for one in held_out]) == pytest.approx(steps["INT8"]["accuracy"], abs=1e-4)
    assert steps["INT8"]["qwk"] > 0.6


def test_only_training_answers_are_augmented(tiny, tmp_path):
    run = Run(MARKED, QUESTION, None, Recipe(augmenter=tiny), tmp_path)
    assert [len(copies) for copies in run.copies] == [5] * len(run.training)
    assert not {one.text for one in run.training} & {one.text for one in run.held_out}


def test_a_copy_changes_a_few_words_and_never_a_denial_or_a_number(tiny):
    text = "the fish could not breathe for 3 weeks because the water in the pond had no air"
    [copies, nothing] = augment([text, ""], tiny, 5, seed=0)
    assert nothing == [""] * 5
    assert len(set(copies)) > 1
    for copy in copies:
        changed = {old for old, new in zip(text.split(), copy.split(), strict=True) if old != new}
        assert 1 <= len(changed) <= 3
        assert not changed & {"not", "no", "3"}


def test_answers_that_share_a_row_score_as_they_do_alone_and_versions_are_averaged(tiny):
    network = LevelNetwork(tiny, 1, 0.0)
    alone = [network.scores([[text]])[0] for text in (EXPERT * 5, LOST)]
    together = network.scores([[EXPERT * 5], [LOST], [EXPERT * 5, LOST]])
    assert together == pytest.approx([*alone, np.mean(alone)], abs=2e-3)


def test_a_stopped_run_ends_as_an_unbroken_one_does(tiny, tmp_path, monkeypatch):
    marks = np.array([one.level for one in MARKED])
    examples = fitting.Examples([[[one.text]] for one in MARKED], marks, marks.astype(float))
    monkeypatch.setattr(fitting, "CHECKPOINT_STEPS", 2)

    def trained(name):
        torch.manual_seed(0)
        network = LevelNetwork(tiny, 1, 2.0)
        fitting.fit(network, examples, 1, 1e-3, Recipe(), tmp_path / name)
        return network.scores([[EXPERT]])

    def stop_early(steps, _):
        yield from steps[:3]
        raise KeyboardInterrupt

    with monkeypatch.context() as stopping:
        stopping.setattr(fitting, "with_progress", stop_early)
        with pytest.raises(KeyboardInterrupt):
            trained("stopped.pt")
    assert (tmp_path / "stopped.pt").exists()
    assert trained("stopped.pt") == trained("unbroken.pt")


def test_a_folder_that_is_no_model_gets_one_message(tiny, tmp_path):
    result = export(tiny, tmp_path, "--teacher", tmp_path, "--copies", 0)
    assert result.exit_code == 2
    assert f"The model {tmp_path} cannot be loaded" in result.stderr
    assert not (tmp_path / "pond.levels").exists()
