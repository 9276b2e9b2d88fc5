import hashlib
import os
import sqlite3
import threading
import time

import pytest
import zstandard
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from appliance.classroom.box import Box
from appliance.classroom.people.roster import Roster
from appliance.classroom.sign_in import SignIn
from appliance.errors import PrecisError
from appliance.store import disk, migrations
from appliance.store import live_copy as backup_copy
from appliance.store.database import Store
from appliance.store.faults import DamagedStoreError, ReplacedStoreError
from appliance.transfer import archive
from appliance.transfer.archive import BACKUP, PassphraseError
from appliance.transfer.backup import back_up
from appliance.transfer.backup_scheduler import BackupScheduler, run_backup
from appliance.transfer.copies import unpacked
from appliance.transfer.local_backups import LocalBackups, worth_keeping
from tests.classroom.school import PASSWORD, SUMMARIES, VOLCANOES
from tests.transfer.boxes import RELEASED, forge, names, restore, zero_page


@pytest.fixture
def store():
    store = Store()
    Roster(store).add("Ada One", ["7A"])
    return store


@pytest.mark.parametrize("passphrase", ["", "grüne Tafel"])
def test_a_new_box_takes_over_from_a_backup(school, stick, tmp_path, passphrase):
    ada, lesson = school.enrol("Ada One"), school.assign(VOLCANOES)
    attempt = school.hand_in(ada, lesson, SUMMARIES["fair"])
    path = back_up(school.store, stick, passphrase)
    assert restore(path, tmp_path / "new", passphrase or PASSWORD) is None
    accounts = SignIn(Store(tmp_path / "new"))
    assert accounts.sign_in("Ada One", school.pins["Ada One"]).attempts(lesson) == [attempt]
    assert accounts.sign_in("Teacher", PASSWORD).name == "Teacher"


def test_an_encrypted_backup_needs_its_passphrase(store, stick):
    path = back_up(store, stick, "green board")
    assert zstandard.FRAME_HEADER not in path.read_bytes()[:400]
    for guess, message in (("", "is encrypted"), ("green beard", "not the passphrase")):
        with pytest.raises(PassphraseError, match=message):
            restore(path, store.home, guess)
    with pytest.raises(PrecisError, match="too short"):
        back_up(store, stick, "short")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(place=st.floats(0, 1, exclude_max=True), flip=st.integers(0, 255))
def test_any_changed_byte_or_cut_is_refused(store, stick, place, flip):
    whole = (next(stick.glob("*.precis"), None) or back_up(store, stick)).read_bytes()
    at, before = (
        int(place**4 * len(whole)),
        store.path.read_bytes(),
    )  # the label is small, so it gets more than its share
    (stick / "bad").write_bytes(whole[:at] + (bytes([whole[at] ^ flip]) + whole[at + 1 :] if flip else b""))
    with pytest.raises(PrecisError, match="bad"):
        restore(stick / "bad", store.home)
    assert store.path.read_bytes() == before


@pytest.mark.parametrize(
    ("label", "message"),
    [
        ({"size": 1000}, "damaged"),
        ({"size": 10**15}, "more than the limit"),
        ({"size": "1000"}, "damaged"),
        ({"format": 3}, "newer release"),
        ({"kind": archive.LESSONS}, "precis lesson import"),
        ({}, "not hold a sound"),
    ],
)
def test_an_archive_unpacks_only_within_its_label(stick, label, message):
    path = forge(stick / "a", bytes(5_000_000), **label)
    with pytest.raises(PrecisError, match=message):
        restore(path, stick / "home")
    if "size" in label:
        with pytest.raises(PrecisError):
            archive.unpack(path, BACKUP, stick / "out")
        assert not (stick / "out").exists() or (stick / "out").stat().st_size <= 1000


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("PRAGMA user_version = 99", "newer release"),
        ("DROP TABLE marks", "not hold a sound"),
        ("CREATE TRIGGER extra AFTER INSERT ON attempts BEGIN DELETE FROM marks; END", "not hold a sound"),
    ],
)
def test_a_store_of_another_shape_is_refused(store, stick, change, message):
    store.run(change)
    with pytest.raises(PrecisError, match=message):
        restore(forge(stick / "a", store.path.read_bytes()), stick / "home")


def test_a_full_box_refuses_before_it_fills(store, stick, monkeypatch):
    monkeypatch.setattr(disk, "RESERVED_BYTES", 10**18)
    run_backup(store)
    assert "too full" in Box(store).warnings()[0]
    monkeypatch.undo()
    run_backup(store)
    assert Box(store).warnings() == []


