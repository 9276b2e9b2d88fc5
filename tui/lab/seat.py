"""A seat for someone at another machine: all that SSH and the browser can run."""

import fcntl
import os
import select
import sys
import termios
from contextlib import closing, suppress
from ipaddress import ip_address
from pathlib import Path
from typing import TextIO

from appliance.classroom.people.guesses import PEER
from appliance.classroom.sign_in import SignIn
from appliance.errors import PrecisError
from appliance.store.database import Store
from appliance.store.faults import DamagedStoreError
from appliance.store.home import default_home, lock_file, log_fault
from appliance.text.terminal import printable
from appliance.worker.presence import LAB

FULL = "Sorry, Précis is full. Try again when someone has left."
_TOO_MANY = "This computer has Précis open too many times. Sign in on one of them, or close some."
_READING_SECONDS = 10  # some terminals close their window as soon as the seat does


def seat_command(most: int) -> list[str]:
    """Run it from `/`, as Python imports from its working folder first."""
    return [sys.executable, "-m", __name__, str(most)]


def _take_place(path: Path, places: int, refusal: str) -> TextIO:
    """A place is one locked byte of a file. It is held until the file is closed or this process ends, in any way."""
    file = lock_file(path)
    for place in range(places):
        with suppress(BlockingIOError, PermissionError):
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, place)
            return file
    file.close()
    raise PrecisError(refusal)


def _wait_to_sign_in(home: Path, most: int) -> TextIO:
    """One machine can hold half the seats at the sign-in screen. A whole room may be behind one address."""
    peer = ip_address(os.environ[PEER])
    places = most if peer.is_loopback else (most + 1) // 2
    return _take_place(home / LAB / f"signing-in-{peer}.lock", places, _TOO_MANY)


def _check_set_up(home: Path) -> None:
    """Or the first student to connect would become the teacher."""
    if ip_address(os.environ[PEER]).is_loopback:
        return
    with suppress(DamagedStoreError), closing(Store(home)) as store:
        if SignIn(store).is_first_run:
            raise PrecisError("Précis is not ready yet. A teacher must first make their account on its own screen.")


def sit(most: int) -> int:
    if "SSH_ORIGINAL_COMMAND" in os.environ or not os.isatty(0):
        print("This is a classroom. It runs no commands and copies no files. Use ssh in a terminal.", file=sys.stderr)
        return 2
    with suppress(OSError):  # sshd has done it already
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)  # so that a dropped connection hangs the seat up, and it saves
    home = default_home()
    try:
        place = _take_place(home / LAB / "places.lock", most, FULL)
        waiting = _wait_to_sign_in(home, most)
        _check_set_up(home)
        os.nice(5)  # when a whole class hands in, the worker goes first
        from tui.launch import run_seat

        with suppress(OSError):
            os.chdir(Path.home())

        with place:
            run_seat(on_sign_in=waiting.close)
    except PrecisError as refusal:
        message = str(refusal)
    except Exception as error:
        log_fault(home, "seat", error)
        message = "Précis could not carry on. Saved work is safe. Try again, or tell your teacher."
    else:
        return 0
    with suppress(OSError):
        print(f"\n  Précis\n\n  {printable(message)}\n", flush=True)
        select.select([0], [], [], _READING_SECONDS if "SSH_TTY" in os.environ else 0)
    return 2


if __name__ == "__main__":
    sys.exit(sit(int(sys.argv[1])))
