from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

from appliance.cli.commands.backup import Keyring
from appliance.cli.output import PATH, json_option, print_json, say


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATH)
@json_option
def merge(files: tuple[Path, ...], as_json: bool) -> None:
    """Add other boxes' backups to this store, for reports on them all. Order and repeats do not matter.

    A folder stands for all the backups in it.
    """
    from appliance.store.database import Store
    from appliance.transfer.merge import checked_backups
    from appliance.transfer.merge import merge as merge_one

    paths = checked_backups(files)
    store, keyring = Store(), Keyring()
    for path in paths:
        merged = keyring.open(path, partial(merge_one, store, path))
        if as_json:
            print_json({"file": str(path), **asdict(merged)})
        say(f"{path.name}: {merged.summary}")
