"""Putting a backup in the store's place."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from appliance.classroom.box import describe_time
from appliance.classroom.people.known_names import known_digests, remember_digests
from appliance.classroom.people.roster import apply_erasures
from appliance.classroom.records import Reason
from appliance.classroom.work.flags import raise_flag
from appliance.errors import PrecisError
from appliance.store.database import BUSY_SECONDS, Store
from appliance.store.disk import disk_fault, require_room
from appliance.store.faults import FILE_FAULTS, DamagedStoreError, translate_store_errors
from appliance.store.home import BACKUP_FAULT, DAMAGE_NOTE, STORE, installed_pack, private_file
from appliance.store.saving import CHUNK, deliver
from appliance.transfer import archive
from appliance.transfer.copies import has_data, snapshot, unpacked
from appliance.transfer.local_backups import DAMAGED, REPLACED, LocalBackups
from appliance.transfer.merge import bring_back

_LOCKING = ("BEGIN EXCLUSIVE", "PRAGMA locking_mode = EXCLUSIVE", "COMMIT")
_DAMAGED = "a damaged store"


@dataclass(frozen=True)
class Restoration:
    """A backup that has been unpacked and checked. Nothing changes until `apply`."""

    home: Path
    incoming: Store
    description: str
    replaces: str  # what the store holds now; empty if it has no data
    warning: str = ""

    def apply(self) -> Path | None:
        """Replace the store in one commit. Returns where the old one is kept, if it had data."""
        backups = LocalBackups(self.home)
        with backups.lock(), closing(self.incoming), translate_store_errors(self.home):
            require_room(self.home, 2 * self.incoming.path.stat().st_size)  # the new pages, and the journal
            try:
                kept = self._replace_sound(backups)
            except DamagedStoreError:
                kept = self._replace_damaged(backups)
            for note in (DAMAGE_NOTE, BACKUP_FAULT):
                (self.home / note).unlink(missing_ok=True)
        with suppress(PrecisError), closing(Store(self.home)) as store:  # the worker would try again
            backups.scrub(store)  # the backup may record erasures that this box had not heard of
        return kept

    def _replace_sound(self, backups: LocalBackups) -> Path | None:
        with closing(Store(self.home)) as store:
            # Locked until it closes, so that no attempt arrives after the old store is kept and before it is replaced.
            for statement in _LOCKING:
                store.run(statement)
            apply_erasures(self.incoming, backups.erased(store))
            with snapshot(store) as copy:
                remember_digests(self.incoming, known_digests(copy))
                kept = backups.keep(copy, REPLACED) if has_data(copy) else None
            self._copy_over(store.connection)
        return kept

    def _replace_damaged(self, backups: LocalBackups) -> Path | None:
        """The file is rewritten in place: seats may have it open, and two files must never share one journal."""
        path, kept = private_file(self.home / STORE), None
        # Closing any descriptor of the file would end the lock, so this one outlives the connection.
        with path.open("rb") as file, closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as target:
            with suppress(*FILE_FAULTS):  # if it cannot be locked, nobody can write to it either
                target.executescript(";".join(_LOCKING))
            if path.stat().st_size:
                with deliver(backups.folder, is_own_disk=True) as delivery:
                    delivery.write(iter(partial(file.read, CHUNK), b""))
                    kept = delivery.replace(backups.next_path(DAMAGED, ".db"))
                self._bring_back_later_work(backups, kept)
            apply_erasures(self.incoming, backups.erased())
            with suppress(*FILE_FAULTS):
                self._copy_over(target)
                return kept
        os.truncate(path, 0)  # not even its header is left
        with closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as target:
            self._copy_over(target)
        return kept

    def _bring_back_later_work(self, backups: LocalBackups, damaged: Path) -> None:
        """If that fails the restore goes on, as the damaged file is kept."""
        note = "The store was damaged, and has been restored. Check the latest work and marks."
        with suppress(PrecisError, *FILE_FAULTS), backups.salvaged(damaged) as rescued:
            backups.erased(rescued)
            backups.keep_rescued(damaged, rescued)
            remember_digests(self.incoming, known_digests(rescued))
            if rescued.box == self.incoming.box:
                note += f" Attempts rescued since the backup: {bring_back(self.incoming, rescued).attempts:,}."
        raise_flag(self.incoming, Reason.DAMAGE, note=note)

    def _copy_over(self, target: sqlite3.Connection) -> None:
        self.incoming.run("UPDATE this_box SET era = ?, worker_fault = ''", secrets.randbits(62))
        self.incoming.rebuild_if_needed()
        self.incoming.connection.backup(target)


@contextmanager
def restoring(path: Path, home: Path, passphrase: str = "") -> Iterator[Restoration]:
    label = archive.read_label(path, archive.BACKUP)
    if fault := disk_fault(home):
        raise PrecisError(fault)
    with ExitStack() as stack:
        try:
            with closing(Store(home)) as store:
                replaces = _DAMAGED if (home / DAMAGE_NOTE).exists() else _contents(store) if has_data(store) else ""
        except DamagedStoreError:
            replaces = _DAMAGED if (home / STORE).stat().st_size else ""
        incoming = stack.enter_context(unpacked(path, home, passphrase))
        apply_erasures(incoming, LocalBackups(home).erased())
        description = f"a sound backup of {label.box} on {describe_time(label.time)}, with {_contents(incoming)}"
        if warning := _lacking_pack(label.model_pack, home):
            raise_flag(incoming, Reason.PACK, note=warning)
        incoming.close()  # `apply` may run on another thread
        yield Restoration(home, incoming, description, replaces, warning)


@contextmanager
def mending(home: Path) -> Iterator[Restoration]:
    """For a damaged store with no backup: what can be read in it takes its place."""
    with LocalBackups(home).salvaged(home / STORE) as rescued:
        if not rescued.row("SELECT 1 FROM teachers"):  # or whoever came first would become the teacher
            raise PrecisError(f"{home / STORE} is too damaged to mend. Restore a backup from a stick.")
        description = f"all that can still be read: {_contents(rescued)}"
        rescued.close()
        yield Restoration(home, rescued, description, _DAMAGED)


def _lacking_pack(wanted: str, home: Path) -> str:
    if not wanted or ((pack := installed_pack(home)) and pack.name == wanted):
        return ""
    return (
        f"Install the model pack {wanted} again, under Files. The backup's box scored summaries with it, but a backup "
        "does not hold it. Until then, new summaries are scored by another pack, and may get different results."
    )


def _contents(store: Store) -> str:
    counts = {noun: store.value(f"SELECT count(*) FROM {noun}s") for noun in ("student", "lesson", "attempt")}
    students, lessons, attempts = (f"{n:,} {noun}{'' if n == 1 else 's'}" for noun, n in counts.items())
    return f"{students}, {lessons} and {attempts}"
