import shutil
import textwrap
from dataclasses import asdict
from pathlib import Path

import click

from appliance.cli.output import json_option, pack_option, print_json
from appliance.text.terminal import printable

_COLOURS = {"ok": "green", "warning": "yellow", "fault": "red"}
_MARGIN = " " * 17


@click.command()
@pack_option
@json_option
def doctor(pack: Path | None, as_json: bool) -> None:
    """Check the pack, store, disk, clock, worker, backups and speed, and say what to do. Exits with 1 on a fault."""
    from appliance.doctor.examination import examine
    from appliance.doctor.finding import State
    from appliance.store.home import default_home

    states, width = [], max(shutil.get_terminal_size().columns - len(_MARGIN), 30)
    for finding in examine(default_home(), pack):
        states.append(finding.state)
        if as_json:
            print_json(asdict(finding))
            continue
        paragraphs = printable(f"{finding.found}\n{finding.advice}").splitlines()
        lines = (line for text in paragraphs for line in textwrap.wrap(text, width, break_long_words=False))
        state = click.style(f"{finding.state.value:<9}", fg=_COLOURS[finding.state.value], bold=True)
        click.echo(f"{finding.check.title():<8}{state}" + f"\n{_MARGIN}".join(lines))
    if State.FAULT in states:
        raise SystemExit(1)
