"""ONNX Runtime 1.23, the last for a Jetson's Python, aborts as it loads if a power mode has turned cores off.

Its issue 24092. The installer avoids that by showing Précis a list of one core (scripts/box/system/cores.conf).
"""

import platform
from importlib.metadata import distributions
from pathlib import Path

from appliance.errors import PrecisError

_CPU = Path("/sys/devices/system/cpu")
_SAFE_FROM = (1, 32)  # the earliest that has been seen to load with cores off


def check_cores() -> None:
    """Raise where importing the library would end the process without a word."""
    if platform.machine() == "aarch64" and _has_cores_off() and _runtime_version() < _SAFE_FROM:
        raise PrecisError(
            "This box's power mode has turned some processor cores off, and ONNX Runtime cannot start like that. "
            "Run the kit's install.sh, which works round it. Or choose a mode with every core, "
            "such as: sudo nvpmodel -m 0"
        )


def _has_cores_off() -> bool:
    try:
        present, online = ((_CPU / name).read_text(encoding="ascii").strip() for name in ("present", "online"))
    except OSError:
        return False
    return present not in (online, "0")


def _runtime_version() -> tuple[int, ...]:
    found = (each.version for name in ("onnxruntime", "onnxruntime-gpu") for each in distributions(name=name))
    return tuple(map(int, next(found, "0.0").split(".")[:2]))
