"""An installed box, booted in qemu with software emulation. Its network reaches only this machine's loopback."""

import asyncio
import json
import re
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from scripts.proofs.driving import Visitor, until

WEB, SSH = 4443, 4222  # in the proof's own network namespace
_NETWORK = "[Match]\nName=e*\n[Network]\nAddress=10.0.2.15/24\n"
_PORTS = f"hostfwd=tcp:127.0.0.1:{WEB}-:443,hostfwd=tcp:127.0.0.1:{SSH}-:2222"
# A root shell on the serial line stands in for the technical person.
_SHELL = "systemd.debug_shell=ttyS0 systemd.mask=serial-getty@ttyS0.service"
_KERNEL = f"root=/dev/vda rw console=ttyS0 quiet mitigations=off {_SHELL}"


def make_disk(root: Path, disk: Path) -> None:
    (root / "etc/systemd/network/lab.network").write_text(_NETWORK)
    (root / "etc/hostname").write_text("box\n")
    subprocess.run(["systemctl", "--quiet", f"--root={root}", "enable", "systemd-networkd"], check=True)
    disk.unlink(missing_ok=True)
    subprocess.run(["mkfs.ext4", "-q", "-d", root, disk, "5G"], check=True, stdout=subprocess.DEVNULL)


class Guest:
    def __init__(self, qemu: asyncio.subprocess.Process, monitor: Path) -> None:
        async def write(keys: str) -> None:
            qemu.stdin.write(keys.encode())

        async def screen() -> AsyncIterator[bytes]:
            while data := await qemu.stdout.read(1 << 16):
                yield data

        self.cut_power, self.serial, self._monitor = qemu.kill, Visitor(write, screen()), monitor

    async def run(self, script: str) -> str:
        """What it printed."""
        start = len(self.serial.output)
        await self.serial.send(f"echo '<''<'; ({script}) </dev/null 2>&1 | cat; echo '>''>'\n", r"(?s)<<.*>>")
        return re.findall(r"(?s)<<(.*)>>", self.serial.output[start:].decode(errors="replace"))[0].strip()

    async def wait_for(self, test: str) -> None:
        await self.run(f"until {test}; do sleep 2; done")

    async def tell_qemu(self, command: str, **arguments: Any) -> None:
        reader, writer = await asyncio.open_unix_connection(self._monitor)
        for message in ({"execute": "qmp_capabilities"}, {"execute": command, "arguments": arguments}):
            writer.write(json.dumps(message).encode())
            while "return" not in (answer := json.loads(await reader.readline())):
                assert "error" not in answer, answer
        writer.close()


@asynccontextmanager
async def booted(root: Path, disk: Path) -> AsyncIterator[Guest]:
    monitor, [kernel], [initrd] = disk.with_name("monitor"), root.glob("boot/vmlinuz-*"), root.glob("boot/initrd*")
    monitor.unlink(missing_ok=True)
    options = {
        "-cpu": "Westmere",  # no AVX: an old PC
        "-m": "2048",
        "-display": "none",
        "-serial": "stdio",
        "-qmp": f"unix:{monitor},server=on,wait=off",
        "-kernel": kernel,
        "-initrd": initrd,
        "-append": _KERNEL,
        "-drive": f"file={disk},format=raw,if=virtio",
        "-nic": f"user,model=virtio-net-pci,restrict=on,{_PORTS}",
        "-device": "qemu-xhci",
    }
    arguments = (part for pair in options.items() for part in pair)
    pipe = subprocess.PIPE
    qemu = await asyncio.create_subprocess_exec("qemu-system-x86_64", *arguments, stdin=pipe, stdout=pipe)
    try:
        guest = Guest(qemu, monitor)
        await until(monitor.exists)
        await guest.serial.send("", "# ")
        await guest.run("stty -F /dev/ttyS0 cols 1000")
        await guest.wait_for("ss -ltn | grep -q :2222 && ip address | grep -q 10.0.2.15")
        yield guest
    finally:
        with suppress(ProcessLookupError):
            qemu.kill()
        await qemu.wait()
