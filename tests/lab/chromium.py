"""Chromium, driven over its DevTools pipe, which reaches into any network namespace."""

import asyncio
import base64
import itertools
import json
import os
import signal
import subprocess
from contextlib import asynccontextmanager

from scripts.proofs.driving import PATIENCE, Visitor

_QUIET = ("no-first-run", "disable-background-networking", "disable-component-update", "disable-sync", "disable-quic")


class Tab:
    def __init__(self, process):
        self._process, self._ids, self._answers, self._session = process, itertools.count(1), {}, {}
        self._frames = asyncio.Queue()
        self.fetched, self.errors = [], []
        self.reading = asyncio.create_task(self._read())

    async def call(self, method, **params):
        self._answers[number := next(self._ids)] = answer = asyncio.get_running_loop().create_future()
        message = {"id": number, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        return (await asyncio.wait_for(answer, PATIENCE))["result"]

    async def attach(self):
        target = await self.call("Target.createTarget", url="about:blank")
        self._session = await self.call("Target.attachToTarget", **target, flatten=True)
        for domain in ("Network", "Runtime", "Log"):
            await self.call(f"{domain}.enable")

    async def evaluate(self, script):
        return (await self.call("Runtime.evaluate", expression=script, awaitPromise=True))["result"].get("value")

    def visitor(self):
        """The screen is a canvas, so it is read from the socket. Keys go through the page."""

        async def screen():
            while True:
                yield await self._frames.get()

        return Visitor(self._type, screen())

    async def _type(self, keys):
        for key in keys:
            if key == "\r":
                fields = {"key": "Enter", "windowsVirtualKeyCode": 13}
            elif key < " ":
                fields = {"key": chr(ord(key) + 96), "windowsVirtualKeyCode": ord(key) + 64, "modifiers": 2}
            else:
                fields = {"key": key, "text": key}
            for kind in ("keyDown", "keyUp"):
                await self.call("Input.dispatchKeyEvent", type=kind, **fields)

    async def _read(self):
        while True:
            message = json.loads((await self._process.stdout.readuntil(b"\0"))[:-1])
            method, params = message.get("method"), message.get("params")
            if "id" in message:
                self._answers.pop(message["id"]).set_result(message)
            elif method in ("Network.requestWillBeSent", "Network.webSocketCreated"):
                self.fetched.append(params.get("request", params)["url"])
            elif method == "Network.webSocketFrameReceived" and params["response"]["opcode"] == 2:
                self._frames.put_nowait(base64.b64decode(params["response"]["payloadData"]))
            elif method == "Runtime.exceptionThrown" or (
                method == "Log.entryAdded" and params["entry"]["level"] == "error"
            ):
                self.errors.append(params)


@asynccontextmanager
async def chromium(folder, authority, within=()):
    """A new profile, which trusts the box's certificate as the manual says."""
    database = folder / ".pki" / "nssdb"
    database.mkdir(parents=True)
    certutil = ["certutil", "-d", f"sql:{database}"]
    subprocess.run([*certutil, "-N", "--empty-password"], check=True)
    subprocess.run([*certutil, "-A", "-n", "Precis", "-t", "C,,", "-a"], input=authority.encode(), check=True)
    flags = [*_QUIET, "headless", "disable-gpu", "remote-debugging-pipe", f"user-data-dir={folder / 'profile'}"]
    flags += ["window-size=1366,768", *["no-sandbox"] * (os.geteuid() == 0)]
    process = await asyncio.create_subprocess_exec(
        *within,
        *("sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1', "-", *(f"--{flag}" for flag in flags)),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={"PATH": os.environ["PATH"], "HOME": str(folder)},
        limit=1 << 24,
        start_new_session=True,
    )
    tab = Tab(process)
    try:
        await tab.attach()
        yield tab
    finally:
        tab.reading.cancel()
        os.killpg(process.pid, signal.SIGKILL)
        await process.wait()
