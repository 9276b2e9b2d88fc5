"""Kills real seats and the worker while students hand in, then fills the disk. Needs root, for the disk.

python -m scripts.proofs.kills [KILLS]
"""

import asyncio
import random
import re
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path

import psutil

from appliance.store.database import Store
from appliance.store.home import LOG, read_note
from scripts.proofs.driving import (
    CONFIRMED,
    FEEDBACK,
    HAND_IN,
    SeatClosedError,
    Served,
    Visitor,
    audit,
    enrol_class,
    in_browser,
    served,
    summary,
    until,
)
from scripts.proofs.verdict import claim, isolate

SEATS = 4
FREE_KILOBYTES = range(0, 144, 16)


async def ready_seats(stack: AsyncExitStack, lab: Served, students: range) -> dict[int, Visitor]:
    seats = {number: await stack.enter_async_context(in_browser(lab.site, lab.authority)) for number in students}

    async def write(number: int) -> None:
        await seats[number].open_lesson(number)
        await seats[number].paste(summary(number))

    await asyncio.gather(*map(write, seats))
    return seats


async def settle(store: Store) -> None:
    await until(lambda: not store.row("SELECT 1 FROM queue"))


async def kill_at_random(home: Path, kills: int) -> None:
    rounds, chance, confirmed, killed, with_work = kills // (SEATS + 1), random.Random(0), [], 0, 0

    async def hand_in(number: int, seat: Visitor) -> None:
        with suppress(SeatClosedError, ConnectionError):
            await seat.send(HAND_IN, CONFIRMED)
            confirmed.append(summary(number))

    async def kill(process: psutil.Process, within: float) -> None:
        await asyncio.sleep(within * chance.random() ** 2)  # most often early, when the commits are
        process.kill()

    with closing(Store(home)) as store:
        enrol_class(store, (rounds + 2) * SEATS)
        with served(home, "--no-ssh") as lab:
            for index in range(rounds + 2):
                async with AsyncExitStack() as stack:
                    await until(lambda: not lab.seats())
                    seats = await ready_seats(stack, lab, range(index * SEATS, (index + 1) * SEATS))
                    await settle(store)
                    await until(lab.workers)
                    if index < 2:  # the first warms up, and the second says how long handing in takes here
                        window = max(await asyncio.gather(*(seat.send(HAND_IN, FEEDBACK) for seat in seats.values())))
                        continue
                    victims = [*lab.seats(), lab.workers()[0]]
                    await asyncio.gather(
                        *map(hand_in, seats, seats.values()), *(kill(each, window) for each in victims)
                    )
                    killed += len(victims)
                    with_work += bool(store.row("SELECT 1 FROM queue"))
            await settle(store)
        faults, saved = audit(store, confirmed), store.value("SELECT count(*) FROM attempts") - 2 * SEATS
    print(f"{killed} kills, {rounds} of the worker, {with_work} of which left work waiting.")
    print(f"Of {rounds * SEATS} attempts, {saved} were saved and {len(confirmed)} confirmed.")
    claim("some kills came before the confirmation, and some after", 0 < len(confirmed) < rounds * SEATS)
    claim("each confirmed attempt is kept, each is scored once, and the store is sound", not faults, faults)


def fill(filler: Path, leaving: int) -> None:
    with filler.open("ab", buffering=0) as file:
        with suppress(OSError):
            while file.write(bytes(1 << 16)):
                pass
        file.truncate(filler.stat().st_size - leaving)


async def fill_the_disk(disk: Path) -> None:
    home, filler, confirmed, refused = disk / "home", disk / "filler", [], {}
    with closing(Store(home)) as store:
        enrol_class(store, len(FREE_KILOBYTES) + 1)
        with served(home, "--no-ssh") as lab:
            async with AsyncExitStack() as stack:
                seats = await ready_seats(stack, lab, range(len(FREE_KILOBYTES)))
                await until(lambda: store.value("SELECT count(*) FROM drafts WHERE length(text) > 1") == len(seats))
                for (number, seat), free in zip(seats.items(), FREE_KILOBYTES, strict=True):
                    fill(filler, free * 1024)
                    await seat.send(HAND_IN, f"{CONFIRMED}|is safe")
                    if re.search(CONFIRMED, seat.text):
                        confirmed.append(summary(number))
                    else:
                        refused[number] = seat
                print(f"With up to {FREE_KILOBYTES[-1]} KB free: {len(confirmed)} confirmed, {len(refused)} refused.")
                claim("a full disk refuses some attempts, in plain words", refused and confirmed)
                filler.unlink()
                for number, seat in refused.items():
                    await seat.send(HAND_IN, FEEDBACK)
                    confirmed.append(summary(number))
                claim("no seat showed a traceback", not any("Traceback" in seat.text for seat in seats.values()))
                await settle(store)
        fill(filler, 0)
        with served(home, "--no-ssh") as lab:
            async with in_browser(lab.site, lab.authority) as seat:
                await seat.open_lesson(len(FREE_KILOBYTES))
                claim("the lab starts on a full disk, and a student can sign in and read", "Volcanoes" in seat.text)
        filler.unlink()
        faults = audit(store, confirmed)
    claim("each confirmed attempt is kept, each is scored once, and the store is sound", not faults, faults)
    claim("the log quotes no student", "Lava flow" not in read_note(home / LOG))


def main(kills: int = 500) -> None:
    isolate("--mount")
    with tempfile.TemporaryDirectory() as folder:
        disk = Path(folder, "disk")
        disk.mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "small", disk], check=True)
        try:
            asyncio.run(fill_the_disk(disk))
        finally:
            subprocess.run(["umount", "--lazy", disk], check=True)
        asyncio.run(kill_at_random(Path(folder, "home"), kills))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
