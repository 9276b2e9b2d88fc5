"""A real Chromium at a real `precis serve`: by mouse, by touch, and over a network that stops."""

import asyncio
import re
import zipfile
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from urllib.parse import urlsplit

import pytest

from appliance.classroom.sign_in import SignIn
from appliance.kinds.essay.drafts import Brief, add_essay
from appliance.store.home import LOG, read_note
from scripts.proofs.driving import PASSWORD, PIN, SIGN_IN, served, summary, until
from tests.lab.chromium import chromium

CHROMEBOOK, TABLET = (1366, 650), (800, 1200)
IS_COVERED = "document.elementFromPoint(innerWidth / 2, 9).id === 'lost'"


@pytest.fixture
def lab(store):
    with served(store.home, "--no-ssh") as lab:
        yield lab
    assert read_note(store.home / LOG) == ""


@asynccontextmanager
async def tab_at(lab, folder, size=CHROMEBOOK, site=None):
    async with chromium(folder, lab.authority) as tab:
        await tab.resize(*size, touch=size is TABLET)
        await tab.open(site or lab.site)
        await tab.sees(SIGN_IN)
        yield tab


class Cable:
    """Carries a browser's bytes to the server. Once it is cut they vanish, and neither end is told."""

    def __init__(self, site):
        self._port, self._pipes, self.is_cut = urlsplit(site).port, [], False

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._join, "127.0.0.1", 0)
        self.site = f"https://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for pipe in self._pipes:
            pipe.cancel()
        await asyncio.wait(self._pipes)

    async def _join(self, reader, writer):
        if self.is_cut:
            writer.close()
            return
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        self._pipes += map(asyncio.create_task, (self._carry(reader, far_writer), self._carry(far_reader, writer)))

    async def _carry(self, reader, writer):
        try:
            with suppress(OSError):
                while (data := await reader.read(1 << 16)) and not self.is_cut:
                    writer.write(data)
            if self.is_cut:
                await asyncio.Future()
        finally:
            writer.close()


async def downloaded(folder, pattern):
    await until(lambda: list(folder.glob(f"downloads/{pattern}")))
    return next(folder.glob(f"downloads/{pattern}"))


def files_left(store):
    return [path for path in store.home.glob("transfers/**/*") if path.is_file()]


async def test_a_student_with_a_mouse_loses_nothing_when_the_network_stops(lab, store, tmp_path):
    async with AsyncExitStack() as stack:
        cable = await stack.enter_async_context(Cable(lab.site))
        tab = await stack.enter_async_context(tab_at(lab, tmp_path, site=cable.site))
        assert await tab.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
        await tab.sign_in("s0", PIN)
        await tab.click("Volcanoes", then="0 words")
        await tab.type("Hot Rock melts\b", then="2 words")

        cable.is_cut = True
        await tab.type("flo")
        await tab.until(IS_COVERED)
        await tab.type("ws")
        cable.is_cut = False
        await tab.sees("Hot Rock flows")
        await tab.until(f"!({IS_COVERED})")
        await tab.type(" Fast", then="Hot Rock flows Fast")

        await tab.click("Hand in", then="This try did not count")
        await tab.click("Ask teacher", then="Your message")
        await tab.evaluate("history.back()")  # a Chromebook's Back key
        await tab.sees("Your summary")
        await tab.click("Back", then="Your lessons")
        await tab.click("Sign out", then=SIGN_IN)
        await tab.until("terminal.textarea.value === ''")
        assert "Rock" not in await tab.screen() + await tab.evaluate("document.body.outerHTML")
    assert store.value("SELECT text FROM attempts") == "Hot Rock flows Fast"


async def test_words_that_never_arrived_are_offered_to_their_writer_alone(lab, store, tmp_path):
    async with AsyncExitStack() as stack:
        cable = await stack.enter_async_context(Cable(lab.site))
        tab = await stack.enter_async_context(tab_at(lab, tmp_path, site=cable.site))
        await tab.sign_in("s0", PIN)
        await tab.click("Volcanoes", then="0 words")
        await tab.type("Hot rock", then="2 words")
        await until(lambda: store.value("SELECT text FROM drafts") == "Hot rock")

        cable.is_cut = True
        await tab.type(" flows")
        await tab.until(IS_COVERED)
        await tab.evaluate("import('/page/seat.js').then(({ connection }) => (connection.token = 'given away'))")
        cable.is_cut = False
        await tab.until("document.getElementById('restarted').open")
        await tab.evaluate("document.getElementById('restarted').close()")
        await tab.sees(SIGN_IN)

        await tab.sign_in("s1", PIN)
        await tab.click("Volcanoes", then="0 words")
        assert "flows" not in await tab.evaluate("document.body.outerHTML")
        await tab.click("Back", then="Your lessons")
        await tab.click("Sign out", then=SIGN_IN)

        await tab.sign_in("s0", PIN)
        await tab.click("Volcanoes", then="2 words")
        await tab.until("document.getElementById('words').textContent.endsWith(' flows')")
        await tab.click("#retype", then=" flows")
        assert tab.errors == []


