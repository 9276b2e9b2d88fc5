"""The lab's targets: a real `precis serve` on loopback, with real seats that all hand in at the same moment.

Each seat hands in a different real student's summary, on a box that has scored nothing before. Its last sentence is
typed just before, too late for the worker to read ahead. The script that drives the seats shares the box's cores,
so the figures err on the slow side.
"""

import asyncio
import math
import os
import random
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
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
from appliance.text.sentences import find_sentences
from appliance.text.words import count_words
from exporter.data.corpus import read_corpus
from scripts.benchmarks.measuring import show
from scripts.proofs.driving import FEEDBACK, HAND_IN, SIGN_IN, Served, Visitor, enrol_class, in_browser, served, until

CLASS, TWO_CLASSES = 30, 60
TARGET_SECONDS, TARGET_MEGABYTES = 3, 2000
SOURCE, SUMMARY_WORDS = "The Jungle", range(85, 116)
ESSAY_WORDS, BOOK_WORDS = 45_000, 30_000
_SELECT_ALL = "\x01"
_CALM_SECONDS, _IDLE_SHARE = 2, 0.1  # of a core: the worker takes a quarter while it reads ahead
_PARTS = {"seats": "tui.lab.seat", "worker": "--with-seats", "proofreader": "run_proofreader", "slow lane": "slow_lane"}


class Room:
    def __init__(self, lab: Served, store: Store, stack: AsyncExitStack) -> None:
        self._lab, self._store, self._stack = lab, store, stack
        self._seats: list[Visitor] = []
        self._tries = Counter[Visitor]()

    async def fill(self, count: int) -> None:
        began, new = time.perf_counter(), range(len(self._seats), count)
        for _ in new:
            self._seats.append(await self._stack.enter_async_context(in_browser(self._lab.site, self._lab.authority)))
        await asyncio.gather(*(self._seats[number].send("", SIGN_IN) for number in new))
        show(f"{len(new)} seats open at once, the last", time.perf_counter() - began, "s")
        await asyncio.gather(*(self._seats[number].open_lesson(number, SOURCE) for number in new))

    async def draft(self, texts: Sequence[str]) -> None:
        """All but the last sentence of each, and then a pause, as a class takes minutes to write."""
        drafts = [text[: find_sentences(text)[-1].start] or "Well." for text in texts]
        await self._paste(drafts)
        await until(lambda: {row[0] for row in self._store.rows("SELECT text FROM drafts")} >= set(drafts))
        before = -math.inf
        while (used := self._processor_seconds()["worker"]) - before > _IDLE_SHARE * _CALM_SECONDS:
            before = used
            await asyncio.sleep(_CALM_SECONDS)

    async def _paste(self, texts: Sequence[str]) -> None:
        await asyncio.gather(
            *(
                seat.send(f"{_SELECT_ALL}\x1b[200~{text}\x1b[201~", f"{count_words(text)} words")
                for seat, text in zip(self._seats, texts, strict=True)
            )
        )

    async def hand_in(self, what: str, texts: Sequence[str], target: float | None = TARGET_SECONDS) -> None:
        """As soon as the last seat shows its text."""

        async def wait(seat: Visitor) -> float:
            self._tries[seat] += 1  # which tells the new feedback from the old
            return await seat.send(HAND_IN, f"(?s)\\A(?=.*on try {self._tries[seat]}\\b).*({FEEDBACK})")

        await self._paste(texts)
        before = self._processor_seconds()
        waits = await asyncio.gather(*map(wait, self._seats))
        used = self._processor_seconds() - before
        show(f"{len(waits)} {what}: the slowest feedback", max(waits), "s", most=target)
        show("  the median", median(waits), "s")
        show("  processor time: " + ", ".join(f"{part} {each:.1f}" for part, each in used.items()), used.total(), "s")

    async def show_memory(self, target: float | None = TARGET_MEGABYTES) -> None:
        """Once the proofreader has read everything, and so holds all its dictionaries."""
        await until(lambda: not self._store.row("SELECT 1 FROM proofreadings WHERE notes IS NULL"))
        held = Counter[str]()
        for part, process in self._processes():
            with suppress(psutil.NoSuchProcess):
                held[part] += round(process.memory_full_info().pss / 1e6)
        show(f"  the whole box with {len(self._seats)} seats, PSS", held.total(), "MB", most=target)
        print("   ", ", ".join(f"{part} {megabytes}" for part, megabytes in held.items()), flush=True)

    def _processor_seconds(self) -> Counter[str]:
        used = Counter[str]()
        for part, process in self._processes():
            with suppress(psutil.NoSuchProcess):  # the slow lane may just have ended
                used[part] += sum(process.cpu_times()[:2])
        return used

    def _processes(self) -> Iterator[tuple[str, psutil.Process]]:
        yield "server", psutil.Process(self._lab.process.pid)
        for process in self._lab.family():
            with suppress(psutil.NoSuchProcess):
                command = " ".join(process.cmdline())
                yield next((part for part, sign in _PARTS.items() if sign in command), "other"), process


def long_text(words: int) -> list[str]:
    """The samples' sentences, dealt into new paragraphs."""
    texts = (read_document(SAMPLES / name).text for name in ("volcanoes.md", "bees.md", "essay.md"))
    sentences = [sentence for text in texts for sentence in " ".join(text.split()).split(". ")]
    chance, paragraphs = random.Random(0), []
    while words > 0:
        paragraphs.append(". ".join(chance.sample(sentences, 6)) + ".")
        words -= len(paragraphs[-1].split())
    return paragraphs


async def beside_slow_work(room: Room, store: Store, texts: Iterator[list[str]]) -> None:
    library = Library(store)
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
        start()
        await asyncio.sleep(0.5)
        if store.row(is_done):
            raise RuntimeError(f"{name} was over too soon to measure anything.")
        await room.hand_in(f"revisions beside {name}", next(texts))
        await room.show_memory()
        await until(partial(store.row, is_done))


async def measure(home: Path, source: Document, summaries: Sequence[str]) -> None:
    first, pasted, others = summaries[:CLASS], summaries[CLASS : 2 * CLASS], summaries[2 * CLASS :][:TWO_CLASSES]
    revisions = ([f"{start} {text}" for text in first] for start in ("In short,", "To begin,", "First of all,"))
    with closing(Store(home)) as store:
        enrol_class(store, TWO_CLASSES, source)
        with served(home, "--no-ssh", "--seats", str(TWO_CLASSES)) as lab:
            async with AsyncExitStack() as stack:
                room = Room(lab, store, stack)
                await room.fill(CLASS)
                await until(lambda: store.row("SELECT 1 FROM preparations"))
                await room.draft(first)
                await room.hand_in("first tries at once", first)
                show("  scored and checked", store.value("SELECT count(score) FROM results"), "tries")
                await room.show_memory()
                await room.hand_in("revisions of one sentence", next(revisions))
                await room.show_memory()
                await beside_slow_work(room, store, revisions)
                await room.hand_in("new summaries, pasted whole and so not read ahead", pasted)
                await room.fill(TWO_CLASSES)
                await room.hand_in("new summaries, pasted whole", others, target=None)
                await room.show_memory(target=None)


def main(data: Path) -> None:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    corpus = read_corpus(data)
    [(key, source)] = [(key, each) for key, each in corpus.sources.items() if SOURCE in each.name]
    texts = (" ".join(one.text.split()) for one in corpus.summaries if one.source == key and one.marks[0] > 0.3)
    summaries = [text for text in texts if len(text.split()) in SUMMARY_WORDS]
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder), Document(SOURCE, source.blocks), summaries))
