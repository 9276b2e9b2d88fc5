import zipfile

import pytest

from appliance.readers.documents.reading import read_document


@pytest.fixture
def zipped(tmp_path):
    def write(name, parts):
        with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for part, content in parts.items():
                archive.writestr(part, content)
        return tmp_path / name

    return write


@pytest.fixture
def read_text(tmp_path):
    def write_and_read(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_document(tmp_path / name)

    return write_and_read
