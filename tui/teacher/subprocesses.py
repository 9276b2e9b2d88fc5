"""Runs a command in a process of its own, as seats load no model."""

import os
import subprocess
import sys
from pathlib import Path

from appliance.errors import PrecisError

UNFINISHED = "That did not finish. Switch the box off and on, then try again."
_PRECIS = "from appliance.cli.main import precis; precis()"
_PATIENCE_SECONDS = 300


def run_in_subprocess(home: Path, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            [sys.executable, "-c", _PRECIS, *arguments],
            cwd=home,
            env=os.environ | {"PRECIS_HOME": str(home), "PYTHONIOENCODING": "utf-8"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=_PATIENCE_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise PrecisError(UNFINISHED) from error
