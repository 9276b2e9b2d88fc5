"""Automatic backups, taken beside the worker so that no student waits for one."""

import threading
import time
from contextlib import closing, suppress

from appliance.errors import PrecisError
from appliance.store.database import Store
from appliance.store.faults import DamagedStoreError, StoreError
from appliance.store.home import BACKUP_FAULT, DAMAGE_NOTE, log_fault, private_file
from appliance.transfer.local_backups import LocalBackups

BACKUP_SECONDS = 30 * 60  # of running time, which no change of the clock can stretch
_LOOK_SECONDS = 2
_DAMAGED = "The store is damaged. Press 6, and restore a backup."


class BackupScheduler:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._thread: threading.Thread | None = None
        self._next_look = self._next_backup = time.monotonic()
        self._erasures = 0

    def when_idle(self) -> None:
        """Back up at the start, every half hour, and after an erasure. Cheap enough to call all the time."""
        now = time.monotonic()
        if now < self._next_look or (self._thread and self._thread.is_alive()):
            return
        self._next_look, erasures = now + _LOOK_SECONDS, self._erasures
        with suppress(StoreError):  # the round itself reports it
            erasures = self._store.value("SELECT count(*) FROM erasures")
        if now >= self._next_backup or erasures != self._erasures:
            self._next_backup, self._erasures = now + BACKUP_SECONDS, erasures
            self._thread = threading.Thread(target=self._in_thread, name="backup")
            self._thread.start()

    def finish(self) -> None:
        """Back up the end of the lesson."""
        if self._thread:
            self._thread.join()
        run_backup(self._store)

    def _in_thread(self) -> None:
        with closing(self._store):
            run_backup(self._store)


def run_backup(store: Store) -> None:
    """One round. What goes wrong is noted beside the store, which may be past writing to, for teachers to see."""
    backups, fault, damage = LocalBackups(store.home), store.home / BACKUP_FAULT, store.home / DAMAGE_NOTE
    try:
        backups.back_up(store)
        backups.scrub(store)
    except (PrecisError, OSError) as error:
        with suppress(OSError):
            log_fault(store.home, "backup", error)
            private_file(fault).write_text(_DAMAGED if isinstance(error, DamagedStoreError) else str(error), "utf-8")
    else:
        with suppress(OSError):
            fault.unlink(missing_ok=True)
            damage.unlink(missing_ok=True)
