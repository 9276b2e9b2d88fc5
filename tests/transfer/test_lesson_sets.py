import json
from pathlib import Path

import pytest

from appliance.classroom.lessons.library import Library
from appliance.errors import PrecisError
from appliance.kinds.essay.drafts import Brief, add_essay
from appliance.store.database import Store
from appliance.transfer import archive
from appliance.transfer.lesson_sets import export_lessons, import_lessons
from tests.classroom.school import BEES, HARD, VOLCANOES
from tests.transfer.boxes import ONTOLOGY, add_question

RELEASED = Path(__file__).with_name("released") / "format-1.lessons"


def shelf_of(store):
    library = Library(store)
    versions = ((one, library.version(one.version_id)) for one in library.lessons())
    return [(one.kind, one.title, one.book, one.section, one.tries, it.document, it.settings) for one, it in versions]


def test_lessons_of_every_kind_travel_with_their_settings(school, stick, tmp_path):
    library, other = school.teacher.library, Store(tmp_path / "other")
    first, _ = school.assign(VOLCANOES, BEES, pass_mark=HARD, phrases=("magma",))
    library.edit(first, tries=5)
    add_essay(library, "", Brief("Why live by a volcano?", may_paste=False))
    add_question(school.store)
    path = export_lessons(school.store, stick)
    assert import_lessons(other, path).summary == "4 added, 0 updated, 0 already here."
    assert import_lessons(other, path).summary == "0 added, 0 updated, 4 already here."
    assert shelf_of(other) == shelf_of(school.store)
    assert other.value("SELECT content FROM attachments") == ONTOLOGY
    assert list(map(tuple, other.rows("SELECT text, grade FROM examples"))) == [("It is hot.", 1)]
    library.edit(first, tries=2)
    assert import_lessons(other, export_lessons(school.store, stick)).updated == 1
    assert shelf_of(other) == shelf_of(school.store)


def test_one_section_of_a_book_finds_its_place(school, stick):
    _, second = school.assign(VOLCANOES, BEES)
    imported = import_lessons(school.store, export_lessons(school.store, stick, [second]))
    assert (imported.lesson_ids, imported.added) == ([second], 0)


def test_a_released_set_opens():
    import_lessons(Store(), RELEASED)
    assert [lesson[0] for lesson in shelf_of(Store())] == ["summary", "essay", "answer"]


@pytest.mark.parametrize(
    "change", [{"kind": "quiz"}, {"settings": {}}, {"blocks": []}, {"tries": 0}, {"examples": [1]}, {"title": None}]
)
def test_one_bad_lesson_stops_them_all(stick, change):
    archive.unpack(RELEASED, archive.LESSONS, stick / "set")
    content = json.loads((stick / "set").read_text())
    content["lessons"][-1] |= change
    (stick / "set").write_text(json.dumps(content))
    (stick / "bad").write_bytes(b"".join(archive.pack(stick / "set", archive.new_label(archive.LESSONS, "Box"))))
    with pytest.raises(PrecisError, match="bad"):
        import_lessons(Store(), stick / "bad")
    assert shelf_of(Store()) == []
