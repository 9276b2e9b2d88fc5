import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from appliance.classroom.names import invent_username, plain_key
from appliance.classroom.people.classes import next_year
from appliance.classroom.people.roster_file import MAX_STUDENTS, read_class_list
from appliance.classroom.people.roster_import import Choices, apply_import, plan_import
from appliance.classroom.sign_in import SignIn
from appliance.errors import PrecisError
from appliance.reports.gradebook import Sheet
from appliance.reports.people import find_people
from appliance.reports.tables import moodle_rows
from tests.classroom.school import PASSWORD, VOLCANOES


@pytest.fixture
def plan(school, tmp_path):
    def preview(text, class_name="", encoding="utf-8", **choices):
        (tmp_path / "users.csv").write_text(text, encoding=encoding)
        return plan_import(school.store, read_class_list(tmp_path / "users.csv"), Choices(class_name, **choices))

    return preview


@pytest.fixture
def imported(school, plan):
    def run(*args, **choices):
        apply_import(school.store, plan(*args, **choices))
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
        ("username,firstname,lastname,type1,enrolstatus1\naone,Ada,One,1,0\nt,T,T,2,0\ng,G,G,1,1\n", ()),
        ("First name,Last name,Email address,Groups\nAda,One,a@example.org,No groups\n", ()),
        (
            "Name,SIS Login ID,Section,Role\nPoints Possible,,,\nAda One,aone,7A,StudentEnrollment\n"
            "Test Student,f3a9,7A,\nP One,p,7A,ObserverEnrollment\nT T,t,7A,TA\n",
            ("7A",),
        ),
        ("Last Name,First Name,Email Address,Quiz\nDate,,,May\nPoints,,,9\nClass average,,,7\nOne,Ada,a@b.org,7\n", ()),
        ("Student_Number\tLastFirst\tEnroll_Status\tHome_Room\n41\tOne, Ada\t0\t7A\n42\tG, G\t2\t7A\n", ("7A",)),
        ("Surname Forename,Reg,Leaving date\nOne Ada,7A,\nGone Gil,7A,30/06/2001\n2 pupils,,\n", ("7A",)),
        ("Mrs Bell\n1. Ada One\nTotal: 1\n", ()),
    ],
    ids=[
        *("moodle", "moodle with staff", "name and surname", "a printed report", "a total in two cells", "kolibri"),
        *("moodle's types", "moodle's participants", "canvas", "google", "powerschool", "sims", "bare"),
    ],
)
def test_other_systems_exports(imported, text, classes):
    assert imported(text) == [("aone", "Ada One", classes)]


