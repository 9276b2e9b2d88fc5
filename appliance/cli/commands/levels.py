from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from appliance.cli.output import PATH, json_option, pack_option, print_json, print_table, say, with_progress
from appliance.errors import PrecisError

if TYPE_CHECKING:
    from appliance.levels.marks import Marked
    from appliance.levels.question import Question
    from appliance.levels.training import Training

question_option = click.option(
    "--question", type=PATH, metavar="FILE", help="A document with the question, and with its ideas if it has any."
)
ontology_option = click.option(
    "--ontology", type=PATH, metavar="FILE", help="An OBO ontology, used if it cross-validates better."
)
out_option = click.option("--out", type=PATH, metavar="PATH", required=True, help="The file to write.")


@click.group()
def levels() -> None:
    """Check short answers against a question's ideas, or learn their levels from marked ones."""


@levels.command()
@click.argument("question", type=PATH)
@click.argument("answers", type=PATH)
@json_option
def check(question: Path, answers: Path, as_json: bool) -> None:
    """Say which ideas each of ANSWERS says, misses or contradicts, and give its level. It needs no marks.

    QUESTION is a document with a list under the heading `Ideas` and, if you like, one under `Levels`.
    ANSWERS is a table with the columns `text` and, if you like, `id`.
    """
    from appliance.levels.findings import IdeaState
    from appliance.levels.marks import read_answers
    from appliance.levels.question import read_question

    asked, rows = read_question(question), read_answers(answers)
    if not asked.ideas:
        raise PrecisError(f"{question} has no ideas to check answers against. List them under the heading “Ideas”.")
    from appliance.levels.checking import Checker

    checker = Checker(asked)
    checked = ((name, checker.check(text)) for name, text in with_progress(rows, "Checking", least=30))
    if as_json:
        for name, one in checked:
            ideas = [{"hint": idea.hint, "state": idea.state} for idea in one.ideas]
            print_json({"id": name, "ideas": ideas, "level": one.level, "flaw": one.flaw})
        return
    cells = (
        (
            name,
            "unsure" if one.level is None else str(one.level),
            *(" ".join(str(n) for n, idea in enumerate(one.ideas, 1) if idea.state is state) for state in IdeaState),
            one.flaw.value if one.flaw else "",
        )
        for name, one in checked
    )
    print_table(("Answer", "Level", *(state.value.title() for state in IdeaState), "Note"), cells)
    click.echo()
    print_table(("Idea", ""), ((str(number), idea.name) for number, idea in enumerate(asked.ideas, 1)))
    click.echo(f"\n{checker.rule.in_words}")


@levels.command()
@click.argument("answers", type=PATH)
@out_option
@question_option
@ontology_option
@pack_option
@json_option
def train(
    answers: Path, out: Path, question: Path | None, ontology: Path | None, pack: Path | None, as_json: bool
) -> None:
    """Learn from ANSWERS, a table with the columns `text` and `level`, and show the cross-validated agreement."""
    from appliance.levels.archive import to_bytes, writable
    from appliance.store.saving import save_file

    asked, marked = read_question_and_marks(question, answers)
    out = writable(out)
    from appliance.inference.pack import DEFAULT_PACK, load_pack
    from appliance.levels import training
    from appliance.levels.features import Reader
    from appliance.levels.ontology import read_ontology
    from appliance.levels.substitution import Substitutes, vocabulary_of

    terms, folder = read_ontology(ontology) if ontology else None, pack or DEFAULT_PACK
    reader = Reader(load_pack(folder).encoder)
    substitutes = Substitutes.find(terms, vocabulary_of(folder)) if terms else Substitutes()
    result = training.train(marked, reader, asked, substitutes)
    save_file(out, to_bytes(result.model))
    agreement = result.model.agreement
    if as_json:
        verdicts = {
            "good_enough": agreement.is_good_enough,
            "substitution": result.substitutes,
            "follows_rule": result.model.follows_rule,
        }
        print_json({"n": agreement.count, **agreement.figures, **asdict(agreement), **verdicts})
    else:
        _print_agreement(result)
    if asked.ideas:
        say(result.about_rule)
    if terms:
        say(result.about_substitution)
    say(f"Wrote {out}.")


@levels.command()
@click.argument("model", metavar="PATH", type=PATH)
@click.argument("answers", type=PATH)
@pack_option
@json_option
def predict(model: Path, answers: Path, pack: Path | None, as_json: bool) -> None:
    """Give a level to each of ANSWERS, a table with the columns `text` and, if you like, `id`.

    PATH is a file from `precis levels train` or from `precis-export levels train`.
    """
    from appliance.inference.pack import DEFAULT_PACK, load_pack
    from appliance.levels.archive import read_model
    from appliance.levels.features import Reader
    from appliance.levels.marks import read_answers
    from appliance.levels.model import Marker

    learnt, rows = read_model(model), read_answers(answers)
    marker = Marker(learnt, Reader(load_pack(pack or DEFAULT_PACK).encoder), model)
    if not marker.has_encoder:
        say(f"{model} was made with another encoder, so only its n-grams are used. Train it again for better levels.")
    elif not learnt.agreement.is_good_enough:
        say(f"{model} has not shown that it agrees with its teacher well enough. Check these levels, and mark more.")
    verdicts = ((name, marker.mark(text)) for name, text in with_progress(rows, "Marking", least=200))
    if as_json:
        for name, verdict in verdicts:
            print_json({"id": name, **asdict(verdict)})
    else:
        cells = (
            (
                name,
                str(one.level),
                f"{one.confidence:.0%}",
                one.flaw.value if one.flaw else "unsure" * (not one.is_sure),
            )
            for name, one in verdicts
        )
        print_table(("Answer", "Level", "Confidence", "Note"), cells)


def read_question_and_marks(question: Path | None, answers: Path) -> "tuple[Question, list[Marked]]":
    from appliance.levels.marks import check_learnable, read_marked
    from appliance.levels.question import Question, read_question

    asked = read_question(question) if question else Question()
    marked = read_marked(answers, asked.scale)
    check_learnable(marked, answers)
    return asked, marked


def _print_agreement(result: "Training") -> None:
    agreement = result.model.agreement
    click.echo(f"Cross-validated on {agreement.count:,} marks: {agreement.in_words}\n")
    rows = (
        (f"Teacher {level}", *map(str, row)) for level, row in zip(agreement.levels, agreement.confusion, strict=True)
    )
    print_table(("", *(f"Model {level}" for level in agreement.levels)), rows)
    click.echo(f"\n{agreement.advice}")
