import json

import pytest
from click.testing import CliRunner

from appliance.cli.main import precis
from tests.pond import ANSWERS_FILE, EXPERT, KEY_WORDS, ONTOLOGY_FILE, QUESTION, QUESTION_FILE, WRONG


def levels(*arguments):
    return CliRunner().invoke(precis, ["levels", *map(str, arguments)], catch_exceptions=False)


def test_check_needs_no_marks_and_no_levels(tmp_path):
    (question := tmp_path / "pond.md").write_text(
        "Why did the fish die?\n\n## Ideas\n\n- Rain washed fertiliser into the pond\n"
    )
    (answers := tmp_path / "answers.csv").write_text(f'id,text\n[bold],"{EXPERT}"\nb,{WRONG}\nc,\n')
    given = [json.loads(line) for line in levels("check", question, answers, "--json").stdout.splitlines()]
    assert given[0]["ideas"] == [{"hint": "Rain washed fertiliser into the pond", "state": "said"}]
    assert [(line["id"], line["ideas"][0]["state"], line["level"]) for line in given] == [
        ("[bold]", "said", 4),
        ("b", "contradicted", 0),
        ("c", "missing", 0),
    ]
    assert "[bold]" in levels("check", QUESTION_FILE, answers).stdout
    question.write_text("Why did the fish die?")
    result = levels("check", question, answers)
    assert (result.exit_code, result.stderr.startswith(f"Error: {question} has no ideas")) == (2, True)


def test_train_then_predict(tmp_path):
    model, answers = tmp_path, tmp_path / "answers.tsv"
    options = "--question", QUESTION_FILE, "--ontology", ONTOLOGY_FILE
    trained = json.loads(levels("train", ANSWERS_FILE, "--out", model, *options, "--json").stdout)
    assert (trained["n"], trained["good_enough"], sum(map(sum, trained["confusion"]))) == (60, True, 60)
    assert "Teacher 4" in levels("train", ANSWERS_FILE, "--out", model, *options).stdout

    answers.write_text(f"text\tid\n{EXPERT}\tbest\n\tblank\n{QUESTION.text}\t\n{KEY_WORDS}\t[bold]\n")
    given = [json.loads(line) for line in levels("predict", model, answers, "--json").stdout.splitlines()]
    assert [(line["id"], line["level"]) for line in given] == [("best", 4), ("blank", 0), ("3", 0), ("[bold]", 0)]
    assert all(0 < line["confidence"] <= 1 for line in given)
    assert "[bold]" in levels("predict", model, answers).stdout


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a,1\nb,two\n", "line 3: the level “two” is not a whole number"),
        ("a,1\nb,2.5\n", "“2.5” is not a whole number"),
        ("a,2\nb,2.0\nc,2\nd,2\n", "has only answers of level 2"),
        ("a,1\nb,2\n", "too few"),
        ("a,1\nb,2\n,3\n", "looks like a total"),
        ("a,\n", "no marked answers"),
        ("a,1\nb,7\n", "“7” is not one of this question's"),
    ],
)
def test_marks_that_cannot_be_learnt_from_get_one_message(tmp_path, rows, message):
    (table := tmp_path / "marks.csv").write_text(f"text,level\n{rows}")
    result = levels("train", table, "--out", tmp_path / "model", "--question", QUESTION_FILE)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith(f"Error: {table}")
    assert message in result.stderr
    assert not (tmp_path / "model").exists()


def test_a_file_that_is_no_model_is_neither_overwritten_nor_read(tmp_path):
    (table := tmp_path / "marks.csv").write_bytes(ANSWERS_FILE.read_bytes())
    for result in (levels("train", table, "--out", table), levels("predict", table, table)):
        assert result.exit_code == 2
        assert "not a level model" in result.stderr
    assert table.read_bytes() == ANSWERS_FILE.read_bytes()
