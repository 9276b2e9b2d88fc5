import csv
import json
import shutil
from contextlib import asynccontextmanager

from appliance.classroom.people.roster import Roster
from appliance.store.database import Store
from appliance.transfer.backup import back_up
from appliance.transfer.backup_scheduler import run_backup
from appliance.transfer.copies import unpacked
from appliance.transfer.lesson_sets import export_lessons
from appliance.transfer.local_backups import LocalBackups
from appliance.worker.packs import is_rescoring
from tests.classroom.school import BEES, SUMMARIES, TRIES, VOLCANOES
from tests.transfer.boxes import add_question, names, restore, zero_page
from tests.transfer.packs import another_pack
from tests.tui.seat import Visitor, seat, teacher_at
from tui.transfer.rescue import Rescue

PULL = "pull the stick"


@asynccontextmanager
async def task(title):
    async with teacher_at("6") as teacher:
        await teacher.click(title)
        yield teacher


async def test_a_teacher_leaves_with_everything(school, stick):
    school.hand_in(school.enrol("Ada One"), school.assign(VOLCANOES), TRIES[0])
    async with teacher_at("6") as teacher:
        await teacher.matches("teacher-usb")
        await teacher.press("enter", then="LESSONS (8G)")
        await teacher.press("s", then=PULL)
    backup, results = sorted(stick.iterdir())
    assert (backup.suffix, (results / "7A/Ada-One.html").exists()) == (".precis", True)


async def test_an_export_of_one_lesson_with_pseudonyms(school, stick):
    ada, lessons = school.enrol("Ada One"), school.assign(VOLCANOES, BEES)
    school.hand_in(ada, lessons[0], TRIES[0])
    async with task("Export results") as teacher:
        await teacher.sees("All of Nature")
        await teacher.press("down", "down", "enter", then="Pseudonyms")
        await teacher.type("May", "ctrl+s", then="not a date")
        await teacher.press("ctrl+u", "tab", "tab", "space", "ctrl+s", then="LESSONS")
        await teacher.press("s", then=PULL)
    [table] = stick.glob("*-pseudonyms/gradebook.csv")
    assert [word in table.read_text() for word in ("Volcanoes", "Bees", "Ada")] == [True, False, False]


async def test_a_stick_that_is_pulled_out_or_not_mounted(school, stick, tmp_path):
    programs = tmp_path / "bin"
    listing = {"label": "LATE", "path": "none", "size": "8G", "rm": True, "hotplug": True, "fstype": "vfat"}
    for name, folder in (("unmounted", None), ("mounted", str(stick))):
        (programs / name).write_text(json.dumps({"blockdevices": [listing | {"mountpoint": folder}]}))
    (programs / "lsblk").write_text(f"#!/bin/sh\ncat {programs}/now\n")
    (programs / "udisksctl").write_text(f"#!/bin/sh\ncp {programs}/mounted {programs}/now\n")
    (programs / "udisksctl").chmod(0o755)
    shutil.copy(programs / "unmounted", programs / "now")
    async with task("Save everything") as teacher:
        await teacher.sees("Not mounted")
        await teacher.press("enter", then="no folders here")
        (programs / "now").write_text("{}")
        await teacher.press("s", then="has been pulled out")
    assert not list(stick.iterdir())


async def test_an_encrypted_backup_is_made_and_restored(school, stick):
    async with task("Back up") as teacher:
        await teacher.sees("Passphrase")
        await teacher.fill("green board", "green board", then="LESSONS")
        await teacher.press("s", then=PULL)
        school.enrol("Ada One")
        await teacher.press("enter", "down", "enter", then="LESSONS")
        await teacher.press("enter", then="precis-backup")
        await teacher.press("enter", then="is encrypted")
        await teacher.fill("green beard", then="That is not the passphrase")
        await teacher.fill("green board", then="It will replace 1 student")
        assert names(school.store) == ["Ada One"]
        await teacher.press("enter")
        await teacher.until(lambda: teacher.app.is_outdated)
    assert names(Store()) == []


async def test_a_new_box_offers_to_restore(stick, tmp_path):
    Roster(old := Store(tmp_path / "old")).add("Ada One")
    back_up(old, stick)
    async with seat() as teacher:
        await teacher.sees("Welcome")
        await teacher.press("f2", then="LESSONS")
        await teacher.press("enter", then="precis-backup")
        await teacher.press("enter", then="sound backup")
        await teacher.press("enter")
        await teacher.until(lambda: teacher.app.is_outdated)
    assert names(Store()) == ["Ada One"]


