import pytest
from hypothesis import given
from hypothesis import strategies as st

from appliance.classroom.names import invent_username, name_key
from appliance.classroom.people.classes import next_year
from appliance.classroom.people.roster_file import MAX_STUDENTS, read_class_list
from appliance.classroom.people.roster_import import apply_import, plan_import
from appliance.errors import PrecisError
from tests.classroom.school import VOLCANOES


@pytest.fixture
def plan(school, tmp_path):
    def preview(text, class_name="", encoding="utf-8"):
        (tmp_path / "users.csv").write_text(text, encoding=encoding)
        return plan_import(school.store, read_class_list(tmp_path / "users.csv"), class_name)

    return preview


@pytest.fixture
def imported(school, plan):
    def run(*args):
        apply_import(school.store, plan(*args))
        return [(student.username, student.name, student.classes) for student in school.teacher.roster.students()]

    return run


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_a_name_previews_the_same_in_any_encoding(school, plan, encoding):
    assert [change.name for change in plan("name,class\nSøren Müller,7A\n", "", encoding).changes] == ["Søren Müller"]
    assert (school.teacher.roster.students(), school.teacher.classes.all()) == ([], [])


def test_usernames_that_differ_only_in_case_are_refused(plan):
    with pytest.raises(PrecisError, match=r"lines 2 and 4 .*mlopez, MLopez"):
        plan("username,name\nmlopez,M One\nother,O Two\nMLopez,M Three\n")


def test_an_import_removes_nobody_and_can_be_repeated(imported):
    imported("name\nA One\nB Two\nC Three\n", "7A")
    four = imported("name\nD Four\n", "7a")
    assert [classes for *_, classes in four] == [("7A",)] * 4
    assert imported("name\nD Four\n", "7A") == four


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        ("username,firstname,lastname,email\naone,Ada,One,ada@example.org\n", ()),
        ("username,firstname,lastname,cohort1,role1\naone,Ada,One,7A,student\nt,T,T,7A,editingteacher\n", ("7A",)),
        ("Name;Surname;Class\nAda;One;7A\n", ("7A",)),
        ("No.,Surname,Forename,Tutor Group\n1,One,Ada,7A\n,Total: 1,,\nPrinted today,,,\n", ("7A",)),
        ("Last,First,Reg\nOne,Ada,7A\nTotal,1,\n", ("7A",)),
        (
            "Usuario (USERNAME),Nombre (FULL_NAME),Tipo (USER_TYPE),Inscrito (ENROLLED_IN)\n"
            'aone,Ada One,LEARNER,"7A,Chess"\ncoach,A Coach,FACILITY_COACH,\nboss,An Admin,ADMIN,\n',
            ("7A", "Chess"),
        ),
    ],
    ids=["moodle", "moodle with staff", "name and surname", "a printed report", "a total in two cells", "kolibri"],
)
def test_other_systems_exports(imported, text, classes):
    assert imported(text) == [("aone", "Ada One", classes)]


def test_a_surname_before_a_comma_gives_the_usual_username(imported):
    assert imported('Pupil name\n"One, Ada"\nTotal Eclipse\n') == [
        ("aone", "One, Ada", ()),
        ("teclipse", "Total Eclipse", ()),
    ]


def test_oneroster_takes_classes_from_the_files_beside_it(imported, tmp_path):
    (tmp_path / "classes.csv").write_text("sourcedId,title\nc1,Science\nc2,Art\n")
    (tmp_path / "enrollments.csv").write_text(
        "sourcedId,status,classSourcedId,userSourcedId,role\ne1,,c1,u1,student\ne2,tobedeleted,c2,u1,student\n"
    )
    users = (
        "sourcedId,status,enabledUser,role,username,userIds,givenName,familyName\nu1,,true,student,ada,,Ada,One\n"
        "u2,,true,teacher,t,,T,T\nu3,tobedeleted,true,student,gone,,G,G\n"
    )
    assert imported(users) == [("ada", "Ada One", ("Science",))]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,class\nAda One,7A\n,7A\n", "line 3: This row has no name"),
        ("name\nAda One\n---\n", "line 3: “---” is not a name"),
        ("username,name\n\x1b[1mada,Ada One\n", "line 2: .*cannot be typed"),
        ("name,role\nAda One,wizard\n", "line 2: The role"),
        ("name,role\nAda One,teacher\n", "lists no students"),
        ("name\nAda One\nada one\n", "lines 2 and 3 have the same name"),
        ("colour,size\nred,3\n", "no column named"),
        ("name\n" + "x\n" * (MAX_STUDENTS + 1), "Split the file"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_list_says_what_is_wrong(plan, text, message):
    with pytest.raises(PrecisError, match=message):
        plan(text)


def test_the_preview_shows_a_rename_and_refuses_to_guess_between_namesakes(imported, plan):
    imported("username,name\na1,Ada One\na2,Ada One\n")
    assert plan("username,name\nA1,Ada Two\n", "7B").changes[0].description == "renamed from Ada One; joins 7B"
    with pytest.raises(PrecisError, match="could be a1 or a2"):
        plan("name\nAda One\n")


def test_an_import_is_all_or_nothing(school, plan):
    school.store.run(
        "CREATE TRIGGER fail BEFORE INSERT ON students WHEN new.name = 'B Two' BEGIN SELECT json('bad'); END"
    )
    with pytest.raises(PrecisError):
        apply_import(school.store, plan("name\nA One\nB Two\n", "7A"))
    assert (school.teacher.roster.students(), school.teacher.classes.all()) == ([], [])


def test_a_stale_preview_is_refused(school, plan):
    stale = plan("username,name\nada,Ada One\n")
    school.teacher.roster.add("Ada Other", [], "ada")
    with pytest.raises(PrecisError, match="changed while"):
        apply_import(school.store, stale)


def test_erasing_leaves_no_trace_but_a_random_identifier(school):
    student, lesson = school.enrol("Quillon Zebedee"), school.assign(VOLCANOES)
    attempt = school.hand_in(student, lesson, "My xylophonic secret.")
    school.teacher.review.comment(attempt.id, "Marmalade remark")
    student.ask_for_help(lesson, "Pumpernickel")
    uid = school.store.value("SELECT uid FROM students")
    school.teacher.roster.erase(school.ids["Quillon Zebedee"])
    data = school.store.path.read_bytes().lower()
    assert [word for word in (b"zebedee", b"xylophonic", b"marmalade", b"pumpernickel") if word in data] == []
    assert school.store.value("SELECT student_uid FROM erasures") == uid


def test_a_new_year_moves_classes_up_archives_leavers_and_keeps_the_work(school):
    young, _ = school.enrol("Ada One", "7A"), school.enrol("Ben Two", "8A")
    lesson, seven, eight = school.assign(VOLCANOES), school.class_id("7A"), school.class_id("8A")
    young.submit(lesson, "Lava.")
    school.teacher.classes.roll_over({seven: next_year("7A"), eight: ""})
    assert [(s.classes, s.archived) for s in school.teacher.roster.students()] == [(("8A",), False), ((), True)]
    assert young.assignments() == []
    assert [row.name for row in school.teacher.review.grid(eight).students] == ["Ben Two"]
    assert len(school.teacher.review.attempts(school.ids["Ada One"], lesson)) == 1


@given(st.lists(st.text(max_size=12), max_size=8))
def test_invented_usernames_never_collide(names):
    taken = set()
    for name in names * 2:
        taken.add(name_key(invent_username(name, taken)))
    assert len(taken) == 2 * len(names)
