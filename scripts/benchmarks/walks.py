"""What a student and a teacher do at a seat in the benchmarks' school. Each walk ends where it began."""

from pathlib import Path
from typing import NamedTuple

from scripts.proofs.driving import FEEDBACK, HAND_IN, SUMMARIES

SCREEN_MS, FEEDBACK_MS = 300, 250
ESCAPE, DOWN, RIGHT, LEFT = "\x1b[27u", "\x1b[B", "\x1b[C", "\x1b[D"
ASK_TEACHER, CHECK = "\x0b", "\x12"
ANSWERS = ("The rain took the fertiliser to the pond.", "Algae grew fast, and the fish had no oxygen.")


class Step(NamedTuple):
    keys: str
    then: str = ""  # text that is drawn only once the screen is filled in
    name: str = ""  # if it is timed
    target: float | None = SCREEN_MS


BACK = Step(ESCAPE, "Help")


def paste(text: str) -> str:
    return f"\x1b[200~{text}\x1b[201~"


def students_steps(turn: int) -> list[Step]:
    judged = f"(?s)\\A(?=.*on try {turn + 1}).*({FEEDBACK}|Handed in\\.)"
    return [
        Step("\r", r"\d words", "open a lesson"),
        Step(paste(f"{SUMMARIES[2]} " * (not turn) + f"Lava flow {turn} cools. "), r"\d\d words"),
        Step(HAND_IN, judged, "hand in a summary, and revise it", FEEDBACK_MS),
        Step(ASK_TEACHER, "Your message", "messages"),
        Step(paste("What is magma?") + HAND_IN, "has been asked", "send one"),
        Step(CHECK, "Your answer", "open a quick check"),
        Step(paste(f"{ANSWERS[turn]} "), r"[1-9]\d* words"),
        Step(HAND_IN, judged, "hand it in", FEEDBACK_MS),
        Step(ESCAPE, "Sign out", "the list of lessons"),
    ]


def teachers_steps(class_list: Path, turn: int) -> list[Step]:
    return [
        Step("2", "Went on|Attempts are", "needs you"),
        Step("4", "Student 0010", "students"),
        Step("i", "Choose a file"),
        *_type_path(class_list),
        Step("\r", "Nothing is written", "preview a class list", None),
        Step(" ", "skipped", "untick a row"),
        BACK,
        Step("5", "New school year", "settings"),
        Step("6", "Merge other", "files"),
        *_at_lessons(turn),
        *_at_progress(),
    ]


def adding_a_book(book: Path, turn: int) -> list[Step]:
    return [
        Step("3", "" if turn else "Lesson 2"),
        Step("n", "What kind"),
        Step("\r", "Choose a file"),
        *_type_path(book),
        Step("\r", "Add makes", "read and cut a book", None),
        Step(LEFT, "at headings", "cut it another way", None),
        BACK,
    ]


def _at_lessons(turn: int) -> list[Step]:
    return [
        Step("3", "Lesson 2", "lessons"),
        Step("e", "Pass mark", "a lesson's settings"),
        BACK,
        Step("m", "Paragraph", "main ideas"),
        Step("\t" + paste(SUMMARIES[turn])),
        Step(HAND_IN, "pass(es)?, with", "try a summary against them", None),
        BACK,
        Step(DOWN * 5),
        Step("e", "Ideas needed", "edit a question"),
        Step(CHECK, "What the box"),
        Step(f"{ANSWERS[turn]}\r", "What the rain did", "try an answer"),
        Step(ESCAPE, "Ideas needed"),
        BACK,
    ]


def _at_progress() -> list[Step]:
    return [
        Step("1", "Student 0010", "progress"),
        Step("\r", "Attempt . counts", "a student's attempts"),
        Step("c", "Your message", "messages"),
        Step(paste("Read it again.") + HAND_IN, "counts", "send one"),
        BACK,
        Step("i", "To teach again", "a summary's insights"),
        BACK,
        Step("t", "Week of", "the term"),
        Step("s", "For example", "commonest slips"),
        BACK,
        BACK,
        Step(RIGHT * 5, "The pond"),
        Step("i", "by latest answer", "a question's insights"),
        Step("w", "A typical one", "wrong answers"),
        BACK,
        Step("m", "Skip", "mark answers"),
        BACK,
        BACK,
        Step(RIGHT, "Street"),
        Step("i", "Views and", "an essay's insights"),
        BACK,
        Step("\r", "Views"),
        Step("v", "Help", "an essay's views"),
        BACK,
        BACK,
    ]


def _type_path(path: Path) -> list[Step]:
    return [Step("/", "Path"), Step(paste(str(path)), path.suffix)]
