import pytest

from appliance.classroom.people.slips import save_slips
from appliance.classroom.sign_in import SignIn
from appliance.classroom.student_desk import StudentDesk
from appliance.classroom.teacher_desk import TeacherDesk
from appliance.errors import PrecisError
from appliance.store.database import Store
from tests.classroom.school import BEES, PASSWORD, SUMMARIES, VOLCANOES


def test_a_new_box_has_no_password_and_is_set_up_once():
    accounts = SignIn(Store())
    with pytest.raises(PrecisError, match="do not match"):
        accounts.sign_in("teacher", "")
    with pytest.raises(PrecisError, match="too short"):
        accounts.set_up("Teacher", "short")
    assert accounts.is_first_run
    accounts.set_up("Teacher", PASSWORD)
    with pytest.raises(PrecisError, match="already set up"):
        accounts.set_up("Another", PASSWORD)


def test_no_secret_is_stored(school):
    school.enrol("Ada One")
    hashes = [
        row[0] for row in school.store.rows("SELECT secret_hash FROM students UNION SELECT secret_hash FROM teachers")
    ]
    assert [hashed[:10] for hashed in hashes] == ["$argon2id$"] * 2
    for secret in (PASSWORD, school.recovery_code, school.recovery_code.replace("-", "")):
        assert secret.encode() not in school.store.path.read_bytes()


@pytest.mark.parametrize("typed", ["zmuller", "ZMULLER", " zoë  müller ", "Zoe Muller"])
def test_a_student_signs_in_by_username_or_name(school, typed):
    school.enrol("Zoë Müller")
    assert SignIn(school.store).sign_in(typed, school.pins["Zoë Müller"]).name == "Zoë Müller"


def test_stray_spaces_are_forgiven(school):
    school.enrol("Ada One")
    pin = school.pins["Ada One"]
    assert SignIn(school.store).sign_in(" a one", f" {pin[:3]} {pin[3:]} ").name == "Ada One"
    assert SignIn(school.store).sign_in("Teacher", f"{PASSWORD} ").name == "Teacher"


def test_a_student_called_like_a_teacher_is_still_a_student(school):
    assert isinstance(school.enrol("Teacher"), StudentDesk)
    assert isinstance(SignIn(school.store).sign_in("Teacher", PASSWORD), TeacherDesk)


def test_a_recovery_code_works_once(school):
    accounts = SignIn(school.store)
    accounts.recover("teacher", school.recovery_code.lower().replace("-", " "), "a new password")
    assert accounts.sign_in("Teacher", "a new password").name == "Teacher"
    with pytest.raises(PrecisError):
        accounts.sign_in("Teacher", PASSWORD)
    with pytest.raises(PrecisError, match="recovery code"):
        accounts.recover("Teacher", school.recovery_code, "another password")


def test_several_teachers_but_never_none(school):
    staff = school.teacher.staff
    staff.add("Second", PASSWORD)
    with pytest.raises(PrecisError, match="already a teacher"):
        staff.add("SECOND", PASSWORD)
    second = SignIn(school.store).sign_in("Second", PASSWORD)
    staff.remove(second.teacher.id)
    with pytest.raises(PrecisError, match="signed out"):
        second.roster.students()
    with pytest.raises(PrecisError, match="last teacher"):
        staff.remove(school.teacher.teacher.id)


def test_a_student_reaches_only_their_own_work_and_lessons(school):
    ada, ben = school.enrol("Ada One"), school.enrol("Ben Two")
    lesson, other = school.assign(VOLCANOES), school.assign(BEES, class_name="7B")
    ada.submit(lesson, SUMMARIES["fair"])
    assert (ben.attempts(lesson), ben.draft(lesson)) == ([], "")
    for reach in (
        ben.version,
        ben.attempts,
        ben.ask_for_help,
        lambda it: ben.submit(it, "x"),
        lambda it: ben.save_draft(it, "x"),
    ):
        with pytest.raises(PrecisError, match="not assigned"):
            reach(other)
    with pytest.raises(PrecisError, match="that version"):
        ben.version(lesson, school.teacher.library.lesson(other).version_id)


@pytest.mark.parametrize("ending", ["sign out", "archive", "erase", "new PIN"])
def test_a_desk_stops_working(school, ending):
    ada, roster = school.enrol("Ada One"), school.teacher.roster
    lesson, student_id = school.assign(VOLCANOES), school.ids["Ada One"]
    ada.save_draft(lesson, "Lava")
    {
        "sign out": ada.close,
        "archive": lambda: roster.set_archived(student_id, True),
        "erase": lambda: roster.erase(student_id),
        "new PIN": lambda: roster.issue_pins([student_id]),
    }[ending]()
    for reach in (ada.draft, ada.attempts, lambda it: ada.submit(it, "x")):  # test_drafts.py has the last words
        with pytest.raises(PrecisError, match="signed out"):
            reach(lesson)


def test_slips_keep_names_as_text_and_never_overwrite(school, tmp_path):
    [slip] = school.teacher.roster.issue_pins([school.teacher.roster.add("<script>x</script>", ["7A"])])
    first, second = save_slips([slip], tmp_path), save_slips([slip], tmp_path)
    assert first != second
    assert slip.pin in first.read_text()
    assert "&lt;script&gt;x" in first.read_text()
    with pytest.raises(PrecisError, match="Choose another place"):
        save_slips([slip], tmp_path / "pulled out")
