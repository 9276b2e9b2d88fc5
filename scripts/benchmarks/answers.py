"""Answers judged by meaning: the three states, levels from no marks and from a few, and speed."""

import csv
import json
import random
import statistics
from collections import defaultdict
from collections.abc import Sequence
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
from appliance.levels.training import train
from scripts.benchmarks.levels import QUESTIONS as ASAP_SETS
from scripts.benchmarks.levels import RUBRICS, read_set
from scripts.benchmarks.measuring import seconds, show

QUESTIONS = Path(__file__).with_name("questions")
LABELS = {"correct": IdeaState.SAID, "incorrect": IdeaState.MISSING, "contradictory": IdeaState.CONTRADICTED}
# The judge reads every answer that is drawn, so these are samples.
UNSEEN, HELD_OUT, POOL, DRAWS = 500, 150, 120, 4
DEVELOPMENT = 120  # the first of each set's training answers, on which choices were made
TARGETS = {"no marks": 0.55, "30 marks": 0.7, "100 marks": 0.78, "all marks, five sets, with no ideas": 0.8}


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
    sets, figures = {number: read_set(folder, number) for number in ASAP_SETS}, defaultdict(list)
    for number, one in sets.items():
        reader, (training, held_out) = Reader(default_pack().encoder), hold_out(one.marked)
        figures["all marks, five sets, with no ideas"].append(_qwk(training, held_out, one.question, reader))
        if number in RUBRICS:
            pool = random.Random(0).sample(training[DEVELOPMENT:], POOL)
            tested = random.Random(0).sample(held_out, HELD_OUT)
            for name, count, question in (
                ("no marks", 0, one.with_ideas),
                ("30 marks", 30, one.with_ideas),
                ("100 marks", 100, one.with_ideas),
                ("the same 30, with no ideas", 30, one.question),
                ("the same 100, with no ideas", 100, one.question),
            ):
                draws = (random.Random(seed).sample(pool, count) for seed in range(DRAWS))
                figures[name].append(statistics.mean(_qwk(draw, tested, question, reader) for draw in draws))
    for name, each in figures.items():
        show(f"Answers: QWK from {name}", statistics.mean(each), least=TARGETS.get(name))
        print(f"    by question: {', '.join(f'{figure:.3f}' for figure in each)}")


def _qwk(marked: Sequence[Marked], tested: Sequence[Marked], question: Question, reader: Reader) -> float:
    """An answer that the box is unsure of counts with its likeliest level."""
    if is_learnable(marked):
        marker = Marker(train(marked, reader, question).model, reader)
        verdicts = [marker.mark(one.text) for one in tested]
    elif question.ideas:
        checker = Checker(question)
        verdicts = [checker.rule.verdict(checker.check(one.text).ideas) for one in tested]
    else:
        return 0.0
    return Agreement.between((one.level for one in tested), (verdict.level for verdict in verdicts)).qwk
