"""Checks of the store, and of what it depends on."""

import shutil
import time
from contextlib import closing
from pathlib import Path

from appliance.classroom.box import Box, describe_time
from appliance.doctor.finding import Finding, State
from appliance.store.database import Store
from appliance.store.disk import disk_fault
from appliance.store.home import BACKUP_FAULT, STORE, read_note
from appliance.transfer.copies import has_data, snapshot
from appliance.transfer.local_backups import LocalBackups

_LEAST_FREE, _COMFORTABLE_FREE = 20e6, 500e6
_BUILT = time.mktime((2026, 1, 1, 0, 0, 0, 0, 0, -1))  # a box whose battery is flat wakes up before this
_DAY = 86400
_SET_CLOCK = 'Set it with: sudo date -s "YYYY-MM-DD HH:MM". If it is wrong after each power cut, change its battery.'
_TO_A_STICK = "A teacher can press 6 to back up to a stick."


def check_store(store: Store) -> Finding:
    """Every record is read, in a copy, so that the class is not held up."""
    with snapshot(store) as copy:
        students, attempts = (copy.value(f"SELECT count(*) FROM {table}") for table in ("students", "attempts"))
    return Finding("store", State.OK, f"Sound. Students: {students:,}. Attempts: {attempts:,}.")


def check_disk(home: Path) -> Finding:
    if fault := disk_fault(home):
        return Finding("disk", State.FAULT, "Nothing can be saved.", fault)
    free = shutil.disk_usage(next(folder for folder in (home, *home.parents) if folder.exists())).free
    used = (home / STORE).stat().st_size if (home / STORE).exists() else 0
    found, advice = f"{free / 1e6:,.0f} MB free.", "Delete other files from the box, or move Précis to a larger disk."
    if free < _LEAST_FREE:
        return Finding("disk", State.FAULT, f"{found} New work may not be saved.", advice)
    if free < max(_COMFORTABLE_FREE, 3 * used):  # a restore needs room for two copies and a journal
        return Finding("disk", State.WARNING, f"{found} It is nearly full.", advice)
    return Finding("disk", State.OK, found)


def check_clock(store: Store) -> Finding:
    now = time.time()
    found = f"The box says {describe_time(now)}"
    if now < _BUILT:
        return Finding("clock", State.WARNING, f"{found}, which is before Précis was made.", _SET_CLOCK)
    if latest := Box(store).time_of_future_work:
        advice = f"{_SET_CLOCK} If the box is right, a teacher can say so in Settings."
        return Finding("clock", State.WARNING, f"{found}, but it has work from {describe_time(latest)}.", advice)
    return Finding("clock", State.OK, f"{found}.")


def check_backup(home: Path) -> Finding:
    """It needs no store, as a backup matters most when that is damaged."""
    good = LocalBackups(home).last_good()
    found = f"The last good one on the box is from {describe_time(good.label.time)}." if good else "There is none."
    if fault := read_note(home / BACKUP_FAULT):
        return Finding("backup", State.FAULT, f"Automatic backups have stopped. {found}", fault)
    if good and (home / STORE).exists() and (home / STORE).stat().st_mtime > good.label.time + _DAY:
        return Finding("backup", State.WARNING, f"{found} It lacks newer work.", _TO_A_STICK)
    if good:
        return Finding("backup", State.OK, f"{found} Keep one on a stick too.")
    with closing(Store(home)) as store:
        if has_data(store):
            return Finding("backup", State.WARNING, found, f"The worker takes one every half hour. {_TO_A_STICK}")
    return Finding("backup", State.OK, "There is nothing to back up yet.")
