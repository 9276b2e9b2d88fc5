import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from appliance.classroom.sign_in import SignIn
from appliance.cli.main import precis
from appliance.store.database import Store


def roster(*arguments, typed=""):
    return CliRunner().invoke(precis, ["roster", *map(str, arguments)], input=typed)


def listed(*arguments):
    return [json.loads(line) for line in roster("list", "--json", *arguments).stdout.splitlines()]


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "class.csv"
    path.write_text("name,class\nSøren Müller,7A\n[bold]=Two\x1b[2J,7B\n", encoding="cp1252")
    return path


def test_without_a_yes_it_is_only_a_preview(file):
    result = roster("import", file)
    assert (result.exit_code, listed()) == (2, [])
    assert "Søren Müller" in result.stdout
    assert "[bold]=Two" in result.stdout
    assert "\x1b" not in result.output
    assert "--yes" in result.stderr
    assert roster("import", file, typed="y\n").exit_code == 0
    assert len(listed()) == 2


def test_json_is_all_that_standard_output_holds(file):
    result = roster("import", file, "--yes", "--json", "--class", "Chess")
    student = {"username": "smuller", "name": "Søren Müller", "classes": ["Chess", "7A"]}
    assert json.loads(result.stdout.splitlines()[0]) == student
    assert listed("--class", "7a") == [student | {"classes": ["7A", "Chess"]}]


def test_rows_are_skipped_and_matched_by_their_lines(file):
    assert "Windows-1252" in roster("import", file, "--yes", "--skip", 3).stderr
    assert "Same child as smuller (7A)?" in " ".join(roster("import", file, "--json", "--class", "9C").stderr.split())
    assert "Choose new or smuller" in roster("import", file, "--match", 2, "nobody").stderr
    assert "nobody in line 9" in roster("import", file, "--skip", 9).stderr
    roster("import", file, "--yes", "--skip", 3, "--match", 2, "new")
    assert [student["username"] for student in listed()] == ["smuller", "smuller2"]


def test_bad_input_names_the_file_and_writes_nothing(file):
    file.write_text("username,name\nmlopez,A\nMLopez,B\n")
    result = roster("import", file, "--yes")
    assert (result.exit_code, listed()) == (2, [])
    assert f"{file}: lines 2 and 3" in result.stderr
    assert "no class 9Z" in roster("list", "--class", "9Z").stderr


def test_slips_sign_in_and_are_replaced_only_once_they_are_saved(file, tmp_path):
    roster("import", file, "--yes")
    assert roster("slips", tmp_path, "--class", "7A").exit_code == 0
    [pin] = re.findall(r"<b>(\d{6})</b>", (tmp_path / "pin-slips-1.html").read_text())
    assert "--reset" in roster("slips", tmp_path, "--class", "7A").stderr
    assert roster("slips", tmp_path / "missing", "--reset").exit_code == 2
    assert SignIn(Store()).sign_in("smuller", pin).name == "Søren Müller"


def test_a_terminal_without_accents_does_not_stop_an_import(tmp_path, monkeypatch):
    (path := tmp_path / "class.csv").write_text("name\nSøren Müller\n", encoding="utf-8")
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    command = [Path(sys.executable).with_name("precis"), "roster"]
    subprocess.run([*command, "import", path, "--class", "7A", "--yes"], check=True)
    assert json.loads(subprocess.check_output([*command, "list", "--json"]))["name"] == "Søren Müller"
