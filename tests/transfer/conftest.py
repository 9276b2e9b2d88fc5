import pytest

from tests.classroom.school import school

__all__ = ["school"]


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"
