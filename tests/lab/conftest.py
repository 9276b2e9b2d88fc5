import pytest

from appliance.classroom.store import Store
from scripts.proofs.driving import enrol_class


@pytest.fixture
def store(home):
    enrol_class(store := Store(home), 4)
    return store
