"""Opening a seat on this terminal, and opening it again after a fault or a restore."""

import codecs
import gc
import signal
import sys
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from textual._styles_cache import StylesCache

from appliance.errors import PrecisError
from appliance.store.database import DamagedStoreError, Store
from appliance.store.home import DAMAGE_NOTE, default_home, log_fault
from appliance.worker.presence import Presence
from tui.app import Seat

_HEALTHY_SECONDS = 3  # a seat that fails sooner than this would only fail again
_RESTARTED = "Something went wrong, so this seat started again. Sign in to carry on from your draft."
_RESTORED = "A backup has been restored. Sign in with the PIN or password that you had when it was made."


def run_seat() -> None:
    """Open the classroom on this terminal. After a fault it starts again, and never drops a student into a shell."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise PrecisError("The classroom needs a terminal. Run it in one, or see the commands with: precis --help")
    _tolerate_stray_bytes()
    _forget_closed_screens()
    gc.freeze()  # redrawing makes many small objects, which by default would set off a collection every 700
    gc.set_threshold(20_000, 1, 1)  # closed screens are old garbage: left for long, they cost memory and a long pause
    for key in (signal.SIGINT, signal.SIGQUIT, signal.SIGTSTP):
        signal.signal(key, signal.SIG_IGN)
    greeting, presence = "", None
    while True:
        store, was_rescued = _open_store(default_home())
        presence = presence or Presence(store.home)
        seat, started = Seat(store, presence, greeting=_RESTORED if was_rescued else greeting), time.monotonic()
        with closing(store):
            seat.run()
        if seat.is_outdated:
            greeting = "" if (store.home / DAMAGE_NOTE).exists() else _RESTORED
            continue
        if seat.fault is None:
            return
        log_fault(store.home, "seat", getattr(seat.fault, "error", seat.fault))  # a flow's fault comes wrapped
        if greeting == _RESTARTED and time.monotonic() - started < _HEALTHY_SECONDS:
            raise PrecisError(f"The classroom keeps failing. Saved work is safe. See the log in {store.home}.")
        greeting = _RESTARTED


def _open_store(home: Path) -> tuple[Store, bool]:
    """The store, and whether it was damaged and has just been restored."""
    with suppress(DamagedStoreError):
        if not (home / DAMAGE_NOTE).exists():
            return Store(home), False
    from tui.transfer.rescue import Rescue

    rescue = Rescue(home)
    rescue.run()
    if rescue.fault:
        log_fault(home, "rescue", rescue.fault)
    return Store(home), rescue.is_outdated


def _forget_closed_screens() -> None:
    """Textual caches this method by its instance, which keeps all that the last 1,024 widgets drew. One will do."""
    StylesCache.get_inner_outer = StylesCache().get_inner_outer  # type: ignore[method-assign]


def _tolerate_stray_bytes() -> None:
    """Textual's input thread dies on a byte that is not UTF-8 (textual #6456), and has no setting for it."""
    from textual.drivers import linux_driver

    vars(linux_driver)["getincrementaldecoder"] = lambda name: partial(codecs.getincrementaldecoder(name), "replace")
