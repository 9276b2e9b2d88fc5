"""The lab's targets: a real `precis serve` on loopback, with real seats that all hand in at the same moment.

The script that drives them shares the box's cores, so the figures err on the slow side.
"""

import asyncio
import itertools
import os
import random
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack, closing, suppress
from functools import partial
from pathlib import Path
from statistics import median

import psutil

from appliance.classroom.lessons.library import Library
from appliance.classroom.work.progress import add_attempt
from appliance.kinds.essay.drafts import Brief, add_essay
from appliance.kinds.sample import SAMPLES
from appliance.kinds.summary.settings import add_summaries
from appliance.readers.documents.reading import read_document
from appliance.store.database import Store
from appliance.text.document import Block, Document
from scripts.benchmarks.measuring import show
from scripts.proofs.driving import (
    FEEDBACK,
    HAND_IN,
    SIGN_IN,
    Served,
    Visitor,
    enrol_class,
    in_browser,
    served,
    summary,
    until,
)

CLASS, CROWDS = 30, (10, 20, 30, 45, 60, 80, 100, 120)
TARGET_SECONDS, PLEASANT_SECONDS = 3, 5
ESSAY_WORDS, BOOK_WORDS = 45_000, 30_000
BUDGET_SECONDS = 160  # after which no more seats are added
_CALM_SECONDS = 1


class Room:
    def __init__(self, lab: Served, stack: AsyncExitStack) -> None:
        self._lab, self._stack, self._rounds = lab, stack, itertools.count()
        self.seats: list[Visitor] = []
        self._attempts = Counter[Visitor]()

    async def fill(self, count: int) -> float:
        """Seconds until the last of the new seats shows the sign-in screen."""
        began, new = time.perf_counter(), range(len(self.seats), count)
        self.seats += [
            await self._stack.enter_async_context(in_browser(self._lab.site, self._lab.authority)) for _ in new
        ]
        await asyncio.gather(*(self.seats[number].send("", SIGN_IN) for number in new))
        opened = time.perf_counter() - began
        await asyncio.gather(*(self.seats[number].open_lesson(number) for number in new))
        await asyncio.gather(*(self.seats[number].paste(summary(number)) for number in new))
        return opened

    async def revise(self, count: int | None = None) -> None:
        ending = f"Ash {next(self._rounds)}. "  # a letter moves to the editor
        await asyncio.gather(*(seat.send(ending, "saved") for seat in self.seats[:count]))
        await asyncio.sleep(_CALM_SECONDS)

    async def hand_in(self, count: int | None = None) -> list[float]:
        """Each seat's wait. The attempt's number tells the new feedback from the old."""

        async def wait(seat: Visitor) -> float:
            self._attempts[seat] += 1
            return await seat.send(HAND_IN, f"(?s)\\A(?=.*on try {self._attempts[seat]} of).*({FEEDBACK})")

        return await asyncio.gather(*map(wait, self.seats[:count]))

    def megabytes(self) -> float:
        processes = [psutil.Process(self._lab.process.pid), *self._lab.family()]
        total = 0
        for process in processes:
            with suppress(psutil.NoSuchProcess):  # the slow lane may just have ended
                total += process.memory_full_info().pss
        return total / 1e6


def long_text(words: int) -> list[str]:
    """The samples' sentences, dealt into new paragraphs."""
    texts = (read_document(SAMPLES / name).text for name in ("volcanoes.md", "bees.md", "essay.md"))
    sentences = [sentence for text in texts for sentence in " ".join(text.split()).split(". ")]
    chance, paragraphs = random.Random(0), []
    while words > 0:
        paragraphs.append(". ".join(chance.sample(sentences, 6)) + ".")
        words -= len(paragraphs[-1].split())
    return paragraphs


async def measure_beside_slow_work(room: Room, store: Store, library: Library) -> None:
    essay = library.lesson(add_essay(library, "Long", Brief("Why do volcanoes matter?")))
    slow_work = {
        f"a {ESSAY_WORDS:,}-word essay": (
            lambda: add_attempt(store, 1, essay.id, essay.version_id, "\n\n".join(long_text(ESSAY_WORDS))),
            f"SELECT 1 FROM results WHERE lesson_id = {essay.id} AND NOT waiting",
        ),
        f"a new {BOOK_WORDS:,}-word book": (
            lambda: add_summaries(library, [Document("Book", tuple(map(Block, long_text(BOOK_WORDS))))]),
            "SELECT 1 FROM preparations JOIN current_lessons USING (text_id) WHERE title = 'Book'",
        ),
    }
    for name, (start, is_done) in slow_work.items():
        await room.revise()
        start()
        await asyncio.sleep(0.5)
        if store.row(is_done):
            raise RuntimeError(f"{name} was over too soon to measure anything.")
        show(f"{CLASS} at once beside {name}, slowest", max(await room.hand_in()), "s", most=TARGET_SECONDS)
        show("The whole box then, PSS", room.megabytes(), "MB", most=2500)
        await until(partial(store.row, is_done))


async def measure(home: Path) -> None:
    began, slowest = time.monotonic(), {}
    with closing(Store(home)) as store:
        library = enrol_class(store, CROWDS[-1]).library
        with served(home, "--no-ssh", "--seats", str(CROWDS[-1])) as lab:
            async with AsyncExitStack() as stack:
                room = Room(lab, stack)
                await until(lambda: store.row("SELECT 1 FROM preparations"))
                show(f"{CLASS} seats open at once, the last", await room.fill(CLASS), "s")
                await room.hand_in(1)
                for crowd in CROWDS:
                    await room.fill(crowd)
                    await room.revise(crowd)
                    waits = await room.hand_in(crowd)
                    slowest[crowd] = max(waits)
                    show(
                        f"{crowd} hand in at once, slowest",
                        max(waits),
                        "s",
                        most=TARGET_SECONDS if crowd == CLASS else None,
                    )
                    if crowd == CLASS:
                        show(f"{CLASS} hand in at once, median", median(waits), "s")
                        show(f"The whole box with {CLASS} seats, PSS", room.megabytes(), "MB", most=2500)
                        await measure_beside_slow_work(room, store, library)
                    if crowd >= CLASS and (max(waits) > PLEASANT_SECONDS or time.monotonic() - began > BUDGET_SECONDS):
                        break
                show(f"The whole box with {len(room.seats)} seats, PSS", room.megabytes(), "MB")
    pleasant = list(itertools.takewhile(lambda crowd: slowest[crowd] <= PLEASANT_SECONDS, slowest))
    bound = "at least" if len(pleasant) == len(slowest) else "up to"
    show(f"Pleasant (all have feedback within {PLEASANT_SECONDS} s): {bound}", max(pleasant, default=0), "seats")


def main(data: Path) -> None:
    """Takes `data` like every benchmark, and needs none."""
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder)))