async def test_a_student_with_a_tablet_scrolls_enlarges_and_brings_an_essay(lab, store, tmp_path):
    teacher = SignIn(store).sign_in("Teacher", PASSWORD)
    essay = add_essay(teacher.library, "Street trees", Brief("Should we plant trees?"))
    teacher.library.assign([essay], [teacher.classes.require("Lab")])
    (tmp_path / "mine.txt").write_text("Trees give shade.")
    async with tab_at(lab, tmp_path, TABLET) as tab:
        await tab.sign_in("s1", PIN)
        await tab.until("terminal.textarea.inputMode === 'none'")  # no keyboard over the list
        columns = await tab.evaluate("terminal.cols")
        await tab.click("Display", then="Colours")
        await tab.click("Dark")
        await tab.until("getComputedStyle(document.body).backgroundColor !== 'rgb(255, 255, 255)'")
        await tab.click("Bigger")
        await tab.until(f"terminal.cols < {columns}")
        await tab.until("terminal.buffer.active.getLine(terminal.rows - 2).translateToString().includes('Close')")
        await tab.click("OK", then="Your lessons")
        await tab.click("Volcanoes", then="How Volcanoes Work")
        await tab.swipe_up("magma")
        await tab.until("!terminal.buffer.active.getLine(2).translateToString().includes('How Volcanoes')")
        await tab.type(summary(0), then="words, up to")
        await tab.click("Hand in", then="You passed")
        await tab.click("Next lesson", then="Your essay")
        await tab.click("Open a file")
        await tab.choose_file(tmp_path / "mine.txt")
        await tab.sees("Trees give shade.")
        await tab.click("Save a copy")
        await tab.click("#save")
        assert (await downloaded(tmp_path, "*.txt")).read_text() == "Trees give shade."
        await tab.click("#close", then="Your essay")
        await until(lambda: not files_left(store))
        assert tab.errors == []


async def test_a_teacher_with_a_mouse_uploads_a_list_and_takes_slips_reports_and_a_backup(lab, store, tmp_path):
    (tmp_path / "7B.csv").write_text("name,class\nZoë Park,7B\nBen Two,7B\n", encoding="utf-8")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG")
    async with tab_at(lab, tmp_path) as tab:
        await tab.sign_in("Teacher", PASSWORD)
        await tab.click("4 Students", then="Username")
        await tab.click("Import a list")
        await tab.click("This computer")
        await tab.choose_file(tmp_path / "photo.png")
        await tab.until("document.getElementById('progress').textContent.includes('.csv')")
        await tab.choose_file(tmp_path / "7B.csv")
        await tab.sees("Preview of 7B.csv", "Zoë Park")
        await tab.click("Import", then="Name to type")
        pin = re.search(r"\d{6}", await tab.screen())[0]

        await tab.evaluate("window.isOld = true")
        await tab.call("Page.reload")
        await tab.until("!window.isOld")
        await tab.sees(pin)
        await tab.click("Print or save")
        await tab.click("This computer")
        await tab.click("#print")
        await tab.until(f"document.querySelector('iframe').contentDocument.body.textContent.includes('{pin}')")
        await tab.click("#save")
        assert pin in (await downloaded(tmp_path, "*.html")).read_text(encoding="utf-8")
        await tab.click("#close", then="Name to type")
        await tab.click("Close", then="Username")

        await tab.click("6 Files")
        await tab.click("Save everything")
        await tab.click("This computer")
        await tab.click("#save")
        with zipfile.ZipFile(await downloaded(tmp_path, "*.zip")) as archive:
            assert {name.rpartition(".")[2] for name in archive.namelist()} >= {"html", "xlsx", "precis"}
        await tab.click("#close", then="Export results")
        await until(lambda: not files_left(store))
        assert await tab.evaluate("!document.querySelector('iframe')")
