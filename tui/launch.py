"""Opening a seat on this terminal, and opening it again after a fault or a restore."""

import gc
import signal
import sys
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from appliance.errors import PrecisError
from appliance.store.database import Store
from appliance.store.faults import DamagedStoreError, note_damage
from appliance.store.home import DAMAGE_NOTE, default_home, log_fault
from appliance.worker.presence import Presence
from tui.app import Seat
from tui.textual_private import forget_closed_screens, tolerate_stray_bytes

_HEALTHY_SECONDS = 3  # a seat that fails sooner than this would only fail again
_RESTARTED = "Something went wrong, so Précis started again. Sign in to carry on from your draft."
_RESTORED = "A backup has been restored. Sign in with the PIN or password that you had when it was made."


def run_seat(on_sign_in: Callable[[], None] = lambda: None) -> None:
    """Open the classroom on this terminal. After a fault it starts again, and never drops a student into a shell."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise PrecisError("The classroom needs a terminal. Run it in one, or see the commands with: precis --help")
    tolerate_stray_bytes()
    forget_closed_screens()
    gc.freeze()  # redrawing makes many small objects, which by default would set off a collection every 700
    gc.set_threshold(20_000, 1, 1)  # closed screens are old garbage: left for long, they cost memory and a long pause
    for key in (signal.SIGINT, signal.SIGQUIT, signal.SIGTSTP):
        signal.signal(key, signal.SIG_IGN)
    home, greeting, presence, is_damaged = default_home(), "", None, False
    while True:
        if (is_damaged or (home / DAMAGE_NOTE).exists()) and _rescue(home):
            greeting = _RESTORED
        try:
            store = Store(home)
            presence = presence or Presence(home)
            seat, started = Seat(store, presence, greeting=greeting), time.monotonic()
        except DamagedStoreError:
            is_damaged = True
            continue
        seat.after_sign_in, is_damaged = on_sign_in, False
        with closing(store):
            seat.run()
        if seat.is_outdated:
            greeting = "" if (home / DAMAGE_NOTE).exists() else _RESTORED
            continue
        if seat.fault is None:
            return
        log_fault(home, "seat", getattr(seat.fault, "error", seat.fault))  # a flow's fault comes wrapped
        is_damaged = _finds_damage(home)
        if not is_damaged and greeting == _RESTARTED and time.monotonic() - started < _HEALTHY_SECONDS:
            raise PrecisError(f"The classroom keeps failing. Saved work is safe. See the log in {home}.")
        greeting = _RESTARTED


def _finds_damage(home: Path) -> bool:
    from appliance.transfer.copies import is_damaged

    return is_damaged(home)


def _rescue(home: Path) -> bool:
    """Whether the store has been restored."""
    from tui.transfer.rescue import Rescue

    rescue = Rescue(home)
    rescue.run()
    if rescue.fault:
        log_fault(home, "rescue", rescue.fault)
        raise note_damage(home)
    return rescue.is_outdated
