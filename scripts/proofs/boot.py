"""Boots the box that `install` left, uses it, and cuts its power. Needs root, qemu, dosfstools and exfatprogs.

python -m scripts.proofs.boot WORK [CUTS]

A cut kills qemu, which drops all that the guest had not written out. It cannot tear a write inside the disk itself.
"""

import asyncio
import random
import re
import shutil
import subprocess
import sys
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path

from appliance.store.database import Store
from scripts.proofs import driving
from scripts.proofs.driving import (
    CONFIRMED,
    FEEDBACK,
    HAND_IN,
    SIGN_IN,
    SeatClosedError,
    Visitor,
    audit,
    in_browser,
    over_ssh,
    ssh_command,
    summary,
)
from scripts.proofs.guest import SSH, WEB, Guest, booted, make_disk
from scripts.proofs.roots import DATA, ROLL_BACK
from scripts.proofs.verdict import claim, isolate

SEATS = 3
PLACE, SITE = "precis@127.0.0.1", f"https://127.0.0.1:{WEB}"
_QUEUE = f"import sqlite3; exit(any(sqlite3.connect('{DATA}/classroom.db', 60).execute('SELECT 1 FROM queue')))"


async def use_the_seats(guest: Guest) -> None:
    await guest.wait_for("grep -q Help /dev/vcs1")
    screen = await guest.run("fold -w 80 /dev/vcs1")
    claim("the console shows the sign-in screen", SIGN_IN in screen, screen)
    async with over_ssh(ssh_command(PLACE, SSH, "-tt")) as seat:
        await seat.open_lesson(0)
        await seat.paste(summary(0))
        await seat.send(HAND_IN, FEEDBACK)
        users = set((await guest.run("ps -eo user,cgroup:99 | grep precis | cut -d' ' -f1")).split())
        claim("a student gets feedback over SSH, and nothing of Précis runs as root", users == {"precis"}, users)
    done = subprocess.run([*ssh_command(PLACE, SSH), "id"], capture_output=True, text=True, stdin=subprocess.DEVNULL)
    claim("SSH runs no command", "runs no commands" in done.stderr and not done.stdout, done)


async def use_sticks(guest: Guest, work: Path) -> None:
    in_service = "nsenter -m -t $(systemctl show -P MainPID precis) /usr/local/bin/precis"
    for kind in ("vfat", "exfat"):
        with (stick := work / f"{kind}.img").open("wb") as file:
            file.truncate(64 << 20)
        subprocess.run([f"mkfs.{kind}", stick], check=True, stdout=subprocess.DEVNULL)
        await guest.tell_qemu("blockdev-add", **{"driver": "file", "node-name": kind, "filename": str(stick)})
        await guest.tell_qemu("device_add", driver="usb-storage", drive=kind, id=kind, removable=True)
        await guest.wait_for("grep -q /media/precis/ /proc/mounts")
        said = await guest.run(f"{in_service} backup /media/precis/*")
        claim(f"{kind}: the stick mounts by itself, and the service can save on it", "read back" in said, said)
        await guest.tell_qemu("device_del", id=kind)
        await guest.wait_for('[ -z "$(ls /media/precis)" ]')
        claim("pulled out, it is unmounted and has the backup", b"PRECIS" in stick.read_bytes().upper())


async def hand_in_and_cut(guest: Guest, students: range, chance: random.Random) -> list[str]:
    """The power goes the moment that one of them, chosen by chance, is confirmed."""
    authority = re.findall(r"(?s)-----BEGIN CERTIFICATE.*", await guest.run(f"cat {DATA}/lab/authority.pem"))[0]
    confirmed, last = [], chance.randint(1, len(students))

    async def hand_in(number: int, seat: Visitor) -> None:
        with suppress(SeatClosedError):
            await seat.send(HAND_IN, CONFIRMED)
            confirmed.append(summary(number))
            if len(confirmed) == last:
                guest.cut_power()

    async with AsyncExitStack() as stack:
        seats = {number: await stack.enter_async_context(in_browser(SITE, authority)) for number in students}
        await asyncio.gather(*(seat.open_lesson(number) for number, seat in seats.items()))
        await asyncio.gather(*(seat.paste(summary(number)) for number, seat in seats.items()))
        await guest.run(f"echo lost > /unsynced-{students.start}")
        await asyncio.gather(*map(hand_in, seats, seats.values()))
    return confirmed


async def prove(work: Path, cuts: int = 2) -> None:
    root, disk, chance, confirmed = work / "box", work / "disk.img", random.Random(1), [summary(0)]
    make_disk(root, disk)
    for cut in range(cuts):
        async with booted(root, disk) as guest:
            if not cut:
                await use_the_seats(guest)
                await use_sticks(guest, work)
            confirmed += await hand_in_and_cut(guest, range(1 + cut * SEATS, 1 + (cut + 1) * SEATS), chance)
            print(f"The power was cut, with {len(confirmed)} attempts confirmed so far.", flush=True)
    await inspect(work, cuts, confirmed)


async def inspect(work: Path, cuts: int, confirmed: list[str]) -> None:
    root, disk = work / "box", work / "disk.img"
    async with booted(root, disk) as guest:
        claim("the cuts did drop unsynced writes", (await guest.run("cat /unsynced-*")).count("lost") < cuts)
        await guest.wait_for(f'setpriv --reuid precis python3 -c "{_QUEUE}"')
        said = await guest.run(ROLL_BACK)
        claim("a running box rolls back, and serves again", "is running" in said, said)
        print(said)
        await guest.wait_for(f"grep -q '{SIGN_IN}' /dev/vcs1")
        await guest.run("systemctl stop precis 'precis-console@*'; sync")
    shutil.rmtree(work / "data", ignore_errors=True)
    subprocess.run(["debugfs", "-R", f"rdump {DATA} {work}", disk], check=True, capture_output=True)
    with closing(Store(work / "data")) as store:
        faults = audit(store, confirmed)
    claim("each confirmed attempt is kept, each is scored once, and the store is sound", not faults, faults)


if __name__ == "__main__":
    isolate("--net")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    driving.PATIENCE = 3600  # emulation is slow
    asyncio.run(prove(Path(sys.argv[1]).absolute(), *map(int, sys.argv[2:])))
