"""A real `precis serve`, a class to sit at it, and its seats driven from outside by their keys."""

import asyncio
import os
import re
import ssl
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import aiohttp
import psutil

from appliance.classroom.people.credentials import hash_secret
from appliance.classroom.sign_in import SignIn
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.kinds.sample import SAMPLES
from appliance.kinds.summary.settings import add_summaries
from appliance.readers.documents.reading import read_document
from appliance.readers.tables.reading import read_table
from appliance.store.database import Store
from appliance.text.document import Document

PRECIS = [sys.executable, "-c", "from appliance.cli.main import precis; precis()"]
PASSWORD, PIN = "proof password", "246810"
PATIENCE = 120
SIGN_IN, CONFIRMED, FEEDBACK = (
    "PIN or password",
    "Handed in and saved|Feedback on try",
    "You passed|Keep going|did not count|You can go on",
)
HAND_IN = "\x04"
_COLOURS = re.compile(rb"\x1b\[[\d;]*m")
SUMMARIES = [
    row.cells["text"]
    for row in read_table(SAMPLES / "volcanoes-summaries.csv", ["id", "text"])
    if row.cells["id"] in ("strong", "fair", "thin")
]


def summary(number: int) -> str:
    """No two are the same."""
    return f"{SUMMARIES[number % len(SUMMARIES)]} Lava flow {number} cools."


def enrol_class(store: Store, students: int, lesson: Document | None = None) -> TeacherDesk:
    """Students s0, s1 and so on, who share a PIN and may paste, with one lesson."""
    lesson = lesson or Document("Volcanoes", read_document(SAMPLES / "volcanoes.md").blocks)
    desk, _ = SignIn(store).set_up("Teacher", PASSWORD)
    with store.transaction():
        for number in range(students):
            student = desk.roster.add(f"Student {number}", ["Lab"], f"s{number}")
            # Guesses are limited by hash, so with one hash between them only ten could sign in at once.
            store.run("UPDATE students SET secret_hash = ?, may_paste = 1 WHERE id = ?", hash_secret(PIN), student)
        desk.library.assign(add_summaries(desk.library, [lesson]), [desk.classes.require("Lab")])
    return desk


async def until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(condition)
        await asyncio.sleep(0.05)


class SeatClosedError(Exception):
    pass


class Visitor:
    def __init__(self, write: Callable[[str], Awaitable[object]], screen: AsyncIterator[bytes]) -> None:
        self.output, self._write, self._changed = b"", write, asyncio.Event()
        self.told: dict[str, object] = {}  # the server's latest message of each kind, in a browser
        self.closed = asyncio.create_task(self._read(screen))

    async def send(self, keys: str, then: str) -> float:
        """Seconds until the seat draws text that matches `then`. With no keys, what it drew earlier counts."""
        start, began = len(self.output) if keys else 0, time.perf_counter()
        if keys:
            await self._write(keys)
        while not re.search(then.encode(), _COLOURS.sub(b"", self.output[start:])):
            if self.closed.done():
                raise SeatClosedError(self.text[-1500:])
            self._changed.clear()
            try:
                await asyncio.wait_for(self._changed.wait(), began + PATIENCE - time.perf_counter())
            except asyncio.TimeoutError:
                raise TimeoutError(f"No {then} in: {self.text[-1500:]}") from None
        return time.perf_counter() - began

    @property
    def text(self) -> str:
        return re.sub(r"(\x1b\[[\d;?]*\w|\s)+", " ", _COLOURS.sub(b"", self.output).decode(errors="replace"))

    async def open_lesson(self, student: int, title: str = "Volcanoes") -> None:
        await self.send("", SIGN_IN)
        await self.send(f"s{student}", f"s{student}")
        await self.send("\r", SIGN_IN)  # its label is drawn again as it takes the focus
        await self.send(f"{PIN}\r", "Sign out")
        await self.send("", title)
        await self.send("\r", r"\d words")

    async def paste(self, text: str) -> None:
        await self.send(f"\x1b[200~{text}\x1b[201~", r"\d\d words")

    async def _read(self, screen: AsyncIterator[bytes]) -> None:
        with suppress(OSError):
            async for data in screen:
                self.output += data
                self._changed.set()
        self._changed.set()


