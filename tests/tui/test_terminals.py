"""Awkward text on every screen, the Linux console, and a seat as a real process on a real terminal."""

import signal
from pathlib import Path

import pytest
from textual import events

from appliance.classroom.sign_in import SignIn
from appliance.store.database import Store
from appliance.text.document import Block, Document
from scripts.benchmarks.terminal import Terminal
from tests.classroom.school import SUMMARIES, VOLCANOES
from tests.tui.seat import PATIENCE, seat

ODD = "[/][b]=x"
CONSOLE_FONT = set(bytes(range(256)).decode("cp437") + "←↑→↓")


async def tour(school, look):
    """Visit the screens that show users' text, all of which begins with ODD, and `look` at each."""
    name = f"{ODD}\x1b[2J"
    students = [school.enrol(name, ODD), school.enrol(f"{ODD} Two", ODD)]
    lesson = school.assign(Document(ODD, (Block(name, 1), Block(name), *VOLCANOES.blocks)), class_name=ODD)
    for student in students:
        attempt = school.hand_in(student, lesson, f"{name} Short.", f"{name} {SUMMARIES['fair']}")
        school.teacher.review.comment(attempt.id, name)
        student.ask_for_help(lesson, name)
    async with seat() as visitor:

        async def visit(*steps):
            for keys, landmark in steps:
                await visitor.press(*keys.split(), then=landmark)
                await visitor.sees(ODD)
                look(visitor)

        await visitor.sign_in(f"{ODD} Two", school.pins[f"{ODD} Two"])
        await visit(("", "Your lessons"), ("enter", "Feedback on"), ("f2", "How Volcanoes"))
        await visitor.press("ctrl+q")
        await visitor.sign_in()
        await visit(
            ("", "[1 "), ("enter", "Attempt 2"), ("d", "[-cut-]"), ("c", "Your message"), ("escape l", "How Vol")
        )
        await visit(("escape escape i", "To teach again"), ("enter", "not proof"), ("escape escape c", "Which class?"))
        await visit(("escape 2", "Asks for help"), ("3", "Words"), ("e", "Pass mark"), ("escape a", "which classes"))
        await visit(("escape t", "Start a heading"), ("escape 4", "Username"), ("enter", "May paste"))
        await visit(
            ("escape delete", "for good"),
            ("escape p", "for whom?"),
            ("enter", "stop working"),
            ("left enter", "Name to type"),
        )


async def test_markup_and_escape_sequences_stay_legible_text_on_every_screen(school):
    screens = []

    def look(visitor):
        screens.append(visitor.screen)
        for segment in (segment for strip in visitor.strips for segment in strip if segment.text.strip()):
            ink, paper = segment.style.color.triplet, segment.style.bgcolor.triplet
            assert abs(sum(ink) - sum(paper)) > 100, f"{segment} cannot be read"

    await tour(school, look)
    assert len(screens) == 22
    assert not any("\x1b" in screen for screen in screens)


async def test_the_linux_console_gets_only_its_own_glyphs_and_colours(school, monkeypatch):
    monkeypatch.setenv("TERM", "linux")

    def look(visitor):
        assert set(visitor.screen) <= CONSOLE_FONT
        for segment in (segment for strip in visitor.strips for segment in strip if segment.style):
            colour, background = segment.style.color, segment.style.bgcolor
            assert not segment.text.strip() or colour.number in range(16), segment
            assert background is None or background.number in range(8), segment
        assert any(sign in visitor.screen for sign in ("╔", "Next field", "> Cancel <"))  # without colour

    await tour(school, look)


@pytest.fixture
def writing_at(school, home):
    student, lesson, opened = school.enrol("Ada One"), school.assign(VOLCANOES), []

    def open_terminal(prelude=""):
        opened.append(terminal := Terminal(home, prelude))
        terminal.send(b"", then="PIN or password")
        terminal.send(f"aone\r{school.pins['Ada One']}\r".encode(), then="Not started")
        terminal.send(b"\r", then="need 50")
        return terminal, lambda: student.draft(lesson)

    yield open_terminal
    for terminal in opened:
        terminal.close()


def test_a_real_seat_bears_a_stray_byte_gets_feedback_and_saves_on_hanging_up(writing_at):
    terminal, draft = writing_at()
    terminal.send(b"Caf\xe9 lava", then="2 words")
    terminal.send(b"\x04", then="did not count")
    loaded = Path(f"/proc/{terminal.process.pid}/maps").read_text()
    assert [library for library in ("numpy", "onnxruntime", "tokenizers") if library in loaded] == []
    terminal.send(b"s", then="lavas")
    terminal.process.send_signal(signal.SIGHUP)
    assert terminal.process.wait(PATIENCE) == 0
    assert draft() == "Caf\ufffd lavas"


def test_a_seat_that_fails_saves_shows_no_traceback_and_starts_again(writing_at, home):
    terminal, draft = writing_at("from tui.summary.writing import SummaryScreen as S; S.action_read = lambda _: 1 / 0")
    terminal.send(b"Keep me", then="2 words")
    terminal.send(b"\x1bOQ", then="Something went wrong")
    assert draft() == "Keep me"
    assert b"Traceback" not in terminal.output
    assert "ZeroDivisionError" in (home / "precis.log").read_text()


async def test_keys_that_arrive_together_take_effect_in_order():
    async with seat() as teacher:
        await teacher.sees("Welcome")
        for key in [*"Teachxx", "backspace", "backspace", *"er", "enter", *"chalkdust", "tab", *"chalkdust", "enter"]:
            teacher.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await teacher.sees("Recovery code")
    assert SignIn(Store()).sign_in("Teacher", "chalkdust").name == "Teacher"
