import zipfile
from pathlib import Path

import onnxruntime
import pytest

from appliance.errors import PrecisError
from scripts.kit_builder import build_kit
from scripts.kit_runtime import check_runtime

JETSON = "onnxruntime_gpu-1.23.0-cp310-cp310-linux_aarch64.whl"
LIBRARY = "onnxruntime/capi/onnxruntime_pybind11_state.so"


def wheel(path, library, name=LIBRARY):
    with zipfile.ZipFile(path, "w") as contents:
        contents.writestr(name, library)
    return path


def test_the_runtime_that_works_with_this_numpy_is_accepted(tmp_path):
    [library] = Path(onnxruntime.__file__).parent.glob("capi/onnxruntime_pybind11_state*.so")
    check_runtime(wheel(tmp_path / JETSON, library.read_bytes()), "aarch64", "3.10")


@pytest.mark.parametrize(
    ("python", "name", "message"),
    [("3.10", LIBRARY, "compiled against NumPy 1"), ("3.11", LIBRARY, "not for aarch64"), ("3.10", "x", "not a wheel")],
)
def test_a_runtime_that_could_not_load_makes_no_kit(tmp_path, python, name, message):
    runtime = wheel(tmp_path / JETSON, b"numpy.core._multiarray_umath", name)
    with pytest.raises(PrecisError, match=message):
        build_kit(tmp_path / "kit", "aarch64", python, runtime=runtime)
    assert not (tmp_path / "kit").exists()
