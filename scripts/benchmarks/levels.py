"""Levels learnt from marks alone, with no ideas: agreement with the human marks on held-out answers."""

import random
import re
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from appliance.cli.commands.levels import read_question_and_marks
from appliance.inference.pack import DEFAULT_PACK, load_pack
from appliance.levels.agreement import Agreement
from appliance.levels.choosing import most_informative
from appliance.levels.features import Reader
from appliance.levels.marks import Marked, hold_out, is_learnable
from appliance.levels.model import Marker
from appliance.levels.question import Idea, Level, Question
from appliance.levels.spelling import normalise
from appliance.levels.substitution import Substitutes
from appliance.levels.training import train
from scripts.benchmarks.measuring import show

QUESTIONS = (1, 2, 5, 6, 10)
DRAWS = 10
POOL = 150  # answers that a teacher could mark, when the box chooses which
# Three of the five rubrics list their ideas. Each has its question's first words here, and its own rule.
RUBRICS = {
    1: ("After reading", (0, 1, 2, 3)),
    5: ("Starting with", (0, 1, 3, 4)),
    6: ("List and describe", (0, 1, 2, 3)),
}
TARGETS = {"30 random marks": 0.62, "100 random marks": 0.71, "all marks": 0.8}


class AnswerSet(NamedTuple):
    question: Question
    with_ideas: Question
    marked: list[Marked]


def main(data: Path) -> None:
    sets, encoder = [read_set(data / "answers", number) for number in QUESTIONS], load_pack(DEFAULT_PACK).encoder
    figures = defaultdict(list)
    for one in sets:
        for name, figure in _agreements(one.question, one.marked, Reader(encoder)):
            figures[name].append(figure)
    for name, each in figures.items():
        show(name, statistics.mean(each), least=TARGETS.get(name.removeprefix("Levels: QWK from ")))
        print(f"    by question: {', '.join(f'{figure:.3f}' for figure in each)}")


def _agreements(question: Question, marked: list[Marked], reader: Reader) -> Iterator[tuple[str, float]]:
    training, held_out = hold_out(marked)
    human = [answer.level for answer in held_out]

    def verdicts(sample: Sequence[Marked]) -> list:
        marker = Marker(train(sample, reader, question).model, reader)
        return [marker.mark(answer.text) for answer in held_out]

    @cache
    def qwk(sample: tuple[Marked, ...]) -> float:
        if not is_learnable(sample):  # every mark is the same, so the box would claim no level
            return 0.0
        return Agreement.between(human, (verdict.level for verdict in verdicts(sample))).qwk

    def chosen(pool: list[Marked]) -> list[Marked]:
        order = most_informative([], [reader.read(normalise(answer.text), Substitutes()) for answer in pool])
        return [pool[place] for place in order[:30]]

    pools = [random.Random(seed).sample(training, POOL) for seed in range(DRAWS)]
    for name, samples in (
        ("30 random marks", [pool[:30] for pool in pools]),
        ("30 marks that the box chose", [*map(chosen, pools)]),
        ("100 random marks", [pool[:100] for pool in pools]),
    ):
        yield f"Levels: QWK from {name}", statistics.mean(qwk(tuple(sample)) for sample in samples)
    given = verdicts(training)
    yield "Levels: QWK from all marks", Agreement.between(human, (verdict.level for verdict in given)).qwk
    yield "Levels: share that go to the teacher, from all marks", statistics.mean(not one.is_sure for one in given)
    right = [verdict.level == level for verdict, level in zip(given, human, strict=True) if verdict.is_sure]
    yield "Levels: share of the others with the human's level", statistics.mean(right)


def read_set(folder: Path, number: int) -> AnswerSet:
    path = folder / f"set{number}-question.txt"
    question, marked = read_question_and_marks(path, folder / f"set{number}.csv")
    if number not in RUBRICS:
        return AnswerSet(question, question, marked)
    asked, needs = RUBRICS[number]
    text = path.read_text(encoding="utf-8")
    ideas = tuple(Idea(line, (line,)) for line in re.findall("• (?!Other)(.+)", text))
    levels = tuple(Level(level, "") for level in range(len(needs)))
    return AnswerSet(question, Question(re.findall(f"{asked}.+", text)[0], levels, ideas, needs), marked)
