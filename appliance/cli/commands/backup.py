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
@click.option("--encrypt", is_flag=True, help=f"Lock it with a passphrase instead, asked for or in ${PASSPHRASE}.")
@click.option("--no-encrypt", "readable", is_flag=True, help="Leave it readable by anyone who has the file.")
@json_option
def backup(folder: Path, encrypt: bool, readable: bool, as_json: bool) -> None:
    """Save the whole store in DIR as one encrypted file. The class can keep working.

    On another box, any teacher's password or recovery code opens it. A box with no teacher cannot lock it that way.
    """
    from appliance.store.database import Store
    from appliance.store.saving import SAFE_TO_PULL
    from appliance.transfer.archive import BACKUP, read_label
    from appliance.transfer.backup import back_up, describe_backup

    if encrypt and readable:
        raise click.UsageError("Use --encrypt or --no-encrypt, not both.")
    passphrase = "" if readable else os.environ.get(PASSPHRASE, "")
    if encrypt and not (passphrase := passphrase or _ask("Passphrase", twice=True)):
        raise PrecisError(f"--encrypt needs a passphrase. Type one, or set {PASSPHRASE}.")
    path = back_up(Store(), folder, passphrase, readable=readable)
    if as_json:
        encrypted = read_label(path, BACKUP).is_encrypted
        print_json({"file": str(path), "bytes": path.stat().st_size, "encrypted": encrypted})
    say(f"Saved {path}\n{describe_backup(path)}\n{SAFE_TO_PULL}")


class Keyring:
    """Opens archives with the passphrase that last worked, and asks when that does not."""

    def __init__(self) -> None:
        self._passphrase = os.environ.get(PASSPHRASE, "")

    def open(self, path: Path, opener: Callable[[str], Result]) -> Result:
        from appliance.transfer.archive import PassphraseError

        try:
            return opener(self._passphrase)
        except PassphraseError as error:
            if sys.stdin.isatty():
                say(str(error))
            if not (typed := _ask("Type it")):
                raise PrecisError(f"{error} Scripts can set {PASSPHRASE}.") from error
        self._passphrase = typed
        return opener(typed)


def _ask(prompt: str, *, twice: bool = False) -> str:
    if sys.stdin.isatty():
        return str(click.prompt(prompt, hide_input=True, confirmation_prompt=twice, err=True))
    return sys.stdin.readline().rstrip("\r\n")
