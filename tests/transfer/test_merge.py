import tempfile

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from appliance.classroom.lessons.library import Library
from appliance.classroom.people.classes import Classes
from appliance.classroom.people.roster import Roster
from appliance.classroom.records import Outcome, Reason
from appliance.classroom.review import Review
from appliance.classroom.sign_in import SignIn
from appliance.classroom.work.flags import raise_flag
from appliance.classroom.work.progress import progress_of, refresh_progress
from appliance.errors import PrecisError
from appliance.store.database import Store
from appliance.transfer.backup import back_up
from appliance.transfer.copies import unpacked
from appliance.transfer.merge import KEYS, merge
from tests.classroom.school import SUMMARIES, VOLCANOES
from tests.transfer.boxes import analyse, contents, copy_of, merged, names, open_box, record

NOT_MERGED = {
    "this_box",
    "teachers",
    "drafts",
    "readings",
    "preparations",
    "learnt",
    "_sqlite_migrations",
    "sqlite_sequence",
}


@pytest.fixture(scope="module")
def backups(tmp_path_factory):
    """Box A early, A later, A as it went on after a restore of the early one, and box B."""
    folder = tmp_path_factory.mktemp("boxes")
    a = open_box(folder / "a")
    waiting = record(a, 1, 2, "It is hot.", None)
    early, fork = back_up(a, folder), copy_of(a, folder / "fork")
    analyse(a, waiting, "passed", 2)
    for store, word in ((a, "later"), (fork, "forked")):
        Roster(store).edit(1, f"Ada {word}", [word], "aone", may_paste=False)
        for text in (f"{word} and quite another text", f"once more {word} but unlike those before"):
            attempt = record(store, 1, 1, text)
        raise_flag(store, Reason.HELP, 1, 1, attempt)
        store.revise("reflections", {"student_id": 1}, detail=f'{{"{word}": 1}}')
        store.revise("examples", {"id": 1}, grade=len(word))
        record(store, Roster(store).add(word), 1, "waiting", None)
    Library(a).edit(1, tries=9)
    Review(a, "Teacher").override(waiting, Outcome.REVISE)
    return [early, back_up(a, folder), back_up(fork, folder), back_up(open_box(folder / "b"), folder)]


@pytest.fixture(scope="module")
def district(backups, tmp_path_factory):
    return merged(tmp_path_factory.mktemp("district"), backups)


def test_every_table_is_either_merged_or_meant_to_stay():
    tables = {row[0] for row in Store().rows("SELECT name FROM sqlite_master WHERE type = 'table'")}
    assert tables == {
        *KEYS,
        "erasures",
        "former_names",
        "progress",
        "queue",
        "proofreadings",
        "trials",
        "displays",
        "unfinished",
        *NOT_MERGED,
    }


def test_one_backup_arrives_whole_even_after_an_older_one(backups, tmp_path):
    with unpacked(backups[1], merged(tmp_path / "spare", []).home) as source:
        for n, paths in enumerate((backups[1:2], backups[:2], backups[1::-1])):
            assert contents(merged(tmp_path / str(n), paths)) == contents(source)


@settings(max_examples=10)
@given(order=st.permutations(range(4)), repeats=st.lists(st.integers(0, 3), max_size=2))
@example(order=[3, 2, 1, 0], repeats=[1])
def test_order_and_repeats_change_nothing(backups, district, order, repeats):
    with tempfile.TemporaryDirectory() as folder:
        assert contents(merged(folder, [backups[at] for at in [*order, *repeats]])) == contents(district)


def test_nothing_is_lost_and_namesakes_stay_two(backups, district):
    assert [name[:3] for name in names(district)] == ["Ada", "Ada", "for", "lat"]
    assert district.value("SELECT count(*) FROM attempts") == 9
    assert [row[0] for row in district.rows("SELECT text FROM results WHERE waiting")] == ["waiting"] * 2
    assert district.rows("PRAGMA foreign_key_check") == []
    again = merge(district, backups[1])
    assert (again.students, again.attempts) == (0, 0)


def test_progress_is_as_if_worked_out_afresh(district, tmp_path):
    store = copy_of(district, tmp_path / "copy")
    for pair in store.rows("SELECT DISTINCT student_id, lesson_id FROM attempts"):
        refresh_progress(store, *pair)
    students = [row[0] for row in store.rows("SELECT id FROM students")]
    assert [progress_of(store, one) for one in students] == [progress_of(district, one) for one in students]


def test_a_working_box_keeps_its_own_people_and_gains_no_secrets(school, stick, tmp_path):
    ada, lesson = school.enrol("Ada One"), school.assign(VOLCANOES)
    school.hand_in(ada, lesson, SUMMARIES["fair"])
    own, other = back_up(school.store, stick), open_box(tmp_path / "other")
    [slip] = Roster(other).issue_pins([1])
    for path in (back_up(other, stick), own):
        merge(school.store, path)
    assert names(school.store) == ["Ada One", "Ada One"]
    assert school.store.value("SELECT count(secret_hash) FROM students") == 1
    assert len(SignIn(school.store).sign_in("aone", school.pins["Ada One"]).attempts(lesson)) == 1
    assert Classes(school.store).find("7A") == school.class_id()
    with pytest.raises(PrecisError, match="do not match"):
        SignIn(school.store).sign_in("aone", slip.pin)


def test_a_merge_that_runs_out_of_room_adds_nothing(stick, tmp_path):
    other, store = open_box(tmp_path / "other"), Store()
    record(other, 1, 1, "lava " * 5000)
    store.run(f"PRAGMA max_page_count = {store.value('PRAGMA page_count') + 3}")
    with pytest.raises(PrecisError, match="disk has room"):
        merge(store, path := back_up(other, stick))
    assert names(store) == []
    store.run("PRAGMA max_page_count = 100000")
    assert merge(store, path).attempts == 2


def test_students_classes_of_one_name_are_told_apart(backups, tmp_path):
    students = [one for one in Roster(merged(tmp_path, backups[::3])).students() if one.classes == ("7A",)]
    assert len({one.class_labels for one in students}) == len(students) == 2
