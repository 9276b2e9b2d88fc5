"""The exporter's packages are an optional extra, and its commands are installed without them."""

from importlib.util import find_spec

from appliance.errors import PrecisError


def require_extra() -> None:
    if not find_spec("optimum"):
        raise PrecisError('The exporter needs more packages. In a clone of Précis, run: pip install ".[exporter]"')
