"""A kind that no other code has heard of goes from hand-in to a merged export."""

from typing import ClassVar

import pytest

from appliance.classroom import kind as registry
from appliance.classroom.analyst import Preparation
from appliance.classroom.kind import Kind, register
from appliance.classroom.lessons.library import Library
from appliance.classroom.records import Analysis, Detail, Outcome, Phrase, Settings
from appliance.classroom.review import Review
from appliance.classroom.work.results import State
from appliance.errors import PrecisError
from appliance.store.database import Store
from appliance.text.document import Block, Document
from appliance.transfer.backup import back_up
from appliance.transfer.export import export
from appliance.transfer.lesson_sets import export_lessons, import_lessons
from appliance.transfer.merge import merge
from tests.reports.files import attempts, rows, sheets
from tests.tui.seat import teacher_at


class Words(Settings, frozen=True):
    kind: ClassVar[str] = "dictation"
    words: tuple[str, ...]


class Tally(Detail, frozen=True):
    typed: int = 0


class Dictation(Kind[Words]):
    title, settings, detail, mark_detail = "Words to spell", Words, Tally, tuple[str, ...]
    most_characters, pack_id = 40, "dictation-1"

    def check(self, settings, document):
        if not settings.words:
            raise PrecisError("Give a word to spell.")

    def analyst(self, store):
        return self

    def prepare(self, document):
        return Preparation({})

    def analyse(self, version, preparation, attempt):
        words, typed = version.settings.words, attempt.text.split()
        wrong = tuple(Phrase(word) for word in words if word not in typed)
        detail = Tally((f"{len(wrong)} to mend.",), wrong, len(typed))
        return Analysis(
            self.pack_id, Outcome.REVISE if wrong else Outcome.PASSED, len(words) - len(wrong), detail
        ), None

    def passes(self, attempt, score):
        return score == len(attempt.settings.words)

    def percent(self, attempt):
        return None if attempt.score is None else round(100 * attempt.score / len(attempt.settings.words))

    def score_words(self, score):
        return f"{score:g} right"

    def measures(self, attempt):
        return {"typed": attempt.analysis.detail.typed}


@pytest.fixture
def lesson(school, monkeypatch):
    monkeypatch.setattr(registry, "_KINDS", dict(registry._KINDS))
    register(Dictation())
    library = school.teacher.library
    [lesson] = library.add([Document("Spelling", (Block("Spell what you hear."),))], Words(("magma", "crater")))
    library.assign([lesson], [school.class_id()])
    return lesson


async def test_it_goes_through_hand_in_grid_export_backup_and_merge(school, lesson, stick, tmp_path):
    ada, ben = school.enrol("Ada One"), school.enrol("Ben Two")
    school.hand_in(ada, lesson, "magma krater", "magma crater")
    school.teacher.review.grade(school.hand_in(ben, lesson, "magmer krater").id, 1, ("krater",))
    assert [one.assignment(lesson).progress.state for one in (ada, ben)] == [State.PASSED, State.REVISING]
    async with teacher_at() as teacher:
        await teacher.sees("+2  Passed", "r1  Revising")

    merge(district := Store(tmp_path / "district"), back_up(school.store, stick, readable=True))
    [marked] = Review(district, "Head").attempts(2, 1)
    assert (marked.analysis.detail.typed, marked.mark.detail) == (2, ("krater",))
    for store in (school.store, district):
        folder = export(store, stick).folder
        assert [row["Spelling"] for row in rows(folder / "7A/moodle.csv")] == ["100", "50"]
        assert sheets(folder)["7A"][2][2:] == ["passed", 2, "model, unchecked", 2, "Excellent"]
        assert [(line["typed"], line["missing"]) for line in attempts(folder)[:2]] == [(2, ["crater"]), (2, [])]
        assert "1 right" in (folder / "7A/class-report.html").read_text(encoding="utf-8")


def test_its_limits_hold_and_its_lessons_travel(school, lesson, stick, tmp_path):
    with pytest.raises(PrecisError, match="Shorten it to 40"):
        school.enrol("Ada One").submit(lesson, "magma " * 10)
    with pytest.raises(PrecisError, match="Give a word"):
        school.teacher.library.edit(lesson, settings=Words(()))
    import_lessons(other := Store(tmp_path / "other"), export_lessons(school.store, stick))
    assert Library(other).current(1).settings == Words(("magma", "crater"))
