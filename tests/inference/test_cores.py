import pytest

from appliance.errors import PrecisError
from appliance.inference import cores


@pytest.fixture
def jetson(tmp_path, monkeypatch):
    monkeypatch.setattr(cores.platform, "machine", lambda: "aarch64")
    monkeypatch.setattr(cores, "_CPU", tmp_path)
    monkeypatch.setattr(cores, "_SAFE_FROM", (99, 0))
    (tmp_path / "online").write_text("0-3\n")
    return tmp_path


def test_cores_that_are_off_are_named_before_the_library_can_abort(jetson, monkeypatch):
    (jetson / "present").write_text("0-7\n")
    with pytest.raises(PrecisError, match=r"power mode.*nvpmodel"):
        cores.check_cores()
    monkeypatch.setattr(cores, "_SAFE_FROM", (1, 0))
    cores.check_cores()


@pytest.mark.parametrize("present", ["0-3", "0"])
def test_every_core_on_or_the_installers_list_lets_it_load(jetson, present):
    (jetson / "present").write_text(f"{present}\n")
    assert cores.check_cores() is None
