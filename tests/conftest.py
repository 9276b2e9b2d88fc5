import pytest
from argon2 import Parameters, Type
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the developer's own classroom."""
    monkeypatch.setenv("PRECIS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def quick_keys(monkeypatch):
    """Nearly every test makes a teacher. Those of encryption put the real cost back."""
    monkeypatch.setattr("appliance.classroom.people.backup_keys.COSTS", Parameters(Type.ID, 19, 16, 32, 1, 8, 1))


@pytest.fixture(scope="session")
def scorer():
    from appliance.summary.scorer import Scorer

    return Scorer()


@pytest.fixture
def school(monkeypatch):
    from tests.classroom.school import School, shared_scorer

    monkeypatch.setattr("appliance.kinds.scorers.Scorer", shared_scorer)  # the real one, loaded once
    return School()


@pytest.fixture
def store(home):
    """A store with a class of four."""
    from appliance.store.database import Store
    from scripts.proofs.driving import enrol_class

    enrol_class(store := Store(home), 4)
    return store


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"
