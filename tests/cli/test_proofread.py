import json

from click.testing import CliRunner

from appliance.cli.main import precis


def run(*arguments):
    return CliRunner().invoke(precis, ["proofread", *map(str, arguments)])


def test_tables_and_documents_give_a_line_each_in_order(tmp_path):
    (tmp_path / "class.csv").write_text("id,text\nana,The bees is busy.\nbo,\n")
    (tmp_path / "cy.txt").write_text("Bees carry pollen.")
    ana, bo, cy = map(json.loads, run(tmp_path / "class.csv", tmp_path / "cy.txt", "--json").stdout.splitlines())
    (note,) = ana["notes"]
    assert (ana["text"][note["start"] : note["end"]], note["kind"], note["suggestions"]) == ("is", "grammar", ["are"])
    assert "verb" in note["advice"]
    assert [(row["id"], row["notes"]) for row in (bo, cy)] == [("bo", []), ("cy.txt", [])]


def test_a_person_sees_each_slip_among_its_words_unless_the_lesson_has_it(tmp_path):
    (tmp_path / "work.txt").write_text("The [/] ploidy can change.")
    (tmp_path / "lesson.txt").write_text("Ploidy counts the sets.")
    assert "The [/] [ploidy]" in run(tmp_path / "work.txt").stdout
    assert "No slips" in run(tmp_path / "work.txt", "--lesson", tmp_path / "lesson.txt").stdout


def test_a_table_without_text_is_refused_by_name(tmp_path):
    (tmp_path / "class.csv").write_text("id,age\nana,12\n")
    result = run(tmp_path / "class.csv", "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "class.csv" in result.stderr
