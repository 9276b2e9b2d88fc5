"""Answers judged by meaning: the three states, levels from no marks and from a few, and speed."""

import csv
import json
import random
import statistics
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from appliance.inference.pack import default_pack
from appliance.levels.agreement import Agreement
from appliance.levels.checking import Checker
from appliance.levels.features import Reader
from appliance.levels.findings import IdeaState
from appliance.levels.marks import Marked, hold_out, is_learnable
from appliance.levels.model import Marker
from appliance.levels.question import Idea, Question, read_question
from appliance.levels.rule import Rule
from appliance.levels.training import train
from scripts.benchmarks.levels import read_set
from scripts.benchmarks.measuring import seconds, show

QUESTIONS = Path(__file__).with_name("questions")
LABELS = {"correct": IdeaState.SAID, "incorrect": IdeaState.MISSING, "contradictory": IdeaState.CONTRADICTED}
WITH_IDEAS = (1, 5, 6)
# The judge reads every answer that is drawn, so these are samples.
UNSEEN, HELD_OUT, POOL, DRAWS = 600, 150, 150, 5
DEVELOPMENT = 120  # the first of each set's training answers, on which choices were made
TARGETS = {0: 0.55, 30: 0.7, 100: 0.78}


def main(data: Path) -> None:
    own_questions([*sorted(QUESTIONS.glob("*.csv")), *data.glob("questions/*.csv")])
    three_states(data / "short-answers" / "unseen-questions.jsonl")
    levels(data / "answers")


def own_questions(tables: Sequence[Path]) -> None:
    """Each table has its question beside it. One with no `contradicted` column is judged on the ideas said."""
    right, times, unsure = dict[str, list[bool]](), [], []
    for table in tables:
        checker = Checker(read_question(table.with_suffix(".md")))
        for row in csv.DictReader(table.read_text(encoding="utf-8").splitlines()):
            taken = seconds(partial(checker.check, row["text"]))
            times += [taken] * (len(checker.question.ideas) == 4)
            checked = checker.check(row["text"])
            columns = {"ideas": IdeaState.SAID, "contradicted": IdeaState.CONTRADICTED}
            found = {
                column: {str(number) for number, idea in enumerate(checked.ideas, 1) if idea.state is state}
                for column, state in columns.items()
            }
            same = {column: found[column] == set(row[column].split()) for column in columns if column in row}
            right.setdefault("said", []).append(same["ideas"])
            right.setdefault("all", []).append(all(same.values()))
            right.setdefault(table.stem, []).append(same["ideas"])
            unsure.append(checked.level is None)
    said, every = right.pop("said"), right.pop("all")
    show(f"Answers: credited with exactly their ideas, of {len(said)}", statistics.mean(said), least=0.88)
    print(f"    by question: {', '.join(f'{name} {sum(each)}/{len(each)}' for name, each in right.items())}")
    show("  and with every contradiction right too", statistics.mean(every), least=0.88)
    show("  share that wait for the teacher", statistics.mean(unsure))
    show("Answers: one against four ideas, median", 1000 * statistics.median(times), "ms", most=60)


def three_states(path: Path) -> None:
    """A question's references are the examples of its one idea."""
    answers = []
    for record in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        idea = Idea("The answer", tuple(record["references"][:5]))
        checker = Checker(Question(record["question"], ideas=(idea,)))
        answers += [(checker, answer["text"], LABELS[answer["label"]]) for answer in record["answers"]]
    drawn = random.Random(0).sample(answers, UNSEEN)
    pairs = [(label, checker.check(text).ideas[0].state) for checker, text, label in drawn]
    human, found = ([list(IdeaState).index(state) for state in states] for states in zip(*pairs, strict=True))
    show(
        "Answers: macro F1 of the three states, unseen questions", Agreement.between(human, found).macro_f1, least=0.66
    )
    credited = (state is IdeaState.SAID for label, state in pairs if label is IdeaState.CONTRADICTED)
    show("  contradictory answers credited as said", statistics.mean(credited), most=0.1)
    queried = (state is IdeaState.CONTRADICTED for label, state in pairs if label is IdeaState.SAID)
    show("  correct answers called contradicted", statistics.mean(queried))


def levels(folder: Path) -> None:
    sets = [read_set(folder, number) for number in WITH_IDEAS]
    figures = [dict(_agreements(one.with_ideas, one.marked)) for one in sets]
    for marks, target in TARGETS.items():
        each = [one[marks] for one in figures]
        show(f"Answers: QWK from {marks} marks, sets 1, 5 and 6", statistics.mean(each), least=target)
        print(f"    by question: {', '.join(f'{figure:.3f}' for figure in each)}")


def _agreements(question: Question, marked: list[Marked]) -> Iterator[tuple[int, float]]:
    """An answer that the box is unsure of counts with its likeliest level."""
    training, held_out = hold_out(marked)
    pool, tested = random.Random(0).sample(training[DEVELOPMENT:], POOL), random.Random(0).sample(held_out, HELD_OUT)
    human, reader, checker = [one.level for one in tested], Reader(default_pack().encoder), Checker(question)

    def qwk(sample: Sequence[Marked]) -> float:
        if not is_learnable(sample):
            return Agreement.between(
                human, (Rule.of(question).verdict(checker.check(one.text).ideas).level for one in tested)
            ).qwk
        marker = Marker(train(sample, reader, question).model, reader)
        return Agreement.between(human, (marker.mark(one.text).level for one in tested)).qwk

    for marks in TARGETS:
        yield marks, statistics.mean(qwk(random.Random(seed).sample(pool, marks)) for seed in range(DRAWS))
