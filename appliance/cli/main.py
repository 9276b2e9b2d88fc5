"""The `precis` command. Commands import their work when they run, so that `--help` is instant."""

import importlib
import pkgutil

import click

from appliance.cli import commands
from appliance.cli.output import Program
from appliance.errors import PrecisError


class Precis(Program):
    """Looks for the cause of an unforeseen fault in the box's disk and its store, before it is taken for a bug."""

    def explain(self, error: Exception) -> PrecisError | None:
        from appliance.store.disk import disk_fault
        from appliance.store.faults import note_damage
        from appliance.store.home import default_home
        from appliance.transfer.copies import is_damaged

        if isinstance(error, OSError) and (fault := disk_fault(default_home())):
            return PrecisError(fault)
        return note_damage(default_home()) if is_damaged(default_home()) else None


@click.group(cls=Precis, invoke_without_command=True)
@click.version_option(package_name="precis-classroom")
@click.pass_context
def precis(context: click.Context) -> None:
    """Feedback on students' writing, with no internet. With no command, opens the classroom."""
    if context.invoked_subcommand is None:
        from tui.launch import run_seat

        run_seat()


for module in pkgutil.iter_modules(commands.__path__):
    precis.add_command(getattr(importlib.import_module(f"{commands.__name__}.{module.name}"), module.name))
