import json
import random

import pytest

from scripts.benchmarks.kills import OPERATIONS, Trial
from tests.classroom.school import SUMMARIES


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    detail = json.dumps({"feedback": ["Say more."], "missing": []})
    return Trial(tmp_path_factory.mktemp("kills"), 200, [(SUMMARIES["fair"], "test", "revise", 0.0, detail)])


@pytest.mark.parametrize("operation", OPERATIONS)
def test_a_kill_loses_nothing_and_leaves_nothing_that_looks_whole(trial, operation):
    assert trial.kill(operation, 3, random.Random(0))[1] == []
