import pytest

from appliance.readers.documents.reading import read_document
from tests.samples import SAMPLES


@pytest.fixture(scope="session")
def volcanoes(scorer):
    return scorer.prepare(read_document(SAMPLES / "volcanoes.md"))


@pytest.fixture(scope="session")
def bees(scorer):
    return scorer.prepare(read_document(SAMPLES / "bees.md"))
