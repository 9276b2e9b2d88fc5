"""Draws the manual's pictures again, from the sample class, the real models and the real screens."""

import asyncio
import os
import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from appliance.classroom.sign_in import SignIn
from appliance.kinds.answer.sample import add_sample_question
from appliance.kinds.sample import CLASS_NAME, add_sample_class
from appliance.worker.proofreader import Proofreader
from tests.classroom.school import SUMMARIES, School
from tests.pond import BEGINNER, EXPERT, WRONG
from tests.tui.seat import Visitor, seat, teacher_at
from tui.themes import LIGHT

PICTURES = Path(__file__).parents[1] / "docs" / "screenshots"
COLUMNS, ROWS = SIZE = 142, 30  # wide enough for a student's buttons to stand in one row
WIDTH, HEIGHT = int(COLUMNS * 12.2) - 2, int(ROWS * 24.4) - 4  # by the size of a cell in Rich's SVG
LEFT, TOP = 9, 43  # of the screen, in the window that Rich draws around it
ESSAYIST, WRITER, COPIER = (f"Sample Student {number}" for number in (2, 3, 6))
ANSWERS = {
    ESSAYIST: EXPERT,
    WRITER: "The rain washt the fertaliser into the pond and lots of algee grew and made it green.",
    "Sample Student 4": WRONG,
    "Sample Student 5": BEGINNER,
}


def prepare_class() -> dict[str, str]:
    """The sample class, with the sample question, two summaries alike and a teacher's comment. Returns its PINs."""
    school = School()
    store, teacher = school.store, school.teacher
    pins = {slip.student.name: slip.pin for slip in add_sample_class(store)}
    desks = {name: SignIn(store).sign_in(name, pin) for name, pin in pins.items()}
    volcanoes, pond = desks[WRITER].assignments()[0].lesson.id, add_sample_question(store)
    teacher.library.assign([pond], [school.class_id(CLASS_NAME)])
    for name, answer in ANSWERS.items():
        desks[name].submit(pond, answer)
    desks[COPIER].submit(volcanoes, SUMMARIES["fair"].replace("Volcanoes happen", "We get volcanoes"))
    school.score()
    proofreader = Proofreader(store)
    while proofreader.read_some():
        pass
    teacher.review.comment(desks[WRITER].attempts(volcanoes)[-1].id, "Good start. Why do people live near volcanoes?")
    return pins


async def capture(visitor: Visitor, text: str) -> str:
    """The screen as SVG, in a browser's colours, once it shows the text."""
    await visitor.sees(text)
    visitor.app.set_display(LIGHT, 0)
    await visitor.pilot.pause(0.5)
    return visitor.app.export_screenshot(simplify=True)


async def teachers_screens() -> dict[str, str]:
    async with teacher_at(size=SIZE) as teacher:
        screens = {"progress": await capture(teacher, WRITER)}
        await teacher.press("down", "down", "enter")
        screens["attempts"] = await capture(teacher, "Good start")
        await teacher.press("escape", then="Lesson insights")
        await teacher.press("i")
        screens["insights"] = await capture(teacher, "nearly match")
        await teacher.press("escape", then="Lesson insights")
        await teacher.press("right", "right", "right", "i")
        screens["answer-teacher"] = await capture(teacher, "QWK")
    return screens


async def students_screens(pins: dict[str, str]) -> dict[str, str]:
    async with seat(SIZE) as student:
        await student.sign_in(WRITER, pins[WRITER])
        await student.click("How Volcanoes Work")
        await student.sees("Feedback on try")
        if link := re.search(r"paragraph \d+ again", student.screen):
            await student.click(link[0])
        screens = {"student": await capture(student, "Your summary")}
        await student.press("escape", then="Your lessons")
        await student.click("Why did the fish die?")
        screens["answer-student"] = await capture(student, "Feedback on try")
    async with seat(SIZE) as student:
        await student.sign_in(ESSAYIST, pins[ESSAYIST])
        await student.click("Street trees")
        await student.sees("Your essay")
        await student.press("f3", then="Draft 2 of 2")
        await student.press("6")
        screens["essay-graph"] = await capture(student, "[6 Graph]")
    return screens


def render(svg: str, picture: Path, scratch: Path) -> None:
    svg = re.sub(r"@font-face {.*?}", "", svg, flags=re.DOTALL)  # which would be fetched from the internet
    # Rich lays out for Fira Code. Other fonts' blocks need an outline to meet their neighbours.
    svg = re.sub(r"fill: (#\w+)", r"fill: \1; color: \1", svg)
    svg = re.sub(r"(?=>[▀-▟]+</text>)", ' stroke="currentColor" stroke-width="2"', svg)
    svg = re.sub(r'viewBox=".*?"', f'viewBox="{LEFT} {TOP} {WIDTH} {HEIGHT}"', svg, count=1)
    (page := scratch / "screen.svg").write_text(svg, encoding="utf-8")
    flags = ["headless", "disable-gpu", "disable-lcd-text", "disable-background-networking", "disable-component-update"]
    flags += [f"user-data-dir={scratch / 'profile'}", f"window-size={WIDTH},{HEIGHT}", f"screenshot={picture}"]
    flags += ["no-sandbox"] * (os.geteuid() == 0)
    subprocess.run(["chromium", *(f"--{flag}" for flag in flags), page.as_uri()], check=True, capture_output=True)


def main() -> None:
    with TemporaryDirectory() as scratch:
        os.environ.update(PRECIS_HOME=f"{scratch}/home", TERM="xterm-256color")
        os.environ.pop("NO_COLOR", None)
        pins = prepare_class()
        screens = asyncio.run(teachers_screens()) | asyncio.run(students_screens(pins))
        for name, svg in screens.items():
            render(svg, PICTURES / f"{name}.png", Path(scratch))


if __name__ == "__main__":
    main()
