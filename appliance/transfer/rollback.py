"""Keeps later work while the box is rolled back to a release that cannot read it, and then brings it back."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from appliance.classroom.people.roster import apply_erasures
from appliance.store.database import Store
from appliance.store.home import BACKUPS, STORE, private_file, scratch
from appliance.store.migrations import SCRIPTS
from appliance.store.saving import deliver, read_chunks
from appliance.transfer import archive
from appliance.transfer.archive import BACKUP
from appliance.transfer.copies import snapshot
from appliance.transfer.local_backups import AUTOMATIC, REPLACED, LocalBackups
from appliance.transfer.merge import Merged, merge

# Every release can erase a student from a plain store that is named `before-schema-*.db`, whatever its schema.
_LATER_WORK, _LATER_BACKUP = "before-schema-later-work-", "before-schema-later-backup-"
_TEACHERS = "id, name, name_key, secret_hash, recovery_hash"
_DRAFTS = """INTO drafts (student_id, lesson_id, text) SELECT students.id, lessons.id, text FROM later.drafts
    JOIN later.students AS student ON student.id = student_id JOIN main.students ON students.uid = student.uid
    JOIN later.lessons AS lesson ON lesson.id = lesson_id JOIN main.lessons ON lessons.uid = lesson.uid"""
_CARRY_BACK = f"""BEGIN;
    DELETE FROM main.teachers;
    INSERT INTO main.teachers ({_TEACHERS}) SELECT {_TEACHERS} FROM later.teachers;
    UPDATE main.students AS earlier SET secret_hash = student.secret_hash
    FROM later.students AS student WHERE student.uid = earlier.uid;
    INSERT OR IGNORE INTO main.erasures SELECT student_uid FROM later.erasures;
    INSERT OR REPLACE {_DRAFTS};
    COMMIT"""


def schema_in(database: Path) -> int:
    """Not through Store, which would migrate it."""
    with closing(sqlite3.connect(database)) as connection:
        return int(connection.execute("PRAGMA user_version").fetchone()[0])


def set_aside(store: Store) -> Path:
    """Before the store goes back. Returns where it is kept."""
    backups = LocalBackups(store.home)
    backups.scrub(store)
    with snapshot(store) as copy:
        return _keep(copy.path, store.home, _LATER_WORK)


def fit_to_earlier_release(home: Path) -> None:
    """After the store has gone back. It gets today's accounts, PINs and drafts, and only backups that it can open."""
    with closing(sqlite3.connect(home / STORE)) as earlier:
        earlier.execute("PRAGMA secure_delete = ON")
        earlier.execute("ATTACH ? AS later", [str(_kept(home, _LATER_WORK)[-1])])
        earlier.executescript(_CARRY_BACK)
    for backup in LocalBackups(home).files():
        with scratch(home, backup.label.size) as folder:
            archive.unpack(backup.path, BACKUP, folder / STORE)
            if schema_in(folder / STORE) > schema_in(home / STORE):
                if not backup.path.name.startswith(AUTOMATIC):  # the later work has all that an automatic one has
                    _keep(folder / STORE, home, _LATER_BACKUP)
                backup.path.unlink()


def bring_back_later_work(store: Store) -> list[Merged]:
    """Once a release that can read it is installed again. What was done meanwhile stays too."""
    backups, merges = LocalBackups(store.home), []
    for path in [*_kept(store.home, _LATER_BACKUP), *_kept(store.home, _LATER_WORK)]:
        if schema_in(path) > len(SCRIPTS):
            continue
        with scratch(store.home, path.stat().st_size) as folder:
            shutil.copyfile(path, private_file(folder / STORE))
            with backups.lock(), closing(Store(folder)) as later:
                apply_erasures(later, backups.erased(store))
                later.run("VACUUM")
                backup = backups.keep(later, REPLACED)
            if path.name.startswith(_LATER_WORK):
                merges.append(merge(store, backup))
                store.run("ATTACH ? AS later", str(later.path))
                store.run(f"INSERT OR IGNORE {_DRAFTS}")
                store.run("DETACH later")
        path.unlink()
    return merges


def _kept(home: Path, prefix: str) -> list[Path]:
    return sorted((home / BACKUPS).glob(f"{prefix}*.db"))


def _keep(database: Path, home: Path, prefix: str) -> Path:
    numbers = (int(path.stem.removeprefix(prefix)) for path in _kept(home, prefix))
    with deliver(home / BACKUPS, is_own_disk=True) as delivery:
        delivery.write(read_chunks(database))
        return delivery.replace(home / BACKUPS / f"{prefix}{max(numbers, default=0) + 1:03}.db")
