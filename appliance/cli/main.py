"""The `precis` command. Commands import their work when they run, so that `--help` is instant."""

import importlib
import pkgutil

import click

from appliance.cli import commands
from appliance.cli.output import Program


@click.group(cls=Program, invoke_without_command=True)
@click.version_option(package_name="precis-classroom")
@click.pass_context
def precis(context: click.Context) -> None:
    """Feedback on students' writing, with no internet. With no command, opens the classroom."""
    if context.invoked_subcommand is None:
        from tui.launch import run_seat

        run_seat()


for module in pkgutil.iter_modules(commands.__path__):
    precis.add_command(getattr(importlib.import_module(f"{commands.__name__}.{module.name}"), module.name))
