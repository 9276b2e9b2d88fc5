"""Checks a wheel that is to take onnxruntime's place in a kit, as a box with a bad one could not score at all."""

import zipfile
from pathlib import Path

from appliance.errors import PrecisError

# A wheel's metadata allows any NumPy. Its library names this module only if it was compiled against NumPy 2.
_NUMPY_2 = b"numpy._core._multiarray_umath"


def check_runtime(wheel: Path, arch: str, python: str) -> None:
    try:
        with zipfile.ZipFile(wheel) as contents:
            [library] = (name for name in contents.namelist() if "onnxruntime_pybind11_state" in name and ".so" in name)
            is_for_numpy_2 = _NUMPY_2 in contents.read(library)
    except (zipfile.BadZipFile, ValueError) as error:
        raise PrecisError(f"{wheel} is not a wheel of ONNX Runtime for Linux. Download it again.") from error
    if f"-cp{python.replace('.', '')}-" not in wheel.name or not wheel.name.endswith(f"_{arch}.whl"):
        raise PrecisError(f"{wheel} is not for {arch} with Python {python}. Use a wheel that is.")
    if not is_for_numpy_2:
        raise PrecisError(
            f"{wheel} was compiled against NumPy 1, and Précis needs NumPy 2, so it could not even use the CPU. "
            "Build the wheel with NumPy 2 installed, or leave out --runtime."
        )
