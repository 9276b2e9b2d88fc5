"""One test for each use of Textual's private parts, which any release of it may change."""

import asyncio
import gc
import weakref

import pytest
from textual._styles_cache import StylesCache
from textual.color import Color
from textual.drivers import linux_driver
from textual.events import Paste
from textual.widgets import Static

from tui.textual_private import (
    DiscreetApp,
    SettlingScreen,
    UndoSafeTextArea,
    forget_closed_screens,
    style_parser,
    tolerate_stray_bytes,
)


class Bare(DiscreetApp):
    def __init__(self):
        super().__init__()
        self.area, self.has_saved = UndoSafeTextArea("Short draft"), False

    def compose(self):
        yield self.area

    def before_crash(self):
        self.has_saved = True


async def test_a_crash_saves_and_shows_no_variables(capsys):
    def fail(pin="246810"):
        raise ValueError(pin)

    app = Bare()
    with pytest.raises(ValueError, match="246810"):  # noqa: PT012
        async with app.run_test() as pilot:
            app.call_later(fail)
            await pilot.pause()
    assert (app.has_saved, type(app.fault)) == (True, ValueError)
    assert "246810" not in "".join(capsys.readouterr())


async def test_text_reaches_the_terminal_but_the_clipboard_does_not(monkeypatch):
    async with Bare().run_test() as pilot:
        app, written = pilot.app, []
        monkeypatch.setattr(app._driver, "write", written.append)
        app.copy_to_clipboard("My words")
        app.write_to_terminal("Saved")
        assert (app.clipboard, written) == ("My words", ["Saved"])


async def test_a_notice_is_known_while_it_shows():
    async with Bare().run_test() as pilot:
        pilot.app.notify("Saved")
        await pilot.pause()
        assert (pilot.app.is_showing("Saved"), pilot.app.is_showing("Lost")) == (True, False)


async def test_undoing_a_long_paste_brings_the_draft_back():
    async with Bare().run_test() as pilot:
        pilot.app.post_message(Paste("line\n" * 60))
        await pilot.pause()
        assert pilot.app.area.document.line_count > 60
        await pilot.press("ctrl+z")
        assert (pilot.app.area.text, pilot.app.fault) == ("Short draft", None)


async def test_styles_are_parsed_with_the_themes_colours():
    async with Bare().run_test() as pilot:
        wanted = Color.parse(pilot.app.theme_variables["error"])
        assert style_parser(pilot.app.area)("$error").foreground == wanted


def test_what_a_closed_widget_drew_is_forgotten(monkeypatch):
    monkeypatch.setattr(StylesCache, "get_inner_outer", StylesCache.get_inner_outer)
    forget_closed_screens()
    cache = StylesCache()
    cache.get_inner_outer(Color(0, 0, 0), Color(9, 9, 9))
    kept = weakref.ref(cache)
    del cache
    gc.collect()
    assert kept() is None


def test_a_stray_byte_is_decoded(monkeypatch):
    monkeypatch.setattr(linux_driver, "getincrementaldecoder", linux_driver.getincrementaldecoder)
    tolerate_stray_bytes()
    assert linux_driver.getincrementaldecoder("utf-8")().decode(b"Caf\xe9 ") == "Caf\ufffd "


async def test_a_layout_is_drawn_only_once_it_has_been_worked_out(monkeypatch):
    async with Bare().run_test() as pilot:
        app, screen, drawn = pilot.app, SettlingScreen(), asyncio.Queue()
        await app.push_screen(screen)
        await screen.mount(label := Static("One"))
        await pilot.pause()
        monkeypatch.setattr(app, "_display", lambda _, update: update and drawn.put_nowait(label.size.height))
        label.update("One\nTwo")
        screen._layout_required = True
        screen._on_timer_update()
        assert drawn.empty()
        while await asyncio.wait_for(drawn.get(), 60) != 2:
            pass