def test_moodles_participants_come_without_their_staff(school, plan):
    school.teacher.staff.add("Joan Bell", PASSWORD)
    bare = "First name,Last name,Groups\nAda,One,7A\nJoan,Bell,7A\n"
    roles = 'First name,Last name,Roles\nAda,One,Student\nT,T,"Student, Non-editing teacher"\nN,N,No roles\n'
    for text, is_warned in ((bare, True), (roles, False)):
        assert [change.name for change in plan(text).changes] == ["Ada One"]
        assert bool(plan(text).source.staff_note) == is_warned
    assert len(apply_import(school.store, plan(bare, ticks={3: True}))) == 2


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
        ("colour,size\nred,3\n", "no column named"),
        ("name\n" + "x\n" * (MAX_STUDENTS + 1), "Split the file"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_list_says_what_is_wrong(plan, text, message):
    with pytest.raises(PrecisError, match=message):
        plan(text)


def test_oneroster_1_2_roles_and_ended_enrolments(imported, tmp_path):
    (tmp_path / "roles.csv").write_text(
        "userSourcedId,roleType,role,endDate\nu1,primary,student,\nu2,primary,guardian,\nu3,primary,student,2001-07-01\n"
        "u4,primary,student,\n"
    )
    (tmp_path / "enrollments.csv").write_text(
        "classSourcedId,userSourcedId,role,endDate\nArt,u1,student,2999-07-01\nOld,u1,student,2001-07-01\n"
        "Old,u4,student,2001-07-01\n"
    )
    users = "sourcedId,username,givenName,familyName\n" + "".join(f"u{n},u{n},Ada,No{n}\n" for n in range(1, 5))
    assert imported(users) == [("u1", "Ada No1", ("Art",))]


@pytest.mark.parametrize(
    ("encoding", "names", "note"),
    [
        ("cp1250", ["Łukasz Żółć", "Małgorzata Wiśniewska", "Elżbieta Pšenička"], "Windows-1250"),
        ("cp1251", ["Игорь Петров", "Юлия Жукова"], "Windows-1251"),
        ("cp1252", ["Jo O’Bell", "Søren Müller", "Anne-Élise CÔTÉ"], "Windows-1252"),
    ],
)
def test_a_list_that_is_not_unicode_names_its_encoding(plan, encoding, names, note):
    found = plan("\n".join(["name", *names]), "", encoding)
    assert [change.name for change in found.changes] == names
    assert re.search(f"{note}.*UTF-8", found.source.encoding_note)
    assert plan("\n".join(["name", *names])).source.encoding_note == ""


@pytest.mark.parametrize(
    "listed",
    [
        "name\nJo Bell\nSøren Müller\n".encode("mac_roman"),
        *(f"name\nJo Bell\n{name}\n".encode("mac_roman") for name in ("José Díaz", "Jan Löffler", "Ana Macías")),
        "name\nJo Bell\nJosé Díaz\n".encode() + b"Ren\xe9e Roy\n",
    ],
)
def test_a_list_whose_names_come_out_garbled_is_refused(tmp_path, listed):
    (tmp_path / "list.csv").write_bytes(listed)
    with pytest.raises(PrecisError, match=r"line 3: .* is garbled, as the file's encoding .* CSV UTF-8"):
        read_class_list(tmp_path / "list.csv")


def test_an_edited_username_is_moodles_too_unless_the_class_list_gave_another(school, imported):
    roster = school.teacher.roster
    imported("name,email\nAda One,a@example.org\nCy Three,c@example.org\n", "7A")
    imported("username,name,email\nada.one,Ada One,a@example.org\nbtwoo,Ben Two,b@example.org\n", "7A")
    for student, username in zip(roster.students(), ("ada", "btwo", "cy"), strict=True):
        roster.edit(student.id, student.name, student.classes, username, may_paste=False)
    assert [student.school_username for student in roster.students()] == ["ada.one", "btwo", "cy"]


def test_every_child_can_type_their_username_and_old_ones_still_work(school, imported):
    roster = school.teacher.roster
    [old] = roster.issue_pins([roster.add("Søren Østergård", [], "søstergard")])
    listed = imported("Łukasz Żółć\nSigne Østergård\nLopez, Maria\n" + "Игорь Петров")
    assert {username for username, *_ in listed} == {"søstergard", "sostergard2", "lzolc", "ipetrov", "mlopez"}
    for typed in ("sostergard", "søstergard", "Soren Ostergard"):
        assert SignIn(school.store).sign_in(typed, old.pin).name == "Søren Østergård"


def test_two_children_of_one_name_are_two_accounts_however_often_they_come(imported):
    twice = "name,class\nMaria Lopez,7A\nMaria Lopez,8B\nMaria Lopez,8B\n"
    assert [classes for *_, classes in imported(twice)] == [("7A",), ("8B",), ("8B",)]
    assert len(imported("name,class\nMaria Lopez,8B\nMaria Lopez,8B\nMaria Lopez,7A\n")) == 3


@pytest.mark.parametrize(
    ("second", "accounts", "asks"),
    [
        ("Maria Garcia,9C,41,", 1, False),
        ("Maria Garcia,9C,,M@example.org", 1, False),
        ("Maria Lopez,7A,42,", 2, False),
        ("Maria Lopez,7A,,other@example.org", 2, False),
        ("Maria Lopez,7A,,", 1, True),
        ("Maria Lopez,9C,,", 2, True),
        ("Ben Two,9C,41,", 2, True),
        ("Pablo Lopez,9C,42,m@example.org", 2, True),
    ],
)
def test_a_number_or_an_address_decides_and_a_name_only_asks(imported, plan, second, accounts, asks):
    header = "name,class,pupil number,email\n"
    imported(f"{header}Maria Lopez,7A,41,m@example.org")
    assert bool(plan(header + second).changes[0].question) == asks
    assert len(imported(header + second)) == accounts


def test_the_teachers_answers_and_ticks_are_followed(school, imported):
    imported("name\nMaria Lopez\n", "7A")
    [maria] = school.teacher.roster.students()
    listed = imported("name\nMaria Lopez\nJo Bell\nMiss Pym\n", "9C", answers={2: maria.id}, ticks={3: False, 4: True})
    assert listed == [("mlopez", "Maria Lopez", ("7A", "9C")), ("mpym", "Miss Pym", ("9C",))]


def test_archived_and_renamed_students_do_not_come_back_twice(school, imported):
    roster, listed = school.teacher.roster, "name,class\nAda One,7A\nBen Two,7A\n"
    imported(listed)
    ada, ben = roster.students()
    roster.set_archived(ada.id, True)
    roster.edit(ben.id, "Benjamin Deux", ben.classes, "bdeux", may_paste=False)
    assert imported(listed) == [("aone", "Ada One", ("7A",)), ("bdeux", "Benjamin Deux", ("7A",))]


def test_the_schools_own_usernames_are_kept_apart_from_invented_ones(school, imported):
    imported("name,email\nAda One,a@example.org\nMaria Lopez,m@example.org\n", "7A")
    imported("username,name,email\nada.one,Ada One,a@example.org\nmlopez,Mario Lopez,mario@example.org\n", "7A")
    usernames = [(student.username, student.school_username) for student in school.teacher.roster.students()]
    assert usernames == [("aone", "ada.one"), ("mlopez", ""), ("mlopez2", "mlopez")]
    people = find_people(school.store, [], pseudonyms=False)
    _, *graded = moodle_rows(Sheet("7A", [], [(person, []) for person in people]))
    assert [row[0] for row in graded] == ["ada.one", "", "mlopez"]


def test_the_preview_shows_a_rename_and_refuses_to_guess_between_namesakes(imported, plan):
    imported("username,name\na1,Ada One\na2,Ada One\n")
    assert plan("username,name\nA1,Ada Two\n", "7B").changes[0].description == "renamed from Ada One; joins 7B"
    with pytest.raises(PrecisError, match="could be a1 or a2"):
        imported("name\nAda One\n")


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
        taken.add(plain_key(username := invent_username(name, taken)))
        assert re.fullmatch("[a-z0-9]+", username)
    assert len(taken) == 2 * len(names)
