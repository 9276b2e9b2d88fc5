"""The box's own disk is full or read-only. Each test mounts a small one, where it is allowed to."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = """
import shutil, subprocess, sys
from pathlib import Path
from click.testing import CliRunner
from appliance.classroom.sign_in import SignIn
from appliance.cli.main import precis
from appliance.store.database import Store
from appliance.worker.presence import Presence
from scripts.proofs.driving import PASSWORD, enrol_class

folder, fault = Path(sys.argv[1]), sys.argv[2]
subprocess.run(["mount", "-t", "tmpfs", "tmpfs", "/dev/shm"], check=True)
subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", folder / "disk"], check=True)
enrol_class(store := Store(folder / "disk/home"), 2)
store.close()
if fault == "mid-write":
    half = "import os, sqlite3; store = sqlite3.connect('classroom.db'); store.execute('PRAGMA cache_size = 1'); "
    half += "store.execute('UPDATE students SET name = hex(randomblob(99999))'); os._exit(0)"
    subprocess.run([sys.executable, "-c", half], cwd=store.home, check=True)
if fault == "full":
    subprocess.run(["cp", "/dev/zero", folder / "disk/filler"], capture_output=True)
else:
    subprocess.run(["mount", "-o", "remount,ro", folder / "disk"], check=True)
Presence(store.home)
print(*SignIn(Store()).sign_in("Teacher", PASSWORD).box.warnings())
for command in ("backup stick", "export stick", "lesson export stick", "roster slips stick --reset", "restore stick"):
    arguments = [str(folder / word) if word == "stick" else word for word in command.split()]
    if arguments[0] == "restore":
        arguments = ["restore", str(next(folder.glob("stick/*.precis"))), "--yes"]
    done = CliRunner().invoke(precis, arguments, catch_exceptions=False)
    print(done.exit_code, *done.stderr.split())
"""


@pytest.mark.skipif(subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode, reason="cannot mount")
@pytest.mark.parametrize(("fault", "cause"), [("full", "full"), ("read-only", "read-only"), ("mid-write", "read-only")])
def test_the_true_cause_is_given_and_the_data_can_be_carried_off(tmp_path, stick, fault, cause):
    (tmp_path / "disk").mkdir()
    printed = subprocess.check_output(
        ["unshare", "-rm", sys.executable, "-c", SCRIPT, tmp_path, fault],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PRECIS_HOME": str(tmp_path / "disk/home")},
        text=True,
    )
    warning, *carried, slips, restore = printed.splitlines()
    assert [line[:7] for line in carried] == ["0 Saved"] * 3
    for line in (warning, slips, restore):
        assert f"The box's own disk is {cause}" in line
    assert "Student 1" in next(stick.glob("*/gradebook.csv")).read_text("utf-8")
