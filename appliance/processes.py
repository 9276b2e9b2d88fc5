"""Running part of Précis in a process of its own, so that a seat stays small and a bad file cannot hang it."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from appliance.errors import PrecisError

PRECIS = "appliance.cli.main:precis"
UNFINISHED = "That did not finish. Switch the box off and on, then try again."
_ROOT = Path(__file__).parents[1]  # Python imports from its working folder first, so that must never be a stick


def start_subprocess(function: str, *arguments: str | Path, home: Path, **options: Any) -> subprocess.Popen[bytes]:
    """`function` is like `PRECIS`, and finds the arguments in `sys.argv`. The options are Popen's."""
    return subprocess.Popen(**_launch(function, arguments, home), stdin=subprocess.DEVNULL, **options)


def run_in_subprocess(
    function: str,
    *arguments: str | Path,
    home: Path | None = None,
    given: str = "",
    seconds: float = 300,
    failure: str = UNFINISHED,
) -> subprocess.CompletedProcess[str]:
    """Wait for what it prints. `given` is its standard input, and `failure` the error if it does not end in time."""
    try:
        return subprocess.run(
            **_launch(function, arguments, home),
            input=given,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            timeout=seconds,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise PrecisError(failure) from error


def _launch(function: str, arguments: tuple[str | Path, ...], home: Path | None) -> dict[str, Any]:
    module, name = function.split(":")
    settings = {"PYTHONIOENCODING": "utf-8:surrogateescape"} | ({"PRECIS_HOME": str(home.absolute())} if home else {})
    command = [sys.executable, "-c", f"from {module} import {name}; {name}()", *arguments]
    return {"args": command, "cwd": _ROOT, "env": os.environ | settings}
