"""The `precis-export levels` commands."""

from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from appliance.cli.commands.levels import ontology_option, out_option, question_option, read_question_and_marks
from appliance.cli.output import PATH, Program, json_option, print_json, say
from appliance.levels.agreement import Agreement
from exporter.extra import require_extra
from exporter.levels.recipe import Recipe


def recipe_options(command: Callable[..., None]) -> Callable[..., None]:
    for field in reversed(fields(Recipe)):
        least, about = field.metadata["least"], field.metadata["help"]
        kind = {int: click.IntRange(least), float: click.FloatRange(least)}.get(type(field.default), click.STRING)
        name = f"--{field.name.replace('_', '-')}"
        command = click.option(name, type=kind, default=field.default, show_default=True, help=about)(command)
    return command


@click.group(cls=Program)
def levels() -> None:
    """Make a pack that gives expertise levels for one science question."""


@levels.command()
@click.argument("answers", type=PATH)
@out_option
@question_option
@ontology_option
@click.option("--ablation", is_flag=True, help="Also measure n-grams alone, and BERT without each of its aids.")
@click.option("--run", "folder", type=PATH, metavar="DIR", default="runs", help="Where checkpoints are kept.")
@json_option
@recipe_options
def train(
    answers: Path,
    out: Path,
    question: Path | None,
    ontology: Path | None,
    ablation: bool,
    folder: Path,
    as_json: bool,
    **recipe: Any,
) -> None:
    """Fine-tune BERT on ANSWERS, a table with `text` and `level`, and distil it to an INT8 pack. It resumes."""
    require_extra()
    from appliance.levels.archive import to_bytes, writable
    from appliance.levels.ontology import read_ontology
    from appliance.store.saving import save_file

    asked, marked = read_question_and_marks(question, answers)
    terms = read_ontology(ontology) if ontology else None
    out = writable(out)
    from exporter.levels.pipeline import build
    from exporter.levels.run import Run

    def report(step: str, agreement: Agreement) -> None:
        if as_json:
            print_json({"step": step, "n": agreement.count, **agreement.figures})
        else:
            click.echo(f"{step:<26} {agreement.in_words}")

    run = Run(marked, asked, terms, Recipe(**recipe), folder)
    say(f"Training on {len(run.training):,} answers, and measuring on {len(run.held_out):,} others.")
    if terms:
        say(run.box.about_substitution)
    save_file(out, to_bytes(build(run, report, ablation=ablation)))
    say(f"Wrote {out}. Copy it to a stick, and add it to the question on the box.")
