import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from appliance.cli.output import PATH, json_option, print_json, say
from appliance.errors import PrecisError

Result = TypeVar("Result")
PASSPHRASE = "PRECIS_PASSPHRASE"  # not an option, which every user of the box could see in its list of processes


@click.command()
@click.argument("folder", metavar="DIR", type=PATH)
@click.option("--encrypt", is_flag=True, help=f"Lock it with a passphrase, which is asked for or is in ${PASSPHRASE}.")
@json_option
def backup(folder: Path, encrypt: bool, as_json: bool) -> None:
    """Save the whole store in DIR as one checksummed file. The class can keep working."""
    from appliance.store.database import Store
    from appliance.store.saving import SAFE_TO_PULL
    from appliance.transfer.backup import back_up

    passphrase = os.environ.get(PASSPHRASE, "")
    if encrypt and not (passphrase := passphrase or _ask("Passphrase", twice=True)):
        raise PrecisError(f"--encrypt needs a passphrase. Type one, or set {PASSPHRASE}.")
    path = back_up(Store(), folder, passphrase)
    if as_json:
        print_json({"file": str(path), "bytes": path.stat().st_size, "encrypted": bool(passphrase)})
    say(f"Saved {path}\n{SAFE_TO_PULL}")
    if passphrase:
        say("It is encrypted. Without its passphrase, nobody can restore it.")


class Keyring:
    """Opens archives with the passphrase that last worked, and asks when that does not."""

    def __init__(self) -> None:
        self._passphrase = os.environ.get(PASSPHRASE, "")

    def open(self, path: Path, opener: Callable[[str], Result]) -> Result:
        from appliance.transfer.archive import PassphraseError

        try:
            return opener(self._passphrase)
        except PassphraseError as error:
            if not (typed := _ask(f"Passphrase of {path.name!r}")):
                raise PrecisError(f"{error} Scripts can set {PASSPHRASE}.") from error
        self._passphrase = typed
        return opener(typed)


def _ask(prompt: str, *, twice: bool = False) -> str:
    if sys.stdin.isatty():
        return str(click.prompt(prompt, hide_input=True, confirmation_prompt=twice, err=True))
    return sys.stdin.readline().rstrip("\r\n")
