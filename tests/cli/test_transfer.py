import csv
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from appliance.classroom.people.roster import Roster
from appliance.cli.main import precis
from appliance.store.database import Store
from tests.classroom.school import BEES, SUMMARIES, TRIES, VOLCANOES
from tests.transfer.boxes import names, zero_page


def run(*arguments, code=0, typed="", **env):
    result = CliRunner().invoke(precis, list(map(str, arguments)), input=typed, env=env, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def lines(*arguments, **options):
    return list(map(json.loads, run(*arguments, "--json", **options).stdout.splitlines()))


def test_export_says_when_the_stick_can_be_pulled(school, tmp_path):
    school.hand_in(school.enrol("Ada One"), school.assign(VOLCANOES), TRIES[0])
    [done] = lines("export", tmp_path / "out", "--class", "7A", "--lesson", "Volcanoes", "--from", "2000-01-01")
    assert (done["attempts"], (Path(done["folder"]) / "index.html").exists()) == (1, True)
    assert "pull the stick" in run("export", tmp_path / "out", "--pseudonyms").stderr


def test_an_empty_box_exports_empty_files(tmp_path):
    assert lines("export", tmp_path)[0]["students"] == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["export", "gone/stick"], "Plug the stick in"),
        (["backup", "notes.txt"], "it is a file"),
        (["backup", "out", "--encrypt"], "needs a passphrase"),
        (["export", "out", "--class", "9Z"], "no class 9Z"),
        (["export", "out", "--from", "01/02/2026"], "not a date"),
        (["restore", "notes.txt"], "notes.txt is not a backup"),
        (["restore", "--last"], "no good automatic backup"),
        (["merge", "."], "no backup in it"),
        (["lesson", "export", "out"], "no lesson"),
        (["compare", "--by", "class"], "No summary"),
    ],
)
def test_bad_input_gets_one_message(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    Path("notes.txt").write_text("Not an archive.")
    result = run(*arguments, code=2)
    assert message in result.stderr
    assert (result.stdout, "pull the stick" in result.stderr) == ("", False)


def test_restore_asks_only_before_replacing_data(tmp_path):
    Roster(Store()).add("Ada One")
    [made] = lines("backup", tmp_path, "--encrypt", typed="green board\n")
    Roster(Store()).add("Ben Two")
    assert "encrypted" in run("restore", made["file"], "--yes", code=2).stderr
    assert "--yes" in run("restore", made["file"], code=2, PRECIS_PASSPHRASE="green board").stderr
    assert names(Store()) == ["Ada One", "Ben Two"]
    assert "is kept as" in run("restore", made["file"], typed="green board\ny\n").stderr
    run("restore", made["file"], typed="green board\n", PRECIS_HOME=str(tmp_path / "new"))
    assert names(Store()) == names(Store(tmp_path / "new")) == ["Ada One"]


def test_a_damaged_store_leads_to_the_workers_backup(school):
    school.enrol("Ada One")
    run("worker", "--once")
    zero_page(school.store, None)
    assert "precis restore --last" in run("roster", "list", code=2).stderr
    run("restore", "--last", "--yes")
    assert names(Store()) == ["Ada One"]


def test_merge_checks_every_file_first_and_takes_a_folder(tmp_path):
    for box in "ab":
        Roster(Store(tmp_path / box)).add("Ada One")
        run("backup", tmp_path / "stick", PRECIS_HOME=str(tmp_path / box))
    run("merge", tmp_path / "stick", tmp_path / "missing.precis", code=2)
    assert names(Store()) == []
    assert [line["students"] for line in lines("merge", tmp_path / "stick", tmp_path / "stick")] == [1, 1, 0, 0]


def test_lessons_go_to_another_box(school, tmp_path):
    school.assign(VOLCANOES, BEES)
    [made] = lines("lesson", "export", tmp_path, "--lesson", "Nature")
    Roster(Store(tmp_path / "other")).add("Ada One", ["8B"])
    added = lines("lesson", "import", made["file"], "--class", "8B", PRECIS_HOME=str(tmp_path / "other"))
    assert [(line["title"], line["classes"]) for line in added] == [("Volcanoes", ["8B"]), ("Bees", ["8B"])]


def write_table(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("Source", "Summary", "Writer", "Subject"), *rows])
    return path


def test_compare_gives_writer_by_subject(tmp_path):
    rows = [(VOLCANOES.text, text, "[b]Tool", "Earth") for text in TRIES]
    rows += [(VOLCANOES.text, SUMMARIES["off-topic"] + end, "Other", "earth") for end in ("", " Yes.", " No rock.")]
    table = write_table(tmp_path / "t.csv", rows)
    tool, other = lines("compare", table)
    assert list(tool) == ["writer", "subject", "n", "mean", "sd", "group", "content", "wording"]
    assert [(row["subject"], row["n"], row["group"]) for row in (tool, other)] == [("Earth", 3, "a"), ("Earth", 3, "b")]
    assert tool["content"] > other["content"]
    shown = run("compare", table, "--baselines", "--no-scores", COLUMNS="100").stdout
    assert all(writer in shown for writer in ("[b]Tool", "Baseline: lead", "Baseline: key sentences"))


def test_compare_sets_classes_and_drafts_beside_imported_summaries(school, tmp_path):
    ada, lesson = school.enrol("Ada One"), school.assign(VOLCANOES)
    last = school.hand_in(ada, lesson, SUMMARIES["short"], *TRIES[:2])
    table = write_table(tmp_path / "t.csv", [("volcanoes", SUMMARIES["strong"], "Tool", "")])
    rows = {row["writer"]: row for row in lines("compare", table, "--by", "class")}
    assert {(writer, row["subject"]) for writer, row in rows.items()} == {("7A", "Volcanoes"), ("Tool", "Volcanoes")}
    assert (rows["7A"]["mean"], rows["7A"]["content"]) == (last.analysis.detail.js_divergence, last.analysis.score)
    assert {row["writer"] for row in lines("compare", "--by", "draft")} == {"Draft 1", "Draft 2"}
