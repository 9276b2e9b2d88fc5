import pytest

from appliance.levels.features import Reader
from appliance.levels.model import Marker
from appliance.levels.training import train
from tests.pond import MARKED, QUESTION


@pytest.fixture(scope="session")
def reader(scorer):
    return Reader(scorer.pack.encoder)


@pytest.fixture(scope="session")
def marker(reader):
    return Marker(train(MARKED, reader, QUESTION).model, reader)
