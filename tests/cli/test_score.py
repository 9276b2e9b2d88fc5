import json

import pytest
from click.testing import CliRunner

from appliance.cli.main import precis
from tests.samples import BEES, SAMPLES, VOLCANOES

LESSON = SAMPLES / "volcanoes.md"


def run(*arguments):
    return CliRunner().invoke(precis, [str(argument) for argument in arguments], catch_exceptions=False)


def lines(*arguments):
    result = run(*arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_json_has_the_promised_fields_in_the_order_of_the_input():
    results = lines("score", LESSON, SAMPLES / "volcanoes-summaries.csv")
    assert [result["id"] for result in results] == list(VOLCANOES)
    assert [result["status"] for result in results] == ["passed", "passed", "revise", *["rejected"] * 3]
    assert [result["rejected"] for result in results[3:]] == [["borrowed"], ["off-topic"], ["length"]]
    assert {"content", "wording", "similarity", "containment", "js_divergence", "feedback"} <= results[0].keys()
    assert results[2]["missing"][0].keys() == {"phrase", "paragraph"}


def test_ids_default_to_the_rows_number_or_the_documents_name(tmp_path):
    (tmp_path / "rows.csv").write_text(f'Name;TEXT\nA;"{VOLCANOES["fair"]}"\nB;\nC;"{VOLCANOES["strong"]}"\n')
    (tmp_path / "mine.txt").write_text(VOLCANOES["fair"])
    results = lines("score", LESSON, tmp_path / "rows.csv", tmp_path / "mine.txt")
    assert [result.pop("id") for result in results] == ["1", "2", "3", "mine.txt"]
    assert [result["status"] for result in results] == ["passed", "rejected", "passed", "passed"]
    assert results[0] == results[3]


def test_no_filters_scores_all_that_have_a_word():
    results = lines("score", SAMPLES / "bees.md", SAMPLES / "bees-summaries.csv", "--no-filters")
    assert [result["content"] is not None for result in results] == [bool(text) for text in BEES.values()]
    assert results[4]["rejected"] == ["language"]


def test_the_table_shows_text_as_text(tmp_path):
    (tmp_path / "rows.csv").write_text("id,text\n[/]\x1b[2J,Lava.\n")
    result = run("score", LESSON, tmp_path / "rows.csv")
    assert "[/]�[2J" in result.stdout
    assert "Write at least 50 words" in result.stdout


@pytest.mark.parametrize(
    ("name", "content"), [("gone.csv", None), ("empty.csv", ""), ("a.csv", "x\n1"), ("a.docx", "x")]
)
def test_a_bad_file_gets_one_message_and_no_results(tmp_path, name, content):
    if content is not None:
        (tmp_path / name).write_text(content)
    result = run("score", LESSON, SAMPLES / "volcanoes-summaries.csv", tmp_path / name, "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert name in result.stderr
    assert result.stderr.count("\n") == 1


def test_a_folder_that_is_no_pack_gets_a_message(tmp_path):
    result = run("score", LESSON, SAMPLES / "volcanoes-summaries.csv", "--pack", tmp_path)
    assert result.exit_code == 2
    assert "not a whole model pack" in result.stderr


def test_keyphrases_gives_a_line_for_each_file():
    results = lines("keyphrases", LESSON, SAMPLES / "bees.md", "--top", 3)
    assert [result["file"] for result in results] == [str(LESSON), str(SAMPLES / "bees.md")]
    assert [len(result["phrases"]) for result in results] == [3, 3]
    assert results[0]["phrases"][0] == {"phrase": "magma", "paragraphs": [2, 3, 4, 6]}
    assert "tectonic plates" in run("keyphrases", LESSON).stdout
