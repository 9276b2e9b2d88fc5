import pytest

from appliance.summary.scorer import Scorer
from appliance.worker import reading_ahead
from appliance.worker.lanes import Lane
from appliance.worker.loop import Worker
from tests.classroom.school import VOLCANOES
from tests.kinds.essays import set_essay


@pytest.fixture
def scored(monkeypatch):
    """The texts that reach the scorer."""
    texts, score = [], Scorer.score

    def noted(self, lesson, text, **options):
        texts.append(text)
        return score(self, lesson, text, **options)

    monkeypatch.setattr(Scorer, "score", noted)
    monkeypatch.setattr(reading_ahead, "_LOOK_SECONDS", 0)
    monkeypatch.setattr(reading_ahead, "_REST_TIMES", 0)
    return texts


def test_finished_sentences_are_read_once_and_nothing_is_stored(school, scored):
    ada, lesson = school.enrol("Ada One"), school.assign(VOLCANOES)
    worker = Worker(school.store, lane=Lane.QUICK)
    worker.catch_up()
    for draft in ("Magma", "Magma rises. It", "Magma rises. It erupts", "Magma rises. It erupts!"):
        ada.save_draft(lesson, draft)
        stamp = school.store.stamp()
        worker.use_spare_time()
        assert school.store.stamp() == stamp
    assert scored == ["Magma rises.", "Magma rises. It erupts!"]


def test_old_and_long_drafts_and_other_kinds_are_left_alone(school, scored):
    ada, ben = school.enrol("Ada One"), school.enrol("Ben Two")
    lesson, essay = school.assign(VOLCANOES), set_essay(school)
    ada.save_draft(lesson, "This may have killed the last worker.")
    worker = Worker(school.store, lane=Lane.QUICK)
    worker.catch_up()
    ben.save_draft(lesson, "Magma rises. " * 200)
    ben.save_draft(essay, "Volcanoes matter.")
    for _ in range(3):
        worker.use_spare_time()
    assert scored == []
