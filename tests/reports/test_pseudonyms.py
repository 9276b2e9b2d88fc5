import zipfile

import pytest

from appliance.classroom.people.roster import Roster
from appliance.reports.redaction import NameRedactor
from appliance.store.database import Store
from appliance.transfer.backup import back_up
from appliance.transfer.export import export
from appliance.transfer.merge import merge
from tests.classroom.school import PASSWORD, SUMMARIES, VOLCANOES
from tests.reports.files import attempts
from tests.transfer.boxes import record, restore


def hide(store, text):
    return NameRedactor(store, keeps_writing=True).hide(text)


def everything(folder):
    with zipfile.ZipFile(folder / "gradebook.xlsx") as book:
        parts = [book.read(name) for name in book.namelist()]
    parts += [bytes(path) + path.read_bytes() for path in folder.rglob("*.*") if path.suffix != ".xlsx"]
    return b"".join(parts).decode().lower()


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("María López", "maria lopez, MARÍA, marias pen, maria_l9", "[name] [name], [name], [name] pen, [name]_l9"),
        ("Jörg O'Brien", "joerg obrien, jo\u0308rg and jobrien", "[name] [name], [name] and [name]"),
        ("王小明", "我和小明去 the lake; 是王小明 said", "[name] the lake; [name] said"),
        ("김민수", "민수는 helped", "[name] helped"),
        ("محمد علي", "me ومُحَمَّد", "me [name]"),
        ("प्रिया शर्मा", "ask प्रिया. नदी", "ask [name]. नदी"),
        ("Ирина Петрова", "ирина", "[name]"),
        ("Will Stone", "me and will went, Will said", "me and [name] went, [name] said"),
        ("Ann Lee", "A planned fleet; a@b.example", "A planned fleet; [name]"),
    ],
)
def test_a_name_is_hidden_however_it_is_written(name, text, expected):
    Roster(Store()).add(name, ["Another class"])
    assert hide(Store(), text) == expected


def test_a_title_keeps_a_name_that_is_an_ordinary_word_there(school):
    school.enrol("Will Stone", "Those who will sit with will stone")
    NameRedactor(school.store, keeps_writing=False).apply_to_labels()
    assert school.store.value("SELECT name FROM classes") == "Those who will sit with [name] [name]"


def test_names_that_are_gone_stay_hidden_here_and_wherever_the_work_goes(school, stick, tmp_path):
    roster, staff = school.teacher.roster, school.teacher.staff
    early = back_up(school.store, stick)
    erased, renamed = roster.add("Quillon Zed"), roster.add("Thessaly Vane")
    roster.edit(erased, "Quin Zed", [], "qzed", may_paste=False)
    roster.edit(renamed, "Tess Vane", [], "tvane", may_paste=False)
    roster.erase(erased)
    staff.add("Okafor", PASSWORD)
    staff.remove(staff.teachers()[0].id)
    merge(district := Store(tmp_path / "district"), back_up(school.store, stick), PASSWORD)
    restore(early, school.store.home)
    for store in (Store(), district):
        assert hide(store, "quillon quin thessaly tess okafor lava") == "[name] " * 5 + "lava"


def test_writing_is_left_out_unless_it_is_asked_for(school, stick):
    ada, lesson = school.enrol("Ada One", "Okafor set"), school.assign(VOLCANOES, class_name="Okafor set")
    school.teacher.staff.add("Ms Okafor", PASSWORD)
    attempt = school.hand_in(ada, lesson, SUMMARIES["fair"] + " My uncle Ptolemy took ada to a crater.")
    school.teacher.review.comment(attempt.id, "Give Barnaby my regards.")
    bare, full = (export(school.store, stick, pseudonyms=True, with_writing=asked).folder for asked in (False, True))
    words = ("ptolemy", "barnaby", "took [name] to", "okafor")
    assert [word in everything(bare) for word in words] == [False] * 4
    assert [word in everything(full) for word in words] == [True, True, True, False]


def test_a_writers_pupil_number_is_hidden_as_their_name_is(school, stick):
    ada = school.teacher.roster.add("Ada One", ["7A"], "s20431", pupil_number="1883")
    lesson = school.assign(VOLCANOES)
    record(school.store, ada, lesson, "No. 1883, S20431. It is 18830 years old.")
    record(school.store, school.teacher.roster.add("Ben Two", ["7A"]), lesson, "It erupted in 1883.")
    folder = export(school.store, stick, pseudonyms=True, with_writing=True).folder
    texts = {line["text"] for line in attempts(folder)}
    assert texts == {"No. [name], [name]. It is 18830 years old.", "It erupted in 1883."}
