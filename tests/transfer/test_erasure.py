"""An erased student is in no file on the box, and no old copy brings them back."""

import shutil

import pytest

from appliance.classroom.lessons.library import Library
from appliance.classroom.people.roster import Roster
from appliance.classroom.review import Review
from appliance.store.database import Store
from appliance.transfer import archive
from appliance.transfer.backup import back_up
from appliance.transfer.backup_scheduler import run_backup
from appliance.transfer.local_backups import LocalBackups
from appliance.transfer.merge import merge
from tests.transfer.boxes import add_question, copy_of, names, record, restore, zero_page


@pytest.fixture
def store():
    store = Store()
    lesson = add_question(store)
    for name in ("Quillon Zebedee", "Ada One"):
        attempt = record(store, Roster(store).add(name, ["7A"]), lesson, f"{name} wrote this.")
        Review(store, "Teacher").comment(attempt, f"Seen, {name}.")
        Review(store, "Teacher").grade(attempt, 1)
    return store


def traces(home, tmp_path):
    found = []
    for path in filter(lambda path: path.is_file(), home.rglob("*")):
        if path.suffix == ".precis":
            archive.unpack(path, archive.BACKUP, tmp_path / "unpacked")
        if b"Quillon" in (tmp_path / "unpacked" if path.suffix == ".precis" else path).read_bytes():
            found.append(path.name)
    return found


def test_erasing_reaches_every_copy_on_the_box(store, stick, tmp_path):
    backups = LocalBackups(store.home)
    first = backups.back_up(store)
    restore(back_up(store, stick), store.home)
    store = Store()
    (store.home / "scratch/killed").mkdir()
    for copy in ("backups/before-schema-2.db", "backups/damaged-000009.db", "scratch/killed/classroom.db"):
        shutil.copy(store.path, store.home / copy)
    store.run(
        "INSERT INTO learnt VALUES (?, '', json_quote('Quillon wrote this'), x'')", Library(store).lessons()[0].id
    )
    assert len(traces(store.home, tmp_path)) == 6
    Roster(store).erase(1)
    run_backup(store)
    assert traces(store.home, tmp_path) == ["damaged-000009.db"]
    backups.delete_damaged_stores(store)
    assert traces(store.home, tmp_path) == []
    restore(first, tmp_path / "elsewhere")
    assert names(Store(tmp_path / "elsewhere")) == ["Ada One"]


@pytest.mark.parametrize("damaged", [False, True])
def test_an_older_backup_does_not_bring_them_back(store, stick, tmp_path, damaged):
    older = back_up(store, stick)
    Roster(store).erase(1)
    if damaged:
        run_backup(store)
        zero_page(store, None)
    restore(older, store.home)
    assert names(Store()) == ["Ada One"]
    LocalBackups(store.home).delete_damaged_stores(Store())
    assert traces(store.home, tmp_path) == []


@pytest.mark.parametrize("order", [1, -1])
def test_an_erasure_travels_with_a_merge(store, stick, tmp_path, order):
    older = back_up(store, stick)
    Roster(store).erase(1)
    district = Store(tmp_path / "district")
    for path in [older, back_up(store, stick)][::order]:
        LocalBackups(district.home).back_up(district)
        merge(district, path)
    assert names(district) == ["Ada One"]
    assert traces(district.home, tmp_path) == []


def test_restoring_a_backup_that_records_an_erasure_clears_the_boxs_own_backups(store, stick, tmp_path):
    LocalBackups(store.home).back_up(store)
    other = copy_of(store, tmp_path / "other")
    Roster(other).erase(1)
    restore(back_up(other, stick), store.home)
    assert traces(store.home, tmp_path) == []


def test_no_unused_space_keeps_them_or_takes_them_into_a_backup(store, stick, tmp_path):
    store.run("PRAGMA secure_delete = OFF")  # which leaves every time what moving rows leaves now and then
    Roster(store).edit(1, "Quillon Zebedee-Smith", ["7A"], "qz", may_paste=True)
    Roster(store).erase(1)
    assert traces(store.home, tmp_path) == ["classroom.db"]
    back_up(store, stick)
    run_backup(store)
    assert traces(stick, tmp_path) == traces(store.home, tmp_path) == []
