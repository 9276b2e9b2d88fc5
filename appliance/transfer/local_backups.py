"""The backups that the box keeps on its own disk. They are ordered by number, never by the clock."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from appliance.classroom.box import Box, describe_time
from appliance.classroom.people.roster import apply_erasures
from appliance.classroom.records import Reason
from appliance.classroom.work.flags import raise_flag
from appliance.errors import PrecisError
from appliance.store.database import Store
from appliance.store.disk import require_room
from appliance.store.faults import FILE_FAULTS, DamagedStoreError
from appliance.store.home import BACKUPS, read_note, sweep_scratch, wait_for_lock
from appliance.store.saving import UNFINISHED, deliver, save_note
from appliance.transfer import archive
from appliance.transfer.archive import BACKUP, SUFFIXES, Label
from appliance.transfer.copies import has_data, snapshot, unpacked
from appliance.transfer.salvage import salvaged

AUTOMATIC, REPLACED, RESCUED, DAMAGED = "auto", "replaced", "rescued", "damaged"
_ARCHIVES = {AUTOMATIC: "automatic", REPLACED: "the store before a restore", RESCUED: "rescued from a damaged store"}
_STILL_HELD = (
    "A damaged store that the box has kept may still hold an erased student. All that can be read in it has been "
    "rescued. To delete it, choose Damaged store under Files."
)
# The last three backups are kept, and the last three of every 4th, 16th and 64th: twelve at most, ever sparser.
_STRIDES, _KEPT_EACH = (1, 4, 16, 64), 3
_NUMBERED = re.compile(rf"({AUTOMATIC}|{REPLACED}|{RESCUED}|{DAMAGED})-(\d+)\.\w+")


@dataclass(frozen=True)
class BackupFile:
    path: Path
    label: Label

    @property
    def description(self) -> str:
        return f"{describe_time(self.label.time)}, {_ARCHIVES[self.path.name.partition('-')[0]]}"


def worth_keeping(numbers: Iterable[int]) -> set[int]:
    newest_first = sorted(numbers, reverse=True)
    return {kept for stride in _STRIDES for kept in [n for n in newest_first if n % stride == 0][:_KEPT_EACH]}


class LocalBackups:
    def __init__(self, home: Path) -> None:
        self._home, self.folder = home, home / BACKUPS
        # Outside the store, so that an erasure outlives the store being damaged or replaced.
        self._ledger, self._scrubbed = home / "erased.txt", self.folder / "scrubbed.txt"

    def lock(self) -> TextIO:
        return wait_for_lock(self._home / "backups.lock")

    def files(self) -> list[BackupFile]:
        """The latest first."""
        found = []
        for path in self._numbered(*_ARCHIVES).values():
            with suppress(PrecisError):
                found.append(BackupFile(path, archive.read_label(path, BACKUP)))
        return found

    def last_good(self) -> BackupFile | None:
        for kept in self.files():
            with suppress(PrecisError):
                if kept.path.name.startswith(AUTOMATIC):
                    return BackupFile(kept.path, archive.verify(kept.path, BACKUP))
        return None

    def back_up(self, store: Store) -> Path | None:
        """Check the store, and keep a backup if it has changed. A damaged one raises, and pushes no good one out."""
        with self.lock():
            status = store.path.stat()
            require_room(self._home, status.st_size)
            stamp = f"{status.st_mtime_ns}:{status.st_size}"  # only ever compared for equality
            with snapshot(store) as copy:
                if not has_data(copy) or ((last := self.last_good()) and last.label.stamp == stamp):
                    return None
                path = self.keep(copy, AUTOMATIC, stamp)
            automatic = self._numbered(AUTOMATIC)
            for number in automatic.keys() - worth_keeping(automatic):
                automatic[number].unlink()
            return path

    @contextmanager
    def readable_copy(self, store: Store) -> Iterator[tuple[Store, DamagedStoreError | None]]:
        """A snapshot; or, with what is wrong, all that can still be read."""
        with ExitStack() as stack:
            try:
                found = stack.enter_context(snapshot(store)), None
            except DamagedStoreError as damage:
                yield stack.enter_context(self.salvaged(store.path)), damage
            else:
                yield found

    @contextmanager
    def salvaged(self, damaged: Path) -> Iterator[Store]:
        with ExitStack() as stack:
            backup = None
            with suppress(PrecisError):
                if good := self.last_good():
                    backup = stack.enter_context(unpacked(good.path, self._home))
            copy = stack.enter_context(salvaged(damaged, self._home, backup))
            apply_erasures(copy, self.erased())
            yield copy

    def damaged_stores(self) -> list[Path]:
        return list(self._numbered(DAMAGED).values())

    def keep_rescued(self, damaged: Path, rescued: Store) -> None:
        """Call it with the lock."""
        if has_data(rescued):
            self._put(rescued, archive.new_label(BACKUP, Box(rescued).name), _rescued_path(damaged))

    def delete_damaged_stores(self, store: Store) -> None:
        """Only when a teacher asks, as someone with better tools might get more out of them."""
        with self.lock():
            self._rescue_damaged_stores()
            for path in self.damaged_stores():
                path.unlink()
        store.revise("flags", {"reason": Reason.DAMAGE.value, "note": _STILL_HELD}, done=True)

    def _rescue_damaged_stores(self) -> None:
        for damaged in self.damaged_stores():
            if not _rescued_path(damaged).exists():
                with suppress(DamagedStoreError), salvaged(damaged, self._home) as rescued:
                    apply_erasures(rescued, self.erased())
                    self.keep_rescued(damaged, rescued)

    def keep(self, copy: Store, why: str, stamp: str = "") -> Path:
        """Call it with the lock."""
        label = archive.new_label(BACKUP, Box(copy).name, stamp)
        return self._put(copy, label, self.next_path(why, SUFFIXES[BACKUP]))

    def next_path(self, why: str, suffix: str) -> Path:
        return self.folder / f"{why}-{max(self._numbered(*_ARCHIVES, DAMAGED), default=0) + 1:06}{suffix}"

    def erased(self, *stores: Store) -> set[str]:
        """Every erasure that this box has known of, once those of the stores are added to its record."""
        recorded = set(read_note(self._ledger).split())
        known = recorded | {row[0] for store in stores for row in store.rows("SELECT student_uid FROM erasures")}
        if known != recorded:
            save_note(self._ledger, "".join(f"{uid}\n" for uid in sorted(known)))
        return known

    def scrub(self, store: Store) -> None:
        """Take erased students out of every copy on the box. It is quick unless there is a new erasure."""
        with self.lock():
            erased = self.erased(store)
            store.rebuild_if_needed()
            if str(len(erased)) == (read_note(self._scrubbed) or "0"):
                return
            sweep_scratch(self._home)
            self._rescue_damaged_stores()
            if self.damaged_stores():
                raise_flag(store, Reason.DAMAGE, note=_STILL_HELD)
            for path in [*self.folder.glob("*.part"), self.folder / UNFINISHED]:
                path.unlink(missing_ok=True)
            for path in self._numbered(*_ARCHIVES).values():
                self._scrub_archive(path, erased)
            for path in self.folder.glob("before-schema-*.db"):
                _scrub_old_store(path, erased)
            save_note(self._scrubbed, str(len(erased)))

    def _scrub_archive(self, path: Path, erased: set[str]) -> None:
        try:
            label = archive.verify(path, BACKUP)
        except PrecisError:
            path.unlink()
            return
        with unpacked(path, self._home) as copy:
            if apply_erasures(copy, erased) or copy.value("SELECT needs_rebuilding FROM this_box"):
                self._put(copy, label, path)

    def _put(self, copy: Store, label: Label, path: Path) -> Path:
        copy.rebuild_if_needed()
        with deliver(self.folder, is_own_disk=True) as delivery:
            delivery.write(archive.pack(copy.path, label))
            return delivery.replace(path)

    def _numbered(self, *whys: str) -> dict[int, Path]:
        named = ((_NUMBERED.fullmatch(path.name), path) for path in self.folder.glob("*"))
        return dict(sorted(((int(name[2]), path) for name, path in named if name and name[1] in whys), reverse=True))


def _rescued_path(damaged: Path) -> Path:
    return damaged.with_name(damaged.name.replace(DAMAGED, RESCUED)).with_suffix(SUFFIXES[BACKUP])


def _scrub_old_store(path: Path, erased: set[str]) -> None:
    """Not through Store, which would migrate it."""
    try:
        with closing(sqlite3.connect(path)) as old, old:
            old.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; DELETE FROM learnt")
            old.executemany("DELETE FROM students WHERE uid = ?", [(uid,) for uid in erased])
            old.executescript("VACUUM")
    except FILE_FAULTS:  # what cannot be opened cannot be edited, so it goes whole
        path.unlink()
