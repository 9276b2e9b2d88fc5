import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from appliance.classroom.people.roster import Roster
from appliance.classroom.records import Outcome, Reason
from appliance.classroom.review import Review
from appliance.doctor.examination import examine
from appliance.store.database import Store
from appliance.store.faults import DamagedStoreError
from appliance.transfer.backup import back_up
from appliance.transfer.backup_scheduler import run_backup
from appliance.transfer.copies import is_damaged, unpacked
from appliance.transfer.export import export
from appliance.transfer.local_backups import LocalBackups
from appliance.transfer.restore import mending
from scripts.benchmarks.damage import Trial
from tests.reports.files import attempts
from tests.transfer.boxes import RELEASED, forge, names, record, restore, zero_page

TEXTS = ["Lava cools into basalt.", "Ash feeds the soil.", "Magma rises through cracks."]


@pytest.fixture
def worked(store):
    """One attempt is in the last good backup, and two came after it."""
    record(store, 1, 1, TEXTS[0])
    run_backup(store)
    record(store, 2, 1, TEXTS[1])
    Review(store, "Teacher").override(record(store, Roster(store).add("Late Comer"), 1, TEXTS[2]), Outcome.PASSED)
    store.run("INSERT INTO drafts VALUES (1, 1, 'Half a thought')")
    return store


def flip(store, marker, bit, offset=0):
    store.close()
    data = bytearray(store.path.read_bytes())
    at = -1
    while (at := data.find(marker, at + 1)) >= 0:
        data[at + offset] ^= 1 << bit
    store.path.write_bytes(data)


def texts(store):
    return [row[0] for row in store.rows("SELECT text FROM attempts ORDER BY id")]


@pytest.mark.parametrize(
    ("marker", "bit"),
    [(b'"feedback"', 0), (b"Say more", 7), (b"Say more", 0), (b"soil", 7)],
    ids=["JSON", "UTF-8", "reads but is wrong", "a student's text"],
)
def test_one_bad_record_is_found_is_never_backed_up_and_blocks_nothing(worked, stick, marker, bit):
    good = LocalBackups(worked.home).last_good()
    flip(worked, marker, bit)
    assert len(Review(worked, "Teacher").attempts(2, 1)) == 1
    run_backup(worked)
    assert LocalBackups(worked.home).last_good() == good
    done = export(worked, stick)
    assert (len(attempts(done.folder)), "is damaged" in done.summary) == (3, True)
    with pytest.raises(DamagedStoreError, match=r"saved as .*precis-rescued"):
        back_up(worked, stick)


def test_the_doctor_finds_a_bad_record(worked):
    flip(worked, b"Say more", 0)
    assert next(one for one in examine(worked.home) if one.check == "store").found == "It is damaged."


@pytest.mark.parametrize(
    "spoil",
    [
        lambda store: flip(store, b"TABLE attempts", 7, 3),
        lambda store: flip(store, b"text TEXT NOT NULL", 0),
        lambda store: flip(store, b"SQLite format 3", 1, 18),
        lambda store: flip(store, b"summaryVolcanoes", 0),
        lambda store: zero_page(store, "classes"),
        lambda store: zero_page(store, "this_box"),
    ],
    ids=["schema", "column", "header", "kind", "page", "box"],
)
def test_a_restore_brings_back_the_work_since_the_backup(worked, spoil):
    spoil(worked)
    assert is_damaged(worked.home)
    restore(LocalBackups(worked.home).last_good().path, worked.home)
    review = Review(store := Store(), "Teacher")
    assert (texts(store), review.draft(1, 1), is_damaged(store.home)) == (TEXTS, "Half a thought", False)
    assert review.attempts(store.value("SELECT max(id) FROM students"), 1)[0].outcome is Outcome.PASSED
    assert [flag.note[-20:] for flag in review.flags() if flag.reason is Reason.DAMAGE] == ["since the backup: 2."]


def test_a_restore_goes_on_when_nothing_can_be_rescued(worked, monkeypatch):
    zero_page(worked, "classes")
    monkeypatch.setattr("appliance.transfer.salvage.scrape", lambda damaged, target: target.write_bytes(b"junk" * 999))
    assert restore(LocalBackups(worked.home).last_good().path, worked.home).name.startswith("damaged")
    assert texts(Store()) == TEXTS[:1]


def test_rows_beyond_a_bad_page_are_rescued_with_no_backup_at_all(store):
    for number in range(40):
        record(store, 1, 1, f"number{number:02} " * 100, None)
    store.close()
    data = bytearray(store.path.read_bytes())
    page = data.index(b"number20 " * 100) // 4096 * 4096
    data[page : page + 4096] = bytes(4096)
    store.path.write_bytes(data)
    with mending(store.home) as plan:
        plan.apply()
    assert 36 <= len(texts(Store())) < 40
    assert texts(Store())[-1].startswith("number39")


def test_a_released_backup_with_a_bad_record_still_restores(home, stick):
    restore(RELEASED / "format-1.precis", stick / "box")
    with closing(Store(stick / "box")) as box:
        box.run("UPDATE students SET name = CAST(x'416461ff' AS TEXT)")
    restore(forge(stick / "bad.precis", box.path.read_bytes()), home)
    assert (names(Store()), is_damaged(home)) == (["Ada\ufffd"], False)


def test_an_erasure_rescues_a_kept_damaged_store_and_leaves_it_until_a_teacher_asks(worked):
    backups = LocalBackups(worked.home)
    shutil.copy(worked.path, kept := backups.folder / "damaged-000007.db")
    with closing(sqlite3.connect(kept)) as damaged:
        damaged.executescript("DROP TABLE classes")
    Roster(worked).erase(2)
    backups.scrub(worked)
    assert kept.exists()
    assert "may still hold an erased student" in Review(worked, "Teacher").flags()[0].note
    backups.delete_damaged_stores(worked)
    assert (kept.exists(), Review(worked, "Teacher").flags()) == (False, [])
    with unpacked(backups.folder / "rescued-000007.precis", worked.home) as rescued:
        assert texts(rescued) == [TEXTS[0], TEXTS[2]]


def test_random_flips_and_cuts_give_no_traceback_and_quote_nobody(school, tmp_path):
    trial = Trial(tmp_path)
    assert [fault for seed in range(6) for fault in trial.run(trial.spoil(random.Random(seed)))[1]] == []
