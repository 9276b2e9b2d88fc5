"""Drives a real seat by its keys, and reads what is on its screen."""

import asyncio
import os
import re
import time
from contextlib import asynccontextmanager
from pathlib import Path

from textual import events

from appliance.store.database import Store
from tests.classroom.school import PASSWORD
from tui.app import Seat

SNAPSHOTS = Path(__file__).with_name("snapshots")
PATIENCE = 60


class Visitor:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def screen(self):
        return "\n".join(strip.text.rstrip() for strip in self.strips)

    async def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert self.app.fault is None, self.app.fault
            assert time.monotonic() < deadline, self.screen
            self.app.call_later(getattr(self.app, "look_for_changes", list))  # the rescue screen has none
            await asyncio.sleep(0.02)

    async def sees(self, *texts):
        await self.until(lambda: all(text in self.screen for text in texts))

    async def press(self, *keys, then=None):
        await self.pilot.press(*keys)
        if then:
            await self.sees(then)

    async def type(self, text, *keys, then=None):
        """Faster than a press for each letter, which waits for the screen every time."""
        for letter in text:
            self.app.post_message(events.Key("space" if letter == " " else letter, letter))
        await self.until(lambda: not self.app.message_queue_size and not self.app.focused.message_queue_size)
        await self.pilot.pause()
        await self.press(*keys, then=then)

    async def fill(self, *values, then=None):
        for value in values:
            await self.type(value, "enter")
        await self.press(then=then)

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.pilot.pause()

    async def click(self, text, times=1):
        await self.sees(text)
        y, line = next((y, line) for y, line in enumerate(self.screen.split("\n")) if text in line)
        await self.pilot.click(offset=(line.index(text) + 1, y), times=times)

    async def push(self, label, then=None):
        """Click the button with this label, in a dialog or in the bar."""

        def places():
            pattern = rf"(?<=[\[>] ){re.escape(label)}(?= [\]<])|(?<=▐){re.escape(label)}( \S+)?▌"
            found = ((re.search(pattern, line), y) for y, line in enumerate(self.screen.split("\n")))
            return [(match.start(), y) for match, y in found if match]

        await self.until(places)
        await self.pilot.click(offset=places()[0])
        await self.press(then=then)

    async def sign_in(self, name="Teacher", secret=PASSWORD):
        await self.sees("PIN or password")
        await self.fill(name, secret, then="Sign out")

    async def matches(self, name):
        """Compare with the stored screen. UPDATE_SNAPSHOTS=1 stores it instead."""
        path = SNAPSHOTS / f"{name}.txt"

        def steady():
            return re.sub(r"\d\d \w{3} \d{4} \d\d:\d\d", "01 Jan 2000 00:00", self.screen) + "\n"

        if os.environ.get("UPDATE_SNAPSHOTS"):
            await self.pilot.pause(0.5)
            path.write_text(steady(), encoding="utf-8")
        await self.until(lambda: steady() == path.read_text(encoding="utf-8"))


@asynccontextmanager
async def seat(size=(80, 24)):
    async with Seat(Store()).run_test(size=size, notifications=True) as pilot:
        yield Visitor(pilot)
        assert pilot.app.fault is None


@asynccontextmanager
async def teacher_at(tab="1", size=(80, 24)):
    async with seat(size) as teacher:
        await teacher.sign_in()
        await teacher.press(tab, then=f"[{tab} ")
        yield teacher


@asynccontextmanager
async def writing(school, name, size=(80, 24)):
    async with seat(size) as student:
        await student.sign_in(name, school.pins[name])
        await student.press("enter", then="Your summary")
        yield student
