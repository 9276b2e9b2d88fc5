"""The `precis-export` command."""

import json
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click

from appliance.cli.output import PATH, Program, say
from appliance.errors import PrecisError

if TYPE_CHECKING:
    from exporter.training import Run


def run_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.argument("data", type=PATH),
        click.option("--settings", type=PATH, metavar="FILE", help="A TOML file of settings to change."),
        click.option("--run", "folder", type=PATH, metavar="DIR", default="runs", help="Where checkpoints are kept."),
    ):
        command = option(command)
    return command


@click.group(cls=Program)
def precis_export() -> None:
    """Make and measure model packs. Needs a connection once, to fetch the encoder."""


@precis_export.command()
@run_options
@click.option("--out", type=PATH, metavar="DIR", required=True, help="The folder for the pack.")
def train(data: Path, settings: Path | None, folder: Path, out: Path) -> None:
    """Train on all of DATA, export to INT8, and write a pack. Run it again to resume."""
    run = _start(data, settings, folder)
    from exporter.card import write_card
    from exporter.packing import write_pack

    accuracy = json.loads(run.figures.read_bytes()) if run.figures.exists() else {}
    write_pack(run, run.train_scorer(), out, accuracy)
    write_card(out, run.settings)
    say(f"Wrote the pack in {out}.")


@precis_export.command()
@run_options
@click.option("--development", is_flag=True, help="Measure on the rows kept for choosing between designs.")
def evaluate(data: Path, settings: Path | None, folder: Path, development: bool) -> None:
    """Leave one source of DATA out at a time, and measure the INT8 graphs on it. Run it again to resume."""
    run = _start(data, settings, folder)
    from exporter import card, evaluation

    accuracy = evaluation.evaluate(run, development=development)
    if not development:
        run.figures.write_text(json.dumps(accuracy), encoding="utf-8")
    click.echo(card.report(accuracy))


def _start(data: Path, settings: Path | None, folder: Path) -> "Run":
    if not find_spec("optimum"):
        raise PrecisError('The exporter needs more packages. In a clone of Précis, run: pip install ".[exporter]"')
    from exporter.corpus import read_corpus
    from exporter.settings import read_settings

    chosen, corpus = read_settings(settings), read_corpus(data)
    from exporter.training import Run

    return Run(corpus, chosen, folder)
