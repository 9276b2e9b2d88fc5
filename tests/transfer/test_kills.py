import json
import random

import pytest

from appliance.store.database import Store
from scripts.benchmarks.kills import OPERATIONS, Trial
from scripts.benchmarks.school import add_models


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    detail = json.dumps({"feedback": ["Say more."], "missing": []})
    add_models(models := Store(tmp_path_factory.mktemp("models")))
    for (attempt_id,) in models.rows("SELECT id FROM attempts WHERE lesson_id = 1"):
        models.insert(
            "analyses", attempt_id=attempt_id, number=1, pack="test", outcome="revise", score=0.0, detail=detail
        )
    return Trial(tmp_path_factory.mktemp("kills"), 2, models.home)


@pytest.mark.parametrize("operation", OPERATIONS)
def test_a_kill_loses_nothing_and_leaves_nothing_that_looks_whole(trial, operation):
    assert trial.kill(operation, 3, random.Random(0))[1] == []