@asynccontextmanager
async def in_browser(site: str, authority: str) -> AsyncIterator[Visitor]:
    """Speaks to the socket as the page does, trusting only the box's own certificate."""
    tls = ssl.create_default_context(cadata=authority)
    async with aiohttp.ClientSession() as client, client.ws_connect(f"{site}/ws", origin=site, ssl=tls) as socket:

        async def screen() -> AsyncIterator[bytes]:
            async for message in socket:
                if isinstance(message.data, bytes):
                    yield message.data
                else:
                    visitor.told.update([message.json()])

        visitor = Visitor(lambda keys: socket.send_json(["stdin", keys]), screen())
        yield visitor


def ssh_command(place: str, port: int, *options: str) -> list[str]:
    """With none of this machine's own keys or settings."""
    rules = (
        "StrictHostKeyChecking=no",
        "UserKnownHostsFile=/dev/null",
        "BatchMode=yes",
        "IdentityAgent=none",
        "IdentityFile=none",
    )
    return ["ssh", "-F", "/dev/null", *(f"-o{rule}" for rule in rules), "-p", str(port), *options, place]


@asynccontextmanager
async def over_ssh(command: Sequence[str]) -> AsyncIterator[Visitor]:
    pipe, env = subprocess.PIPE, os.environ | {"TERM": "xterm-256color"}
    client = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, env=env)

    async def write(keys: str) -> None:
        client.stdin.write(keys.encode())

    async def screen() -> AsyncIterator[bytes]:
        while data := await client.stdout.read(1 << 16):
            yield data

    try:
        yield Visitor(write, screen())
    finally:
        with suppress(ProcessLookupError):
            client.kill()
        await client.wait()


@dataclass(frozen=True)
class Served:
    home: Path
    process: subprocess.Popen[bytes]
    directions: str

    @property
    def site(self) -> str:
        return re.findall(r"In a browser: (\S+)", self.directions)[0]

    @property
    def authority(self) -> str:
        return re.findall(r"(?s)-----BEGIN CERTIFICATE.*", (self.home / "lab" / "authority.pem").read_text())[0]

    def family(self, naming: str = "") -> list[psutil.Process]:
        """The live processes that the server started, whose commands match."""
        found = []
        for process in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.Error):
                if re.search(naming, " ".join(process.cmdline())) and process.status() != psutil.STATUS_ZOMBIE:
                    found.append(process)
        return found

    def seats(self) -> list[psutil.Process]:
        return self.family(r"^\S+ -m tui.lab.seat")

    def workers(self) -> list[psutil.Process]:
        return self.family("--with-seats")


@contextmanager
def served(home: Path, *options: str, within: Sequence[str | Path] = ()) -> Iterator[Served]:
    """On any free ports, and on loopback unless the options say otherwise."""
    command = [*within, *PRECIS, "serve", "--port", "0", "--ssh-port", "0", *options]
    env = os.environ | {"PRECIS_HOME": str(home)}
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE) as process:
        directions = ""
        while "At most" not in directions:
            if not (line := process.stderr.readline()):
                raise RuntimeError(directions)
            directions += line.decode()
        lab = Served(home, process, directions)
        try:
            yield lab
        finally:
            family = lab.family() if process.poll() is None else []
            process.terminate()
            process.wait()
            for left in family:  # the worker, which would take a last backup
                with suppress(psutil.Error):
                    left.kill()


def audit(store: Store, confirmed: Sequence[str]) -> list[str]:
    """What is wrong, once the queue is empty."""
    rows = store.rows(
        """SELECT text, (SELECT count(*) FROM analyses WHERE attempt_id = results.id) AS scorings, model_outcome
           FROM results"""
    )
    kept = [row["text"] for row in rows]
    faults = [
        f"confirmed, and kept {kept.count(text)} times: {text[-30:]}" for text in confirmed if kept.count(text) != 1
    ]
    faults += [f"scored {row['scorings']} times: {row['text'][-30:]}" for row in rows if row["scorings"] != 1]
    faults += [f"could not be scored: {row['text'][-30:]}" for row in rows if row["model_outcome"] == "failed"]
    if store.value("PRAGMA integrity_check") != "ok" or store.row("PRAGMA foreign_key_check"):
        faults.append("the store is damaged")
    return faults
