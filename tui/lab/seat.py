"""A seat for someone at another machine: all that SSH and the browser can run."""

import fcntl
import os
import select
import sys
import termios
from contextlib import closing, suppress
from ipaddress import ip_address
from pathlib import Path

from appliance.classroom.sign_in import SignIn
from appliance.errors import PrecisError
from appliance.store.database import DamagedStoreError, Store
from appliance.store.home import default_home, log_fault
from appliance.text.terminal import printable
from appliance.worker.presence import LAB, PEER

_READING_SECONDS = 10  # some terminals close their window as soon as the seat does


def seat_command(most: int) -> list[str]:
    """Run it from `/`, as Python imports from its working folder first."""
    return [sys.executable, "-m", __name__, str(most)]


def take_place(home: Path, most: int) -> None:
    """A place is one locked byte of a file, which this process holds until it ends, however it ends."""
    places = os.open(home / LAB / "places.lock", os.O_RDWR | os.O_CREAT, 0o600)
    for place in range(most):
        with suppress(BlockingIOError, PermissionError):
            fcntl.lockf(places, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, place)
            return
    raise PrecisError(f"Sorry, every seat is in use (this box has {most}). Try again when someone has left.")


def _check_set_up(home: Path) -> None:
    """Or the first student to connect would become the teacher."""
    if ip_address(os.environ[PEER]).is_loopback:
        return
    with suppress(DamagedStoreError), closing(Store(home)) as store:
        if SignIn(store).is_first_run:
            raise PrecisError("This box is not ready yet. A teacher must first make their account at the box itself.")


def sit(most: int) -> int:
    if "SSH_ORIGINAL_COMMAND" in os.environ or not os.isatty(0):
        print("This is a classroom. It runs no commands and copies no files. Use ssh in a terminal.", file=sys.stderr)
        return 2
    with suppress(OSError):  # sshd has done it already
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)  # so that a dropped connection hangs the seat up, and it saves
    home = default_home()
    try:
        take_place(home, most)
        _check_set_up(home)
        os.nice(5)  # when a whole class hands in, the worker goes first
        from tui.launch import run_seat

        with suppress(OSError):
            os.chdir(Path.home())

        run_seat()
    except PrecisError as refusal:
        message = str(refusal)
    except Exception as error:
        log_fault(home, "seat", error)
        message = "This seat could not carry on. Saved work is safe. Try again, or tell your teacher."
    else:
        return 0
    with suppress(OSError):
        print(f"\n  Précis\n\n  {printable(message)}\n", flush=True)
        select.select([0], [], [], _READING_SECONDS if "SSH_TTY" in os.environ else 0)
    return 2


if __name__ == "__main__":
    sys.exit(sit(int(sys.argv[1])))
