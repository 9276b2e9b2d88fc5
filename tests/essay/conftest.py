from pathlib import Path

import pytest

import appliance
from appliance.essay.analysis import analyse_essay
from appliance.readers.documents.reading import read_document


@pytest.fixture(scope="session")
def sample():
    return read_document(Path(appliance.__file__).parent / "samples/essay.md")


@pytest.fixture(scope="session")
def essay(sample):
    return analyse_essay(sample)
