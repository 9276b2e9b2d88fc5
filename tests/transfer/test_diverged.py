"""A box and a copy of it are both worked on, and then merged."""

import pytest
from msgspec.structs import replace

from appliance.classroom.lessons.library import Library
from appliance.classroom.people.roster import Roster
from appliance.classroom.records import Outcome, Reason
from appliance.classroom.review import Review
from appliance.classroom.sign_in import SignIn
from appliance.classroom.work.notes import read_notes, write_notes
from appliance.cli.main import precis
from appliance.essay.notes import Notes
from appliance.kinds.essay.drafts import Brief, add_essay
from appliance.store.database import Store
from appliance.transfer.backup import back_up
from appliance.transfer.merge import merge
from tests.transfer.boxes import analyse, contents, copy_of, merged, names, open_box, record, restore


@pytest.fixture
def a(home):
    return open_box(home)


@pytest.fixture
def b(a, tmp_path):
    return copy_of(a, tmp_path / "b")


@pytest.fixture
def join(stick, tmp_path_factory):
    def either_way(*stores):
        paths = [back_up(store, stick) for store in stores]
        one, other = (merged(tmp_path_factory.mktemp("district"), paths[::step]) for step in (1, -1))
        assert contents(one) == contents(other)
        return one

    return either_way


def conflicts(store):
    return [flag.note for flag in Review(store, "Teacher").flags() if flag.reason is Reason.CONFLICT]


def test_a_pass_on_one_and_comments_on_the_other_all_stand(a, b, join):
    Review(a, "Ms A").override(1, Outcome.PASSED)
    for text in ("Good start.", "Add the ash."):
        Review(b, "Mr B").comment(1, text)
    [attempt] = Review(both := join(a, b), "").attempts(1, 1)
    assert (attempt.outcome, attempt.comment, conflicts(both)) == (Outcome.PASSED, "Good start.\nAdd the ash.", [])


def test_of_two_second_attempts_the_better_counts(a, b, join):
    record(a, 1, 1, "a weak one", score=-3.0)
    record(b, 1, 1, "quite a different and better one", score=0.4)
    review = Review(join(a, b), "")
    assert review.attempts(1, 1)[review.progress(1)[1].best - 1].score == 0.4


def test_opposite_marks_wait_for_a_teacher_until_one_marks_again(a, b, join, stick):
    Review(a, "Ms A").override(1, Outcome.PASSED)
    for outcome in (Outcome.PASSED, Outcome.REVISE):
        Review(b, "Mr B").override(1, outcome)
    assert conflicts(join(a, b)) == ["On one copy Ms A passed it; on another Mr B sent it back. Mark it again."]
    before = copy_of(a, stick / "before")
    assert merge(a, back_up(b, stick)).conflicts == 1
    Review(a, "Ms A").override(1, Outcome.PASSED)
    assert conflicts(a) == []
    merge(district := join(before, b), back_up(a, stick))
    assert (conflicts(district), Review(district, "").attempts(1, 1)[0].outcome) == ([], Outcome.PASSED)


def test_marks_that_agree_or_follow_each_other_are_no_conflict(a, b, join, tmp_path):
    Review(a, "Ms A").override(1, Outcome.REVISE)
    earlier = copy_of(a, tmp_path / "earlier")
    for store in (a, b):
        Review(store, "Ms A").override(1, Outcome.PASSED)
    assert conflicts(join(a, earlier, b)) == []


def test_a_send_back_that_sets_aside_a_pass_it_never_saw_is_a_conflict(a, b, join):
    Review(a, "Ms A").override(1, Outcome.PASSED)
    Review(b, "Mr B").override(record(b, 1, 1, "something else altogether"), Outcome.REVISE)
    assert len(conflicts(join(a, b))) == 1


