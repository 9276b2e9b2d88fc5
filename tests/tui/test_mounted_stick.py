"""A student's and a teacher's stick: a real exFAT image on a loop device, pulled out and read again."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from appliance.classroom.sign_in import SignIn
from appliance.store.database import Store
from appliance.transfer.restore import restoring
from tests.classroom.school import PASSWORD
from tests.kinds.essays import set_essay
from tests.tui.seat import seat, teacher_at


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


@pytest.fixture
def plugged_in(tmp_path, monkeypatch):
    """Mounts the image. The real lsblk describes it, and only its being removable is made up."""
    image, folder, programs = tmp_path / "stick.img", tmp_path / "stick", tmp_path / "bin"
    lsblk = shutil.which("lsblk")
    folder.mkdir()
    programs.mkdir()
    monkeypatch.setenv("PATH", f"{programs}:{os.environ['PATH']}:/usr/sbin:/sbin")

    @contextmanager
    def plug_in():
        device = run("losetup", "--find", "--show", image)
        try:
            run("mount.exfat-fuse", device, folder)
            (programs / "lsblk").write_text(f'#!/bin/sh\n{lsblk} "$@" {device} | sed \'s/"rm": *false/"rm": true/\'')
            (programs / "lsblk").chmod(0o755)
            try:
                yield folder
            finally:
                (programs / "lsblk").unlink()
                run("umount", folder)
        finally:
            run("losetup", "--detach", device)

    try:
        run("truncate", "--size=32M", image)
        run("mkfs.exfat", image)
        with plug_in():
            pass
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("needs root, a loop device, exfatprogs and exfat-fuse")
    return plug_in


async def test_a_student_opens_and_saves_an_essay_and_a_teacher_carries_it_all_off(school, plugged_in, tmp_path):
    school.enrol("Zoë Park")
    set_essay(school)
    async with seat() as student:
        await student.sign_in("Zoë Park", school.pins["Zoë Park"])
        with plugged_in() as stick:
            (stick / "Mine.TXT").write_bytes("Trees give shade to a café.\r\n".encode("utf-8-sig"))
            await student.press("enter", then="Your essay")
            await student.push("Open a file")
            await student.click("(32M)")
            await student.click("Mine.TXT")
            await student.sees("Trees give shade to a café.")
            await student.push("Save a copy")
            await student.click("(32M)")
            await student.sees("pull the stick out")
    with plugged_in():
        async with teacher_at("6") as teacher:
            await teacher.click("Save everything")
            await teacher.sees("(32M)")
            await teacher.push("Save here", then="pull the stick out")
    assert list(stick.iterdir()) == []

    with plugged_in() as stick:
        [copy], [backup] = stick.glob("Zoë-Park-*.txt"), stick.glob("*.precis")
        assert copy.read_text(encoding="utf-8").strip() == "Trees give shade to a café."
        assert list(stick.glob("*/index.html"))
        with restoring(backup, tmp_path / "other", PASSWORD) as plan:
            plan.apply()
    assert SignIn(Store(tmp_path / "other")).sign_in("Zoë Park", school.pins["Zoë Park"]).name == "Zoë Park"
