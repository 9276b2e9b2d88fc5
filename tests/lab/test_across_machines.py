"""A real OpenSSH client and Chromium, at a desk that reaches the box over a cable between two network namespaces."""

import asyncio
import os
import subprocess
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from appliance.store.database import Store
from scripts.proofs.driving import (
    FEEDBACK,
    HAND_IN,
    PIN,
    SIGN_IN,
    enrol_class,
    over_ssh,
    served,
    ssh_command,
    summary,
    until,
)
from scripts.proofs.network import BOX, cabled
from tests.lab.chromium import chromium, require

SSH_PORT = 2222


@pytest.fixture
def machines(tmp_path):
    require("ip", "unshare", "nsenter", "ssh", "sshd")
    if os.geteuid() or subprocess.run(["unshare", "--net", "--mount", "true"]).returncode:
        pytest.skip("needs root, to make network namespaces")
    with cabled(tmp_path) as (box, desk):

        def ssh(*options):
            return [*desk.within, *ssh_command(f"precis@{BOX}", SSH_PORT, *options)]

        def serve(home, *options):
            return served(home, "--ssh-port", str(SSH_PORT), *options, within=box.within)

        yield SimpleNamespace(box=box, desk=desk, ssh=ssh, serve=serve)


def attempt(command):
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=60)


def test_nothing_answers_the_lab_unless_told_to(machines, store):
    with machines.serve(store.home) as lab:
        assert "Connection refused" in attempt(machines.ssh()).stderr
        listening = attempt([*machines.box.within, "ss", "-Hltn"]).stdout.splitlines()
        assert [line.split()[3].rpartition(":")[0] for line in listening] == ["127.0.0.1"] * 2
        assert "--lab" in lab.directions


async def test_a_new_box_gives_the_lab_no_teachers_account_and_ssh_never_gives_more_than_a_seat(
    machines, home, tmp_path
):
    with machines.serve(home, "--lab"):
        async with over_ssh(machines.ssh("-tt")) as early:
            await early.send("", "not ready yet")
        enrol_class(Store(home), 1)
        marker = tmp_path / "ran"
        for command in (
            [*machines.ssh(), f"touch {marker}"],
            [*machines.ssh("-tt"), f"touch {marker}"],
            machines.ssh("-T"),
        ):
            done = attempt(command)
            assert "runs no commands" in done.stdout + done.stderr
        assert not marker.exists()
        assert "subsystem request failed" in attempt([*machines.ssh("-s"), "sftp"]).stderr
        assert "administratively prohibited" in attempt(machines.ssh("-W", f"127.0.0.1:{SSH_PORT}")).stderr
        assert "forwarding failed" in attempt(machines.ssh("-NR", "9:127.0.0.1:9", "-oExitOnForwardFailure=yes")).stderr
        assert "Permission denied" in attempt(machines.ssh("-l", "sshd")).stderr
        async with over_ssh(machines.ssh("-tt")) as teacher:
            await teacher.send("", SIGN_IN)
            await teacher.send("Teacher\rproof password\r", "Sign out")
            await teacher.send("\x11", f"Connection to {BOX} closed")


async def test_one_machine_cannot_hold_every_seat_at_the_sign_in_screen(machines, store):
    async with AsyncExitStack() as stack:
        lab = stack.enter_context(machines.serve(store.home, "--lab", "--seats", "2"))
        first = await stack.enter_async_context(over_ssh(machines.ssh("-tt")))
        await first.send("", SIGN_IN)
        async with over_ssh(machines.ssh("-tt")) as second:
            await second.send("", "open too many times")
        await until(lambda: len(lab.seats()) == 1)
        await first.open_lesson(0)
        async with over_ssh(machines.ssh("-tt")) as second:
            await second.send("", SIGN_IN)


async def test_a_lesson_in_chromium_and_over_ssh_until_the_cable_is_pulled(machines, store, tmp_path):
    require("chromium", "certutil")
    async with AsyncExitStack() as stack:
        lab = stack.enter_context(machines.serve(store.home, "--lab", "--seats", "2"))
        authority = lab.authority
        tab = await stack.enter_async_context(chromium(tmp_path, authority, machines.desk.within))
        assert lab.site.startswith(f"https://{BOX}:")
        terminal = await stack.enter_async_context(over_ssh(machines.ssh("-tt")))
        await terminal.open_lesson(1)
        await tab.open(lab.site)
        await terminal.paste(summary(1))
        await terminal.send(HAND_IN, FEEDBACK)
        await tab.sign_in("s0", PIN)
        await tab.click("Volcanoes", then="0 words")
        await tab.type("Hot rock", then="2 words")
        assert {url.split("/")[2] for url in tab.fetched} == {lab.site.split("/")[2]}
        assert tab.errors == []

        async with over_ssh(machines.ssh("-tt")) as third:
            await third.send("", "is full")
        await asyncio.gather(tab.type("s", then="rocks"), terminal.send("Zebra", "Zebra"))
        machines.desk.run("ip link set cable down")
        await until(lambda: len(lab.seats()) == 1)  # the browser's waits for its page
        first, second = (row["text"] for row in store.rows("SELECT text FROM drafts ORDER BY student_id"))
        assert (first, second) == ("Hot rocks", f"{summary(1)}Zebra")

        machines.box.run("ip address add 10.7.7.7/24 dev cable")  # as if it had been given a new address
        machines.desk.run("ip address add 10.7.7.8/24 dev cable; ip link set cable up")
        await until(lambda: "10.7.7.7" in (store.home / "lab" / "directions.txt").read_text())
        machines.desk.await_link()
        # A browser that lived through the change may still drop a request for it. This one trusts what the first did.
        tab = await stack.enter_async_context(chromium(tmp_path / "later", authority, machines.desk.within))
        await tab.open(lab.site.replace(BOX, "10.7.7.7"))
        await tab.sees(SIGN_IN)
