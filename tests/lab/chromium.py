"""Chromium, driven over its DevTools pipe, which reaches into any network namespace."""

import asyncio
import base64
import itertools
import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import asynccontextmanager

import pytest

from scripts.proofs.driving import PATIENCE

_QUIET = ("no-first-run", "disable-background-networking", "disable-component-update", "disable-sync", "disable-quic")
_CTRL = 2
_ROWS = """Array.from({length: terminal.rows}, (_, y) =>
    terminal.buffer.active.getLine(y).translateToString(false, 0, terminal.cols))"""
_MIDDLE_OF_TEXT = """{
    const rows = %s, text = %s, area = document.querySelector(".xterm-screen").getBoundingClientRect();
    const row = rows.findLastIndex((row) => row.includes(text)), column = rows[row].indexOf(text) + text.length / 2;
    return {x: area.x + column * area.width / terminal.cols, y: area.y + (row + 0.5) * area.height / terminal.rows};
}"""
_MIDDLE_OF_ELEMENT = """{
    const area = document.querySelector(%s).getBoundingClientRect();
    return area.width && {x: area.x + area.width / 2, y: area.y + area.height / 2};
}"""


def require(*programs):
    if missing := [name for name in programs if not shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")]:
        pytest.skip(f"needs {', '.join(missing)}")


class Tab:
    def __init__(self, process):
        self._process, self._ids, self._answers, self._session = process, itertools.count(1), {}, {}
        self._has_touch = False
        self.fetched, self.errors = [], []
        self.reading = asyncio.create_task(self._read())

    async def call(self, method, **params):
        self._answers[number := next(self._ids)] = answer = asyncio.get_running_loop().create_future()
        message = {"id": number, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        return (await asyncio.wait_for(answer, PATIENCE)).get("result", {})

    async def attach(self):
        target = await self.call("Target.createTarget", url="about:blank")
        self._session = await self.call("Target.attachToTarget", **target, flatten=True)
        for domain in ("Network", "Runtime", "Log"):
            await self.call(f"{domain}.enable")

    async def evaluate(self, script):
        """None if it fails, as it does while a page loads. It can use the page's `terminal`."""
        script = f"window.xterm && import('/page/terminal.js').then(({{terminal}}) => {script}).catch(() => null)"
        answer = await self.call("Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True)
        return answer.get("result", {}).get("value")

    async def open(self, site):
        assert "errorText" not in await self.call("Page.navigate", url=site)

    async def until(self, script):
        deadline = time.monotonic() + PATIENCE
        while not (value := await self.evaluate(script)):
            assert time.monotonic() < deadline, (script, await self.screen(), self.errors)
            await asyncio.sleep(0.1)
        return value

    async def screen(self):
        return await self.evaluate(f"{_ROWS}.join('\\n')")

    async def sees(self, *texts):
        await self.until(f"{json.dumps(texts)}.every((text) => {_ROWS}.some((row) => row.includes(text)))")

    async def place_of(self, text):
        """Of the terminal's lowest text that matches, as buttons are below; or of the element with that #id."""
        if text.startswith("#"):
            return await self.until(_MIDDLE_OF_ELEMENT % json.dumps(text))
        await self.sees(text)
        return await self.evaluate(_MIDDLE_OF_TEXT % (_ROWS, json.dumps(text)))

    async def click(self, text, then=None):
        """With the mouse, or with a finger if the tab has a touch screen."""
        place = await self.place_of(text)
        if self._has_touch:
            await self.evaluate("addEventListener('click', () => window.isTapped = true, window.isTapped = false)")
            await self.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[place])
            await self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
            await self.until("window.isTapped")
        else:
            for kind in ("mousePressed", "mouseReleased"):
                await self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)
        if then:
            await self.sees(then)

    async def swipe_up(self, text):
        place = await self.place_of(text)
        await self.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[place])
        for y in range(int(place["y"]), 30, -40):
            await self.call("Input.dispatchTouchEvent", type="touchMove", touchPoints=[place | {"y": y}])
        await asyncio.sleep(0.3)  # or it is a fling, which the next tap would only stop
        await self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    async def resize(self, width, height, touch=False):
        self._has_touch = touch
        await self.call("Emulation.setTouchEmulationEnabled", enabled=touch)
        await self.call(
            "Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=touch
        )

    async def type(self, keys, then=None):
        """A control character stands for its key. A touch screen's keyboard sends text, and no keys."""
        if self._has_touch:
            await self.call("Input.insertText", text=keys)
        for key in "" if self._has_touch else keys:
            if key == "\r":
                fields = {"key": "Enter", "windowsVirtualKeyCode": 13}
            elif key == "\b":
                fields = {"key": "Backspace", "windowsVirtualKeyCode": 8, "modifiers": _CTRL}
            elif key < " ":
                fields = {"key": chr(ord(key) + 96), "windowsVirtualKeyCode": ord(key) + 64, "modifiers": _CTRL}
            else:
                fields = {"key": key, "text": key}
            for kind in ("keyDown", "keyUp"):
                await self.call("Input.dispatchKeyEvent", type=kind, **fields)
        if then:
            await self.sees(then)

    async def sign_in(self, name, secret):
        await self.click("Name".ljust(44))  # its middle is in the field
        await self.type(name, then=name)
        await self.click("PIN or password".ljust(44))
        await self.type(secret, then="•" * len(secret))
        await self.click("Sign in", then="Sign out")

    async def choose_file(self, path):
        await self.place_of("#choose")
        field = await self.call("Runtime.evaluate", expression="document.getElementById('file')")
        await self.call("DOM.setFileInputFiles", files=[str(path)], objectId=field["result"]["objectId"])

    async def screenshot(self, path):
        path.write_bytes(base64.b64decode((await self.call("Page.captureScreenshot"))["data"]))

    async def _read(self):
        while True:
            message = json.loads((await self._process.stdout.readuntil(b"\0"))[:-1])
            method, params = message.get("method"), message.get("params")
            if "id" in message:
                self._answers.pop(message["id"]).set_result(message)
            elif method in ("Network.requestWillBeSent", "Network.webSocketCreated"):
                self.fetched.append(params.get("request", params)["url"])
            elif method == "Runtime.exceptionThrown" or (
                method == "Log.entryAdded" and params["entry"]["level"] == "error"
            ):
                self.errors.append(params)


@asynccontextmanager
async def chromium(folder, authority, within=()):
    """A new profile, which trusts the box's certificate as the manual says."""
    require("chromium", "certutil")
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
        await tab.call("Page.setDownloadBehavior", behavior="allow", downloadPath=str(folder / "downloads"))
        yield tab
    finally:
        tab.reading.cancel()
        os.killpg(process.pid, signal.SIGKILL)
        await process.wait()
