"""A tiny random encoder, and the sample lessons laid out as the exporter's data."""

import csv
import json

import pytest
import torch
from click.testing import CliRunner
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from appliance.inference.pack import DEFAULT_PACK
from exporter.cli import precis_export
from tests.samples import BEES, SAMPLES, VOLCANOES

TOKEN_FEATURES = {"strong": 1.5, "fair": 0.3, "thin": -1.0}
LESSONS = {"volcanoes": VOLCANOES, "bees": BEES}


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    for part in ("summaries", "textbooks"):
        (folder / part).mkdir()
    texts = {name: (SAMPLES / f"{name}.md").read_text(encoding="utf-8") for name in LESSONS}
    write_csv(folder / "summaries/sources.csv", [("source", "title", "text"), *((n, n, t) for n, t in texts.items())])
    rows = [
        (f"{name}-{kind}-{copy}", name, summaries[kind], mark, mark)
        for name, summaries in LESSONS.items()
        for kind, mark in TOKEN_FEATURES.items()
        for copy in range(4)
    ]
    write_csv(folder / "summaries/summaries.csv", [("id", "source", "text", "content", "wording"), *rows])
    sections = [{"id": n, "text": texts[n], "summary": LESSONS[n]["strong"], "glossary": []} for n in LESSONS]
    (folder / "textbooks/biology.jsonl").write_text("\n".join(map(json.dumps, sections)))

    torch.manual_seed(0)
    config = BertConfig(
        hidden_size=32, num_hidden_layers=2, num_attention_heads=2, intermediate_size=64, initializer_range=0.1
    )
    BertModel(config).save_pretrained(folder / "tiny")
    PreTrainedTokenizerFast(tokenizer_file=str(DEFAULT_PACK / "tokenizer.json")).save_pretrained(folder / "tiny")
    (folder / "tiny.toml").write_text(
        f"encoder = '{folder / 'tiny'}'\nshared_layers = 1\nhead_steps = 30\nspoiled = 10\ngenerated = 12\n"
        "own_books = 1\n"
    )
    (folder / "teacher.toml").write_text(
        f"model = '{folder / 'tiny'}'\nwindow = 16\nprecision = 'no'\nsummaries = 12\nepochs = 2\n"
        "batch_size = 4\npass_size = 2\nstart_steps = 60\ncheckpoint_steps = 2\n"
    )
    return folder


def export(command, data, folder, *options):
    common = [data, "--settings", data / "tiny.toml", "--teacher-settings", data / "teacher.toml", "--run", folder]
    result = CliRunner().invoke(precis_export, [command, *map(str, [*common, *options])], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout
