"""Whether the first question on a draft is one that fits it."""

import re
from collections.abc import Iterator
from pathlib import Path

from appliance.essay.analysis import analyse_essay
from appliance.essay.reflection import Question, reflective_questions
from scripts.benchmarks.measuring import show

DRAFTS = Path(__file__).with_name("drafts")


def main(data: Path) -> None:
    for part in ("development", "held_out"):
        fitting = [questions[0].name in fits for fits, questions in ask_about(part)]
        show(f"Drafts whose first question fits, of {len(fitting)}: {part}", sum(fitting))


def ask_about(part: str) -> Iterator[tuple[list[str], tuple[Question, ...]]]:
    """For each draft, the names of the questions that would fit, and those that it is asked."""
    drafts = (DRAFTS / f"{part}.txt").read_text(encoding="utf-8")
    for fits, question, text in re.findall(r"^=== (.*?) \| (.*?)\n(.*?)(?=^===|\Z)", drafts, re.MULTILINE | re.DOTALL):
        yield fits.split(), reflective_questions(analyse_essay(text, question=question))
