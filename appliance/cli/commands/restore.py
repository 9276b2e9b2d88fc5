import sys
from contextlib import ExitStack
from pathlib import Path

import click

from appliance.cli.commands.backup import Keyring
from appliance.cli.output import PATH, json_option, print_json, say
from appliance.errors import PrecisError


@click.command()
@click.argument("file", type=PATH, required=False)
@click.option("--last", is_flag=True, help="Use the last good automatic backup on this box, in place of FILE.")
@click.option("--yes", is_flag=True, help="Replace a store that has data without asking.")
@json_option
def restore(file: Path | None, last: bool, yes: bool, as_json: bool) -> None:
    """Check a backup, and put it in the store's place. What it replaces is kept.

    If the store is damaged, the later work that can still be read in it is brought back too.
    """
    from appliance.store.home import STORE, default_home
    from appliance.transfer.copies import is_damaged
    from appliance.transfer.local_backups import LocalBackups
    from appliance.transfer.restore import mending, restoring

    home = default_home()
    if last == bool(file):
        raise click.UsageError("Name a backup FILE, or use --last.")
    if file is None and (good := LocalBackups(home).last_good()):
        file = good.path
    with ExitStack() as stack:
        if path := file:
            plan = Keyring().open(path, lambda passphrase: stack.enter_context(restoring(path, home, passphrase)))
        elif is_damaged(home):
            plan, file = stack.enter_context(mending(home)), home / STORE
        else:
            raise PrecisError(f"{home} has no good automatic backup. Name a backup on a stick: precis restore FILE")
        say(f"This is {plan.description}.")
        if plan.warning:
            say(plan.warning)
        if plan.replaces and not (yes or _agrees(plan.replaces)):
            raise PrecisError(f"{file} was not restored, as this box has {plan.replaces}. Add --yes to replace that.")
        kept = plan.apply()
    if as_json:
        print_json({"file": str(file), "replaced": kept and str(kept)})
    say("Restored." + (f" What it replaced is kept as {kept}" if kept else ""))


def _agrees(replaced: str) -> bool:
    click.echo(f"This box has {replaced}. Replace that? [y/N] ", nl=not sys.stdin.isatty(), err=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
