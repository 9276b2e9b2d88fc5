"""A box and a student's desk in network namespaces of their own, with one cable between them. Needs root."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

BOX, DESK = "192.168.77.1", "192.168.77.2"
# As on an installed box, the service sees its account with no password. The second is sshd's own, when run as root.
_ACCOUNTS = "precis::0:0::{home}:/bin/sh\nsshd:x:65534:65534::/run/sshd:/bin/false\n"


@dataclass(frozen=True)
class Machine:
    pid: int

    @property
    def within(self) -> list[str]:
        """Put before a command."""
        return ["nsenter", f"--target={self.pid}", "--net", "--mount", f"--wd={Path.cwd()}"]

    def run(self, script: str) -> None:
        subprocess.run([*self.within, "sh", "-ec", script], check=True)

    def await_link(self) -> None:
        """The kernel reports a cable up to a second late, and a browser drops its requests when it hears."""
        self.run("until ip link show cable | grep -q 'state UP'; do sleep 0.1; done")


def disguise_account(folder: Path) -> str:
    """A script to run in a mount namespace of one's own."""
    (folder / "passwd").write_text(_ACCOUNTS.format(home=folder))
    return f"mount --bind {folder}/passwd /etc/passwd; mount -t tmpfs run /run; mkdir -m 755 /run/sshd"


@contextmanager
def machine() -> Iterator[Machine]:
    command = ["unshare", "--net", "--mount", "sh", "-c", "ip link set lo up && echo && exec cat"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            raise RuntimeError("Namespaces cannot be made here.")
        yield Machine(holder.pid)


@contextmanager
def cabled(folder: Path) -> Iterator[tuple[Machine, Machine]]:
    with machine() as box, machine() as desk:
        box.run(disguise_account(folder))
        box.run(f"ip link add cable type veth peer name cable netns {desk.pid}")
        for each, address in ((box, BOX), (desk, DESK)):
            # No IPv6 address, which would appear some seconds later as another change of network.
            each.run(f"ip link set cable addrgenmode none; ip address add {address}/24 dev cable")
            each.run("ip link set cable up")
        desk.await_link()
        yield box, desk
