"""Checked copies of a store: of the live one, or of the one in a backup."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from appliance.classroom.records import Reason
from appliance.classroom.work.flags import raise_flag
from appliance.errors import PrecisError
from appliance.store import migrations
from appliance.store.database import Store
from appliance.store.faults import FILE_FAULTS, DamagedStoreError, note_damage
from appliance.store.home import STORE, scratch
from appliance.transfer import archive
from appliance.transfer.archive import BACKUP
from appliance.transfer.locks import box_secret
from appliance.transfer.salvage import salvaged
from appliance.transfer.soundness import is_sound

_HAD_DAMAGE = "A backup had damaged records in it. All else was kept, and any work that lost its score is scored again."


def has_data(store: Store) -> bool:
    return any(store.row(f"SELECT 1 FROM {table}") for table in ("teachers", "students", "lessons"))


@contextmanager
def snapshot(store: Store) -> Iterator[Store]:
    """As of one moment, for long reads, which on the store itself would hold up every writer."""
    with scratch(store.home, store.path.stat().st_size) as folder:
        store.copy_to(folder)
        if not (copy := _open_if_sound(folder)):
            raise note_damage(store.home)
        with closing(copy):
            yield copy


def is_damaged(home: Path) -> bool:
    """Worth asking after any fault that nobody foresaw, as damage can show itself in any way at all."""
    try:
        if (home / STORE).exists():
            with closing(Store(home)) as store, snapshot(store):
                pass
    except PrecisError as error:
        return isinstance(error, DamagedStoreError)
    except MemoryError:
        return bool(note_damage(home))
    return False


@contextmanager
def unpacked(path: Path, home: Path, passphrase: str = "") -> Iterator[Store]:
    """With this release's schema. Release 0.1.0 backed up records that do not read, and those are left out."""
    with ExitStack() as stack:
        folder = stack.enter_context(scratch(home, archive.read_label(path, BACKUP).size))
        archive.unpack(path, BACKUP, folder / STORE, passphrase, box_secret(home))
        _check_shape(folder / STORE, path)
        if not (store := _open_if_sound(folder)):
            store = stack.enter_context(salvaged(folder / STORE, home))
            raise_flag(store, Reason.DAMAGE, note=_HAD_DAMAGE)
        with closing(store):
            yield store


def _open_if_sound(folder: Path) -> Store | None:
    with suppress(DamagedStoreError):
        if is_sound(store := Store(folder)):
            return store
        store.close()
    return None


def _check_shape(database: Path, source: Path) -> None:
    """It must not bring tables or triggers of its own."""
    with closing(sqlite3.connect(database)) as found, suppress(*FILE_FAULTS):
        [(version,)] = found.execute("PRAGMA user_version")
        if version > len(migrations.SCRIPTS):
            raise PrecisError(f"{source} was made by a newer release of Précis. Install that release to open it.")
        if version > 0 and migrations.definitions(found).keys() == migrations.schema_of(version).keys():
            return
    raise PrecisError(f"{source} does not hold a sound Précis store. Use another backup.")
