import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from appliance.classroom.people.roster import Roster
from appliance.errors import PrecisError
from appliance.store import migrations
from appliance.store.database import Store
from appliance.store.faults import DamagedStoreError, StoreError
from tests.classroom.school import SUMMARIES, VOLCANOES


def add_script(monkeypatch, folder, sql):
    (folder / "9999_next.sql").write_text(sql)
    monkeypatch.setattr(migrations, "SCRIPTS", [*migrations.SCRIPTS, folder / "9999_next.sql"])


def test_the_store_is_private_durable_and_checks_its_keys(home):
    store = Store()
    assert stat.S_IMODE(home.stat().st_mode) == 0o700
    assert {stat.S_IMODE(path.stat().st_mode) for path in home.iterdir()} == {0o600}
    assert (store.value("PRAGMA journal_mode"), store.value("PRAGMA synchronous")) == ("delete", 3)
    with pytest.raises(sqlite3.IntegrityError):
        store.insert("drafts", student_id=1, lesson_id=1, text="")


def test_seats_that_start_together_make_one_box():
    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(lambda _: Store().box, range(6)))) == 1


def test_writers_take_turns_and_none_is_lost():
    store = Store()

    def count(_):
        with store.transaction():
            store.run("UPDATE boxes SET revision = ?", store.value("SELECT revision FROM boxes") + 1)
        return store.value("PRAGMA busy_timeout")

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(count, range(40))) == {20_000}  # reads still wait their turn too
    assert store.value("SELECT revision FROM boxes") == 40


def test_a_writer_gives_up_on_a_store_that_stays_locked(monkeypatch):
    holder, waiter = Store(), Store()
    monkeypatch.setattr("appliance.store.database.BUSY_SECONDS", 0)
    with holder.transaction(), pytest.raises(PrecisError, match=r"locked\. Saved work is safe"):
        waiter.insert("drafts", student_id=1, lesson_id=1, text="")


def test_a_newer_store_is_refused_untouched():
    store = Store()
    store.run("PRAGMA user_version = 99")
    before = store.path.read_bytes()
    with pytest.raises(PrecisError, match="newer release"):
        Store()
    assert store.path.read_bytes() == before


def test_a_backup_precedes_a_migration(home, tmp_path, monkeypatch):
    Roster(Store()).add("Ada One")
    add_script(monkeypatch, tmp_path, "UPDATE students SET name = 'Migrated';")
    assert Roster(Store()).students()[0].name == "Migrated"
    [backup] = (home / "backups").iterdir()
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("SELECT name FROM students").fetchall() == [("Ada One",)]


def test_a_migration_that_fails_changes_nothing(tmp_path, monkeypatch):
    store = Store()
    version = store.value("PRAGMA user_version")
    add_script(monkeypatch, tmp_path, "UPDATE boxes SET name = 'Half'; UPDATE nowhere SET x = 1;")
    with pytest.raises(PrecisError):
        Store()
    assert (store.value("SELECT name FROM boxes"), store.value("PRAGMA user_version")) == ("Classroom", version)


@pytest.mark.parametrize("page", [0, 1])
def test_a_zeroed_page_gets_a_plain_message_and_the_file_is_kept(page):
    store = Store()
    number = page and store.value("SELECT rootpage - 1 FROM sqlite_master WHERE name = 'this_box'")
    size, data = store.value("PRAGMA page_size"), bytearray(store.path.read_bytes())
    data[number * size : (number + 1) * size] = bytes(size)
    store.path.write_bytes(data)
    with pytest.raises(DamagedStoreError, match="Restore a backup"):
        Store()
    assert store.path.read_bytes() == data


def test_a_full_disk_refuses_an_attempt_whole(school):
    student, lesson = school.enrol("Ada One"), school.assign(VOLCANOES)
    school.store.run(f"PRAGMA max_page_count = {school.store.value('PRAGMA page_count')}")
    with pytest.raises(StoreError, match="disk has room"):
        student.submit(lesson, "lava " * 5000)
    assert student.attempts(lesson) == []
    assert school.store.value("SELECT count(*) FROM queue") == 0


@pytest.mark.parametrize("table", ["attempts", "analyses", "marks", "messages", "versions", "texts"])
def test_histories_cannot_be_rewritten(school, table):
    attempt = school.hand_in(school.enrol("Ada One"), school.assign(VOLCANOES), SUMMARIES["short"])
    school.teacher.review.comment(attempt.id, "More, please.")
    school.teacher.review.grade(attempt.id, 0)
    with pytest.raises(sqlite3.IntegrityError, match="append only"):
        school.store.run(f"UPDATE {table} SET id = id")


def test_an_edit_keeps_the_identity_and_counts_only_real_changes(school):
    roster = school.teacher.roster
    student_id = roster.add("Ada One", ["7A"], "ada")
    uid = school.store.value("SELECT uid FROM students")
    for name in ("Ada One", "Ada Two", "Ada Two"):
        roster.edit(student_id, name, ["7B"], "ada", may_paste=False)
    edits = school.store.rows("SELECT record, was, value FROM edits")
    assert list(map(tuple, edits)) == [(f"students/{uid}", "Ada One", "Ada Two")]
    assert [tuple(row) for row in school.store.rows("SELECT active, revision FROM enrolments")] == [(0, 1), (1, 0)]
