"""Putting a backup in the store's place."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from appliance.classroom.box import describe_time
from appliance.classroom.people.known_names import known_digests, remember_digests
from appliance.classroom.people.roster import apply_erasures
from appliance.store.database import BUSY_SECONDS, DamagedStoreError, Store, translate_store_errors
from appliance.store.disk import require_room
from appliance.store.home import BACKUP_FAULT, DAMAGE_NOTE, STORE, private_file
from appliance.store.saving import deliver, read_chunks
from appliance.transfer import archive
from appliance.transfer.backup import has_data, snapshot, unpacked
from appliance.transfer.local_backups import DAMAGED, REPLACED, LocalBackups


@dataclass(frozen=True)
class Restoration:
    """A backup that has been unpacked and checked. Nothing changes until `apply`."""

    home: Path
    incoming: Store
    description: str
    replaces: str  # what the store holds now; empty if it has no data

    def apply(self) -> Path | None:
        """Replace the store in one commit. Returns where the old one is kept, if it had data."""
        backups = LocalBackups(self.home)
        with backups.lock(), closing(self.incoming), translate_store_errors(self.home / STORE):
            require_room(self.home, 2 * self.incoming.path.stat().st_size)  # the new pages, and the journal
            try:
                kept = self._replace_sound(backups)
            except DamagedStoreError:
                kept = self._replace_damaged(backups)
            for note in (DAMAGE_NOTE, BACKUP_FAULT):
                (self.home / note).unlink(missing_ok=True)
        with closing(Store(self.home)) as store:
            backups.scrub(store)  # the backup may record erasures that this box had not heard of
        return kept

    def _replace_sound(self, backups: LocalBackups) -> Path | None:
        with closing(Store(self.home)) as store:
            # Locked until it closes, so that no attempt arrives after the old store is kept and before it is replaced.
            for statement in ("BEGIN EXCLUSIVE", "PRAGMA locking_mode = EXCLUSIVE", "COMMIT"):
                store.run(statement)
            apply_erasures(self.incoming, backups.erased(store))
            with snapshot(store) as copy:
                remember_digests(self.incoming, known_digests(copy))
                kept = backups.keep(copy, REPLACED) if has_data(copy) else None
            self._copy_over(store.connection)
        return kept

    def _replace_damaged(self, backups: LocalBackups) -> Path | None:
        """The file is rewritten in place: seats may have it open, and two files must never share one journal."""
        path, kept = self.home / STORE, None
        with suppress(DamagedStoreError), closing(Store(self.home)) as store:
            backups.erased(store)  # records its erasures, if they can still be read
        apply_erasures(self.incoming, backups.erased())
        if private_file(path).stat().st_size:
            with deliver(backups.folder, is_own_disk=True) as delivery:
                delivery.write(read_chunks(path))
                kept = delivery.replace(backups.next_path(DAMAGED, ".db"))
        try:
            self._overwrite(path)
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError:  # not even its header is left
            os.truncate(path, 0)
            self._overwrite(path)
        return kept

    def _overwrite(self, path: Path) -> None:
        with closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as target:
            self._copy_over(target)

    def _copy_over(self, target: sqlite3.Connection) -> None:
        self.incoming.run("UPDATE this_box SET era = ?, worker_fault = ''", secrets.randbits(62))
        self.incoming.rebuild_if_needed()
        self.incoming.connection.backup(target)


@contextmanager
def restoring(path: Path, home: Path, passphrase: str = "") -> Iterator[Restoration]:
    label = archive.read_label(path, archive.BACKUP)
    with ExitStack() as stack:
        try:
            with closing(Store(home)) as store:
                replaces = _contents(store) if has_data(store) else ""
        except DamagedStoreError:
            replaces = "a damaged store" if (home / STORE).stat().st_size else ""
        incoming = stack.enter_context(unpacked(path, home, passphrase))
        apply_erasures(incoming, LocalBackups(home).erased())
        description = f"{label.box} on {describe_time(label.time)}, with {_contents(incoming)}"
        incoming.close()  # `apply` may run on another thread
        yield Restoration(home, incoming, description, replaces)


def _contents(store: Store) -> str:
    counts = {noun: store.value(f"SELECT count(*) FROM {noun}s") for noun in ("student", "lesson", "attempt")}
    students, lessons, attempts = (f"{n:,} {noun}{'' if n == 1 else 's'}" for noun, n in counts.items())
    return f"{students}, {lessons} and {attempts}"
