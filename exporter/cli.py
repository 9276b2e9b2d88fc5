"""The `precis-export` command."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from appliance.cli.output import PATH, Program, say
from appliance.errors import PrecisError
from exporter.extra import require_extra
from exporter.judge.cli import ideas, judge
from exporter.levels.cli import levels

if TYPE_CHECKING:
    from exporter.longformer.training import LongformerRun
    from exporter.scorer.training import Run

Command = Callable[..., None]
development_option = click.option("--development", is_flag=True, help="Use the rows kept for choosing between designs.")


@dataclass(frozen=True)
class Work:
    """What every command is told. Nothing heavy loads until it is all known to be sound."""

    data: Path
    settings: Path | None
    folder: Path
    teacher: str | None
    teacher_settings: Path | None

    def longformer(self) -> "LongformerRun":
        from exporter.data.corpus import read_corpus
        from exporter.longformer.settings import read_preset

        settings, corpus = read_preset(self.teacher or "cpu", self.teacher_settings), read_corpus(self.data)
        from exporter.longformer.training import LongformerRun

        return LongformerRun(corpus, settings, self.folder)

    def scorer(self, large_model: "LongformerRun | None" = None) -> "Run":
        from exporter.data.corpus import read_corpus
        from exporter.scorer.settings import read_settings

        settings, corpus = read_settings(self.settings), read_corpus(self.data)
        from exporter.scorer.training import Run

        return Run(corpus, settings, self.folder, large_model or (self.longformer() if self.teacher else None))


def with_work(command: Command) -> Command:
    @click.argument("data", type=PATH)
    @click.option("--settings", type=PATH, metavar="FILE", help="A TOML file of the scorer's settings to change.")
    @click.option("--run", "folder", type=PATH, metavar="DIR", default="runs", help="Where checkpoints are kept.")
    @click.option("--teacher", type=click.Choice(["cpu", "paper"]), help="The Longformer's preset.")
    @click.option("--teacher-settings", type=PATH, metavar="FILE", help="A TOML file of changes to the preset.")
    @wraps(command)
    def start(**given: Any) -> None:
        require_extra()
        command(Work(**{name: given.pop(name) for name in Work.__annotations__}), **given)

    return start


@click.group(cls=Program)
def precis_export() -> None:
    """Make and measure model packs. Needs a connection once, to fetch the encoder. Run a command again to resume."""


precis_export.add_command(levels)
precis_export.add_command(judge)
precis_export.add_command(ideas)


@precis_export.command()
@with_work
@click.option("--out", type=PATH, metavar="DIR", required=True, help="The folder for the pack.")
def train(work: Work, out: Path) -> None:
    """Train the scorer on all of DATA, export to INT8, and write a pack. With --teacher, distil into it."""
    run = work.scorer()
    from exporter.card import write_card
    from exporter.scorer.packing import write_pack

    accuracy = json.loads(run.figures.read_bytes()) if run.figures.exists() else {}
    write_pack(run, run.train_scorer(), out, accuracy)
    write_card(out, "card.md", settings=run.settings, large_model=run.large_model and run.large_model.settings)
    say(f"Wrote the pack in {out}.")


@precis_export.command()
@with_work
@development_option
def evaluate(work: Work, development: bool) -> None:
    """Leave one source of DATA out at a time, and measure the scorer's INT8 pack on it."""
    run = work.scorer()
    from exporter import card
    from exporter.scorer import evaluation

    accuracy = evaluation.evaluate(run, development=development)
    if not development:
        run.figures.write_text(json.dumps(accuracy), encoding="utf-8")
    click.echo(card.render("accuracy.md", accuracy=accuracy))


@precis_export.command()
@with_work
@click.option("--out", type=PATH, metavar="DIR", help="Write a pack that scores with the Longformer.")
@click.option("--base", type=PATH, metavar="DIR", help="The pack that gives it key phrases and the relevance check.")
@click.option("--folds", is_flag=True, help="Train with each source left out, for `ablate`, and not on all of them.")
def longformer(work: Work, out: Path | None, base: Path | None, folds: bool) -> None:
    """Train the published design, a Longformer, on DATA. For GPUs, run it under `accelerate launch`."""
    if out and folds:
        raise click.UsageError("A pack is trained on all the sources. Give --out or --folds, not both.")
    run = work.longformer()
    from appliance.inference.pack import DEFAULT_PACK
    from exporter.card import write_card
    from exporter.longformer.packing import write_longformer_pack

    for source in run.corpus.sources if folds else ():
        run.train(source)
    scorer = None if folds else run.train()
    if scorer is not None and out and run.is_main_process:
        write_longformer_pack(run, scorer, base or DEFAULT_PACK, out)
        write_card(out, "longformer-card.md", settings=run.settings, summaries=len(run.corpus.summaries))
        say(f"Wrote the pack in {out}.")


@precis_export.command()
@with_work
@development_option
@click.option("--rows", type=click.IntRange(1), default=250, show_default=True, help="Summaries of each source.")
def ablate(work: Work, development: bool, rows: int) -> None:
    """Measure the Longformer, and the scorer without distillation and with it, leaving each source out."""
    large_model = work.longformer()
    from exporter import card
    from exporter.scorer import ablation

    table = ablation.ablate(work.scorer(large_model), large_model, rows, development=development)
    click.echo(card.render("ablation.md", table=table))


@precis_export.command()
@click.argument("lessons", nargs=-1, type=PATH)
@click.option("--base", type=PATH, metavar="DIR", help="The pack to add it to. By default, the one that ships.")
@click.option("--out", type=PATH, metavar="DIR", required=True, help="A new folder for the pack.")
def static(lessons: tuple[Path, ...], base: Path | None, out: Path) -> None:
    """Write a pack that also has a static INT8 (QDQ) encoder, for TensorRT. LESSONS set its scales, or samples do."""
    require_extra()
    if out.exists():
        raise PrecisError(f"{out} is there already. Name a new folder.")
    from appliance.inference.pack import DEFAULT_PACK
    from appliance.kinds.sample import SAMPLES
    from exporter.onnx.static import write_static_pack

    gap = write_static_pack(base or DEFAULT_PACK, lessons or sorted(SAMPLES.glob("*.md")), out)
    say(f"Wrote the pack in {out}. On this CPU, its static encoder is within {gap:.3f} of the references.")