@pytest.mark.parametrize(("name", "passphrase"), [("format-1.precis", ""), ("format-1-encrypted.precis", PASSWORD)])
def test_released_backups_open_even_after_a_migration(home, tmp_path, monkeypatch, name, passphrase):
    (tmp_path / "9999_next.sql").write_text("ALTER TABLE students ADD COLUMN house TEXT DEFAULT 'Red';")
    monkeypatch.setattr(migrations, "SCRIPTS", [*migrations.SCRIPTS, tmp_path / "9999_next.sql"])
    restore(RELEASED / name, home, passphrase)
    assert tuple(Store().row("SELECT name, house FROM students")) == ("Ada One", "Red")


def test_a_backup_is_of_one_moment_while_the_class_writes(store, stick, monkeypatch):
    monkeypatch.setattr(backup_copy, "_STEP_PAGES", 1)
    large = os.urandom(8_000_000)
    store.insert("attachments", digest=hashlib.sha256(large).hexdigest(), name="large", content=large)
    stop = threading.Event()

    def write():
        store.run("PRAGMA synchronous = OFF")
        while not stop.wait(0.001):
            Roster(store).add("Someone", ["7A"], os.urandom(8).hex())

    writer = threading.Thread(target=write)
    writer.start()
    try:
        paths = [back_up(store, stick) for _ in range(3)]
    finally:
        stop.set()
        writer.join()
    counts = []
    for path in paths:
        with unpacked(path, store.home) as copy:
            assert copy.value("PRAGMA integrity_check") == "ok"
            counts.append(copy.value("SELECT count(*) FROM students"))
            assert counts[-1] == copy.value("SELECT count(*) FROM enrolments")
    assert counts[0] < counts[-1]


def test_a_restore_keeps_what_it_replaces_and_stops_stale_writers(store, stick):
    path = back_up(store, stick)
    ben = Roster(store).add("Ben Two")
    kept = restore(path, store.home)
    assert store.is_replaced
    with pytest.raises(ReplacedStoreError):
        Roster(store).set_archived(ben, True)
    assert names(Store()) == ["Ada One"]
    restore(kept, store.home)
    assert names(Store()) == ["Ada One", "Ben Two"]


def test_no_write_slips_in_between_keeping_and_replacing(store, stick, monkeypatch):
    path, keep = back_up(store, stick), LocalBackups.keep

    def keep_and_write(*arguments):
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            sqlite3.connect(store.path, timeout=0).execute("BEGIN IMMEDIATE")
        return keep(*arguments)

    monkeypatch.setattr(LocalBackups, "keep", keep_and_write)
    assert restore(path, store.home)


@pytest.mark.parametrize("table", [None, "this_box", "students", "marks"])
def test_a_damaged_store_is_kept_and_the_last_good_backup_restored(store, table):
    backups = LocalBackups(store.home)
    good = backups.back_up(store)
    Roster(store).add("Ben Two")
    cut = backups.back_up(store)
    os.truncate(cut, cut.stat().st_size // 2)
    damaged = zero_page(store, table)
    run_backup(store)
    assert (store.home / "damaged.txt").exists()
    assert backups.last_good().path == good
    assert restore(good, store.home).read_bytes() == damaged
    assert names(Store()) == ["Ada One"] + ["Ben Two"] * (table in ("this_box", "marks"))
    assert Box(Store()).warnings() == []


def test_an_emptied_store_is_not_taken_for_a_new_box(store):
    good = LocalBackups(store.home).back_up(store)
    store.path.write_bytes(b"")
    with pytest.raises(DamagedStoreError, match="empty"):
        Store()
    restore(good, store.home)
    assert names(Store()) == ["Ada One"]


def test_backups_rotate_by_number_while_the_clock_runs_backwards(store, monkeypatch):
    backups = LocalBackups(store.home)
    for n in range(1, 10):
        monkeypatch.setattr(time, "time", lambda n=n: 2e9 - n * 86400)
        Roster(store).add(f"Student {n}")
        assert backups.back_up(store)
    assert backups.back_up(store) is None
    assert [kept.path.stem for kept in backups.files()] == [f"auto-{n:06}" for n in (9, 8, 7, 4)]
    with unpacked(backups.last_good().path, store.home) as copy:
        assert "Student 9" in names(copy)


def test_rotation_stays_small_and_reaches_far_back():
    kept = set()
    for number in range(1, 1000):
        kept = worth_keeping({*kept, number})
        assert number in kept
        assert len(kept) <= 12
        assert number < 200 or number - min(kept) >= 128


def test_the_worker_backs_up_as_it_starts_and_ends(store):
    scheduler = BackupScheduler(store)
    scheduler.when_idle()
    scheduler._thread.join()
    Roster(store).add("Ben Two")
    scheduler.when_idle()
    assert len(LocalBackups(store.home).files()) == 1
    scheduler.finish()
    assert len(LocalBackups(store.home).files()) == 2
