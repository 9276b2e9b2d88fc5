"""The commands that train the judge and the ranking of main ideas."""

import json
from pathlib import Path

import click

from appliance.cli.output import PATH, say
from exporter.extra import require_extra


@click.command()
@click.argument("data", type=PATH)
@click.option("--out", type=PATH, metavar="DIR", required=True, help="The folder for the judge.")
@click.option("--settings", type=PATH, metavar="FILE", help="A TOML file of the judge's settings to change.")
@click.option("--run", "runs", type=PATH, metavar="DIR", default="runs", help="Where checkpoints are kept.")
def judge(data: Path, out: Path, settings: Path | None, runs: Path) -> None:
    """Fine-tune the judge on DATA, export it to INT8, and write it with its model card."""
    require_extra()
    from exporter.judge.distilling import ScreenRun
    from exporter.judge.packing import write_judge
    from exporter.judge.settings import read_judge_settings
    from exporter.judge.training import JudgeRun

    run = JudgeRun(data, read_judge_settings(settings), runs)
    run.train()
    write_judge(run, ScreenRun(run).train() if run.settings.screen_passes else None, out)
    say(f"Wrote the judge in {out}.")


@click.command()
@click.argument("data", type=PATH)
@click.option("--out", type=PATH, metavar="FILE", required=True, help="The JSON file for the weights.")
def ideas(data: Path, out: Path) -> None:
    """Learn from DATA which of a lesson's sentences state its main ideas, and when a summary is like them."""
    require_extra()
    from appliance.inference.pack import default_pack
    from exporter.data.labelled import LabelledLesson, read_records
    from exporter.judge.likeness import fit_likeness
    from exporter.judge.ranking import fit_ranking

    lessons, encoder = read_records(data / "ideas" / "training.jsonl", LabelledLesson), default_pack().encoder
    weights = fit_ranking(lessons, encoder) | {"said": fit_likeness(lessons, encoder)}
    out.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")
    say(f"Wrote the weights in {out}.")
