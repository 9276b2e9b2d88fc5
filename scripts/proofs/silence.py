"""Traces a whole lesson, and finds no outbound connection and no name look-up. Needs root, strace and sshd.

python -m scripts.proofs.silence
"""

import asyncio
import os
import re
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import psutil

from appliance.kinds.sample import SAMPLES, add_sample_class
from appliance.store.database import Store
from scripts.proofs.driving import (
    FEEDBACK,
    HAND_IN,
    PASSWORD,
    PRECIS,
    SIGN_IN,
    enrol_class,
    in_browser,
    over_ssh,
    served,
    ssh_command,
    summary,
    until,
)
from scripts.proofs.network import disguise_account
from scripts.proofs.verdict import claim, isolate

_CALLS = "connect,sendto,sendmsg,sendmmsg,openat,execve"
_REACHES_OUT = re.compile(r'(connect|send\w+)\(.*sa_family=AF_INET|/etc/(resolv\.conf|hosts)"|/run/systemd/resolve')


def traced(log: Path) -> list[str]:
    return ["strace", "-f", "--seccomp-bpf", "-qq", "-A", "-s", "200", "-e", f"trace={_CALLS}", "-o", str(log)]


def reaching_out(log: Path) -> list[str]:
    return [line for line in log.read_text(errors="replace").splitlines() if _REACHES_OUT.search(line)]


async def teach(folder: Path, log: Path) -> None:
    def precis(*arguments: str | Path) -> None:
        subprocess.run([*traced(log), *PRECIS, *arguments], check=True, capture_output=True)

    with closing(Store()) as store:
        enrol_class(store, 2)
        add_sample_class(store)  # with work of every kind for the worker
        (folder / "class.csv").write_text("name\nNew Pupil\n")
        precis("roster", "import", folder / "class.csv", "--class", "Lab", "--yes")
        precis("lesson", "add", SAMPLES / "bees.md")
        with served(store.home, "--lab", "--ssh-port", "2222", within=traced(log)) as lab:
            ssh = ssh_command("precis@127.0.0.1", 2222, "-tt")
            async with in_browser(lab.site, lab.authority) as browser, over_ssh(ssh) as terminal:
                for number, seat in enumerate((browser, terminal)):
                    await seat.open_lesson(number)
                    await seat.paste(summary(number))
                    await seat.send(HAND_IN, FEEDBACK)
            async with in_browser(lab.site, lab.authority) as teacher:
                await teacher.send("", SIGN_IN)
                await teacher.send(f"Teacher\r{PASSWORD}\r", "Sign out")
                for key in "234561":
                    await teacher.send(key, rf"\[{key} ")
            await until(lambda: not store.row("SELECT 1 FROM queue"))
            for command in (["doctor"], ["export", folder], ["backup", folder]):
                precis(*command)
            psutil.Process(lab.process.pid).children()[0].terminate()  # the server itself, not strace
            lab.process.wait()


def main() -> None:
    isolate("--net", "--mount")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["PRECIS_HOME"] = str(folder / "home")
        subprocess.run(["sh", "-ec", f"ip link set lo up; {disguise_account(folder)}"], check=True)
        for what, program in (
            ("connection", "create_connection(('127.0.0.1', 9))"),
            ("look-up", "gethostbyname('localhost')"),
        ):
            command = [*traced(folder / what), sys.executable, "-c", f"import socket; socket.{program}"]
            subprocess.run(command, capture_output=True, check=False)
            claim(f"the trace would show a {what}", reaching_out(folder / what))
        asyncio.run(teach(folder, log := folder / "trace"))
        trace = log.read_text(errors="replace")
        followed = ("tui.lab.seat", "--with-seats", "sshd", "encoder.onnx", "kinds/essay")
        claim("it followed the seats, sshd, the worker and the models", all(part in trace for part in followed))
        calls = trace.count("\n")
        claim(f"none of {calls:,} calls connects out or looks a name up", not reaching_out(log), reaching_out(log)[:20])


if __name__ == "__main__":
    main()
