import json
import shutil
import socket
import time
from collections import namedtuple

import pytest
from click.testing import CliRunner

from appliance.classroom.work.progress import add_attempt
from appliance.cli.main import precis
from appliance.doctor import data, scoring
from appliance.doctor.finding import State
from appliance.store.home import take_lock
from appliance.transfer.local_backups import LocalBackups
from appliance.worker.presence import WORKER_LOCK
from scripts.proofs.driving import PASSWORD, served
from tests.tui.seat import seat


def doctor(*options):
    result = CliRunner().invoke(precis, ["doctor", "--json", *options], catch_exceptions=False)
    return result.exit_code, {line["check"]: line for line in map(json.loads, result.stdout.splitlines())}


def test_a_sound_box(store):
    LocalBackups(store.home).back_up(store)
    status, found = doctor()
    assert list(found) == ["pack", "store", "disk", "clock", "worker", "backup", "speed", "lab"]
    assert status == 0
    assert {found[check]["state"] for check in ("pack", "store", "clock", "worker", "backup")} == {"ok"}


def test_a_damaged_store_and_pack_are_each_reported_once_and_the_backup_is_still_found(store, tmp_path):
    LocalBackups(store.home).back_up(store)
    store.close()
    store.path.write_bytes(bytes(4096) + store.path.read_bytes()[4096:])
    status, found = doctor("--pack", str(tmp_path))
    assert status == 1
    assert [check for check in found if found[check]["state"] == "fault"] == ["pack", "store"]
    assert "precis restore --last" in found["store"]["advice"]
    assert found["speed"]["advice"] == "Mend the pack first."
    assert "last good one" in found["backup"]["found"]


def test_a_clock_that_went_back_and_no_backup(store):
    store.run("UPDATE this_box SET latest_time = ?", int(time.time()) + 30 * 86400)
    assert "date -s" in data.check_clock(store).advice
    assert data.check_backup(store.home).state is State.WARNING


@pytest.mark.parametrize(("free", "state"), [(1e6, State.FAULT), (1e8, State.WARNING), (1e10, State.OK)])
def test_the_disk(store, monkeypatch, free, state):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(free))
    assert data.check_disk(store.home).state is state


def test_a_worker_that_is_absent_stuck_or_failing(store, monkeypatch):
    monkeypatch.setattr(scoring, "PATIENCE_SECONDS", 0.3)
    add_attempt(store, 1, 1, 1, "Lava.")
    assert "precis worker --once" in scoring.check_worker(store).advice
    with take_lock(store.home / WORKER_LOCK):
        assert "scored nothing" in scoring.check_worker(store).found
        store.run("UPDATE this_box SET worker_fault = 'Copy the pack again.'")
        assert scoring.check_worker(store).state is State.FAULT


async def test_a_teacher_checks_the_box(store):
    async with seat() as teacher:
        await teacher.sign_in("Teacher", PASSWORD)
        await teacher.press("5")
        await teacher.click("Check the box", times=2)
        await teacher.sees("Something needs attention.", "Backup: Warning.", "Pack: OK.")


def test_a_lab_whose_ssh_seats_failed(store):
    with socket.create_server(("127.0.0.1", 0)) as taken, served(store.home, "--ssh-port", str(taken.getsockname()[1])):
        finding = scoring.check_lab(store.home)
    assert finding.state is State.WARNING
    assert "No SSH seats" in finding.found