def test_edits_of_different_fields_all_stand(a, b, join):
    Roster(a).edit(1, "Ada Adams", ["7A"], "aone", may_paste=False)
    Library(a).edit(1, title="Fire mountains")
    Roster(b).edit(1, "Ada One", ["7B"], "aone", may_paste=True)
    Library(b).edit(1, tries=5)
    both = join(a, b)
    [ada], lesson = Roster(both).students(), Library(both).lesson(1)
    assert (ada.name, ada.classes, ada.may_paste) == ("Ada Adams", ("7B",), True)
    assert (lesson.title, lesson.tries, conflicts(both)) == ("Fire mountains", 5, [])
    assert both.value("SELECT name_key FROM students") == "ada adams"


def test_reflections_written_on_both_copies_are_all_kept(home, tmp_path, join):
    a = Store(home)
    ada, essay = Roster(a).add("Ada One"), add_essay(Library(a), "Bees", Brief("Why do bees matter?"))
    write_notes(a, ada, essay, Notes(answers={"Why?": "They help.", "Old?": "Yes."}))
    b = copy_of(a, tmp_path / "b")
    write_notes(a, ada, essay, Notes(answers={"Why?": "They help flowers.", "How?": "By flying."}))
    answers = {"Why?": "I think They help.", "Old?": "Yes.", "Who?": "Farmers."}
    write_notes(b, ada, essay, Notes(answers=answers))
    write_notes(b, ada, essay, Notes({"Food": {"honey": "honey"}}, answers))
    both = join(a, b)
    kept = {"Why?": "I think They help flowers.", "Who?": "Farmers.", "How?": "By flying."}
    assert read_notes(both, ada, essay) == Notes({"Food": {"honey": "honey"}}, kept)
    write_notes(both, ada, essay, later := Notes(answers={"Why?": "They feed us."}))
    assert read_notes(join(a, both, b), ada, essay) == later


def test_a_release_that_was_waiting_is_scored_after_the_merge_and_only_once(a, b, join):
    attempt = record(a, 1, 1, "too short", "rejected", None)
    merge(b, back_up(a, a.home))
    Review(a, "Ms A").release(attempt)
    both = join(a, b)
    assert Review(both, "").attempts(1, 1)[-1].waiting
    analyse(both, attempt, "revise", 0.0)
    assert not Review(join(a, both), "").attempts(1, 1)[-1].waiting


def test_edits_of_one_thing_are_listed_once_and_stay_dismissed(a, b, join, stick):
    for store, name, phrase in ((a, "Ada Adams", "magma"), (b, "Ada Brown", "crater")):
        Roster(store).edit(1, name, ["7A", "Club"], "aone", may_paste=False)
        Library(store).edit(1, settings=replace(Library(store).current(1).settings, key_phrases=(phrase,)))
    both = join(a, b)
    notes = " ".join(conflicts(both))
    assert len(conflicts(both)) == 3
    assert all(words in notes for words in ("Ada Adams", "Ada Brown", "edited on two copies", "class called Club"))
    for flag in Review(both, "").flags():
        Review(both, "").dismiss(flag.id)
    assert merge(both, back_up(a, stick)).conflicts == 0


def test_a_username_given_twice_is_parted_and_no_class_list_renames_either(a, stick, tmp_path):
    older = back_up(a, stick)
    [maria] = Roster(a).issue_pins([Roster(a).add("Maria Lopez", ["7A"], school_username="mlopez")])
    replaced, store = restore(older, a.home), Store()
    [mark] = Roster(store).issue_pins([Roster(store).add("Mark Lopez", ["7A"])])
    assert merge(store, replaced).conflicts == 2
    assert len({student.username for student in Roster(store).students()}) == 3
    for slip in (maria, mark):
        assert SignIn(store).sign_in("mlopez", slip.pin).name == slip.student.name
    (tmp_path / "list.csv").write_text("username,name\nmlopez,Mark Lopez\n")
    precis(["roster", "import", str(tmp_path / "list.csv"), "--class", "7A", "--yes"], standalone_mode=False)
    assert names(store) == ["Ada One", "Maria Lopez", "Mark Lopez"]
