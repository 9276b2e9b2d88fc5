import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import appliance
from appliance.cli.main import precis

SAMPLE = Path(appliance.__file__).parent / "samples/essay.md"


@pytest.fixture(autouse=True)
def draft(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("draft.txt").write_text("Hedges [/] shelter [bold] birds \x1b[31m in a town.")


def run(*arguments):
    return CliRunner().invoke(precis, ["essay", *map(str, arguments)])


def test_json_has_a_line_for_each_file_in_order():
    first, second = map(json.loads, run(SAMPLE, "draft.txt", "--json").stdout.splitlines())
    assert (first["file"], second["file"]) == (str(SAMPLE), "draft.txt")
    assert first["sentences"][0] == {"text": "Should Our Town Plant More Street Trees?", "role": "title"}
    centralities = [key["centrality"] for key in first["key_lemmas"]]
    assert centralities == sorted(centralities, reverse=True)
    assert first["key_phrases"][0] == "street trees"
    assert set(first["key_sentences"]) < {sentence["text"] for sentence in first["sentences"]}


def test_every_option_together():
    Path("question.txt").write_text("Discuss trees and owls.")
    inputs = ["--question", "question.txt", "--lesson", "draft.txt", "--earlier", "draft.txt"]
    result = run(
        SAMPLE, *inputs, "--ranking", "published", "--null-model", "--html", "a.html", "--graphml", "a.xml", "--json"
    )
    found = json.loads(result.stdout)
    assert [idea["word"] for idea in found["question_ideas"] if not idea["covered"]] == ["owls"]
    assert [idea["text"][:6] for idea in found["lesson_ideas"]] == ["Hedges"]
    assert "tree" in found["entered"]
    assert all(key["centrality"] >= 0.03 and key["significant"] is not None for key in found["key_lemmas"])
    assert "No longer key" in Path("a.html").read_text(encoding="utf-8")
    assert "<graphml" in Path("a.xml").read_text(encoding="utf-8")


def test_the_table_shows_text_as_typed():
    assert "Hedges [/] shelter [bold] birds \ufffd[31m" in run("draft.txt").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["draft.txt", "gone.docx"], "gone.docx does not exist"),
        (["draft.txt", "--html", "./draft.txt"], "would be overwritten"),
        (["draft.txt", "--html", "gone/a.html"], "cannot be written"),
        (["draft.txt", "draft.txt", "--graphml", "a.xml"], "Give one FILE"),
    ],
)
def test_bad_input(arguments, cause):
    result = run(*arguments, "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_results_repeat_exactly_in_another_process():
    command = [sys.executable, "-c", "from appliance.cli.main import precis; precis()", "essay", SAMPLE, "--json"]
    elsewhere = subprocess.check_output(
        [*command, "--html", "a.html"], env=os.environ | {"PYTHONHASHSEED": "1"}, text=True
    )
    assert elsewhere == run(SAMPLE, "--json", "--html", "b.html").stdout
    assert Path("a.html").read_bytes() == Path("b.html").read_bytes()
