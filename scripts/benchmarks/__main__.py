"""Runs each benchmark in a process of its own, so that one's imports never weigh on another's memory."""

import compileall
import os
from multiprocessing import get_context
from pathlib import Path

import click

from scripts.benchmarks.measuring import run_benchmark

BENCHMARKS = (
    "scoring",
    "commands",
    "files",
    "meaning",
    "trust",
    "keyphrases",
    "classroom",
    "api",
    "essay",
    "essay_speed",
    "first_questions",
    "proofreading",
    "levels",
    "levels_speed",
    "answers",
    "transfer",
    "term",
    "lab",
)
SLOW = ("school", "damage", "folds", "kills")


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*BENCHMARKS, *SLOW]))
@click.option("--data", type=click.Path(exists=True, path_type=Path), required=True, help="See docs/exporter.md.")
@click.option("--cores", type=click.IntRange(1), help="Use only so many cores.")
def bench(names: tuple[str, ...], data: Path, cores: int | None) -> None:
    """Print each figure beside its target. With no name, runs all but `school`, `damage`, `folds` and `kills`."""
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])
    for package in ("appliance", "tui"):  # as on an installed box
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    for name in names or BENCHMARKS:
        click.echo(f"\n== {name}")
        process = get_context("spawn").Process(target=run_benchmark, args=(name, data))
        process.start()
        process.join()
        if process.exitcode:
            raise SystemExit(process.exitcode)


if __name__ == "__main__":
    bench(prog_name="scripts/bench")