async def test_other_seats_start_afresh_after_a_restore(school, stick):
    async with teacher_at() as teacher:
        restore(back_up(school.store, stick), school.store.home)
        await teacher.until(lambda: teacher.app.is_outdated)


async def test_a_damaged_store_offers_the_last_good_backup(school):
    school.enrol("Ada One")
    run_backup(school.store)
    async with seat() as waiting:
        await waiting.sees("PIN or password")
        zero_page(school.store, "marks")
        run_backup(school.store)
        await waiting.until(lambda: waiting.app.is_outdated)
    async with Rescue(school.store.home).run_test() as pilot:
        teacher = Visitor(pilot)
        await teacher.matches("damaged-store")
        await teacher.press("enter", then="sound backup")
        await teacher.press("enter")
        await teacher.until(lambda: teacher.app.is_outdated)
    assert (names(Store()), Store().value("PRAGMA integrity_check")) == (["Ada One"], "ok")


async def test_erasing_a_student_reaches_the_backups(school):
    school.enrol("Ada One")
    path = LocalBackups(school.store.home).back_up(school.store)
    async with teacher_at("4") as teacher:
        await teacher.press("delete", then="copies on sticks")
        await teacher.fill("aone", then="no students yet")
        await teacher.until(path.with_name("scrubbed.txt").exists)
    with unpacked(path, school.store.home) as copy:
        assert names(copy) == []


async def test_erasing_asks_before_a_kept_damaged_store_goes(school):
    school.enrol("Ada One")
    kept = LocalBackups(school.store.home).back_up(school.store).with_name("damaged-000002.db")
    kept.write_bytes(school.store.path.read_bytes())
    async with teacher_at("4") as teacher:
        await teacher.press("delete", then="copies on sticks")
        await teacher.fill("aone", then="Delete the damaged store?")
        assert kept.exists()
        await teacher.push("Delete it")
        await teacher.until(lambda: not kept.exists())


async def test_lessons_and_work_come_from_other_boxes(school, stick, tmp_path):
    for box in "ab":
        Roster(other := Store(tmp_path / box)).add("Ada One")
        back_up(other, stick)
    add_question(other)
    export_lessons(other, stick)
    async with task("Load lessons") as teacher:
        await teacher.sees("LESSONS")
        await teacher.press("enter", then="precis-lessons")
        await teacher.press("enter", then="1 added")
        await teacher.press("enter", "down", "enter", then="LESSONS")
        await teacher.press("enter", then="All in this folder")
        await teacher.press("a", then="2 backups")
        await teacher.press("enter", then="New students: 1")
    assert names(school.store) == ["Ada One", "Ada One"]


async def test_comparing_classes_drafts_and_a_tool(school, stick):
    school.hand_in(school.enrol("Ada One"), school.assign(VOLCANOES), *TRIES[:2])
    with (stick / "tool.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("source", "summary", "writer"), ("Volcanoes", SUMMARIES["strong"], "[/]Tool")])
    async with task("Compare summaries") as teacher:
        await teacher.sees("Volcanoes", "7A")
        await teacher.press("c", then="Draft 2")
        await teacher.press("b", then="Baseline: lead")
        await teacher.press("i", then="LESSONS")
        await teacher.press("enter", then="tool.csv")
        await teacher.press("enter", then="[/]Tool")
        await teacher.press("s", then="LESSONS")
        await teacher.press("s", then=PULL)
    assert "[/]Tool" in next(stick.glob("precis-comparison*.csv")).read_text()


async def test_a_teacher_installs_a_pack_and_has_summaries_scored_again(school, stick):
    ada, lesson = school.enrol("Ada One"), school.assign(VOLCANOES)
    school.hand_in(ada, lesson, TRIES[0])
    new = another_pack(stick / "new")
    (stick / "notes.json").write_text("{}")
    async with task("Model pack") as teacher:
        await teacher.sees("Install a pack")
        await teacher.press("enter", then="LESSONS (8G)")
        await teacher.press("enter", then="notes.json")
        await teacher.press("down", "enter", then="not a whole")
        await teacher.press("escape")
        await teacher.until(lambda: "not a whole" not in teacher.screen)
        await teacher.press("enter", then="Install a pack")
        await teacher.press("enter", then="LESSONS (8G)")
        await teacher.press("enter", then="new/")
        await teacher.press("enter", then="tokenizer.json")
        await teacher.press("enter", then="Installed.")
        await teacher.click("Score again")
        await teacher.sees(f"Pack {new}; scoring again")
        while is_rescoring(school.store.home):
            school.score()
        await teacher.sees(f"Pack {new} scores summaries")
    assert ada.attempts(lesson)[0].analysis.pack.startswith(new)
