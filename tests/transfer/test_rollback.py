"""The installer's steps, on a store of the first release."""

import sqlite3
from contextlib import closing

import pytest

from appliance.classroom.people.roster import Roster
from appliance.errors import PrecisError
from appliance.store import migrations
from appliance.store.database import Store
from appliance.transfer import archive
from appliance.transfer.local_backups import LocalBackups, _scrub_old_store
from appliance.transfer.rollback import schema_in
from scripts.box import data
from tests.transfer.boxes import RELEASED, names, record, restore


@pytest.fixture
def first(home, monkeypatch):
    home.mkdir(exist_ok=True)
    archive.unpack(RELEASED / "format-1.precis", archive.BACKUP, home / "classroom.db")
    monkeypatch.setattr(data, "HOME", home)
    return home / "classroom.db"


def roll_back(monkeypatch):
    data.set_aside()
    with monkeypatch.context() as earlier:
        earlier.setattr(data, "SCRIPTS", migrations.SCRIPTS[:1])
        data.go_back()
    data.hand_over()


def rows(path, sql):
    with closing(sqlite3.connect(path)) as store, store:
        return store.execute(sql).fetchall()


def test_later_work_comes_back_with_the_next_upgrade(first, monkeypatch):
    with closing(Store()) as store:
        ben = Roster(store).add("Ben Two")
        record(store, ben, 1, "written after the upgrade")
        store.run("INSERT OR REPLACE INTO drafts VALUES (1, 1, 'later'), (?, 1, 'his draft')", ben)
        store.run("UPDATE students SET secret_hash = 'new PIN'")
    data.back_up()
    roll_back(monkeypatch)
    assert (schema_in(first), LocalBackups(first.parent).files()) == (1, [])
    assert rows(first, "SELECT name, secret_hash, text FROM students, drafts") == [("Ada One", "new PIN", "later")]
    rows(first, "UPDATE drafts SET text = 'meanwhile'")
    data.bring_back()
    assert names(Store()) == ["Ada One", "Ben Two"]
    assert Store().value("SELECT text FROM attempts ORDER BY id DESC") == "written after the upgrade"
    assert rows(first, "SELECT text FROM drafts ORDER BY 1") == [("his draft",), ("meanwhile",)]
    assert not list(first.parent.glob("backups/*later*"))


def test_a_store_that_was_replaced_outlasts_the_rollback_and_erasure_reaches_it(first, monkeypatch):
    with closing(Store()) as store:
        Roster(store).add("Ben Two")
        ada = store.value("SELECT uid FROM students WHERE name = 'Ada One'")
    restore(RELEASED / "format-1.precis", first.parent)
    roll_back(monkeypatch)
    for path in first.parent.glob("backups/before-schema-*.db"):
        _scrub_old_store(path, {ada})
    data.bring_back()
    assert names(Store()) == ["Ada One"]
    restore(LocalBackups(first.parent).files()[-1].path, first.parent)
    assert names(Store()) == ["Ben Two"]


def test_nothing_before_the_changeover_migrates_the_store(first):
    data.try_data()
    data.back_up()
    assert schema_in(first) == 1


@pytest.mark.parametrize("sql", ["PRAGMA user_version = 99", "CREATE TABLE messages (text)"])
def test_data_that_the_kit_could_not_open_stops_the_upgrade(first, sql):
    rows(first, sql)
    before = first.read_bytes()
    with pytest.raises(PrecisError):
        data.try_data()
    assert first.read_bytes() == before
