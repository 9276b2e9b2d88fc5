"""PIN slips as a page to print and cut up."""

import os
from collections.abc import Sequence
from html import escape
from itertools import count
from pathlib import Path

from appliance.classroom.people.roster import Slip
from appliance.errors import PrecisError

_HEAD = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>PIN slips</title>
<style>
body { font: 12pt sans-serif; display: grid; grid-template-columns: repeat(3, 1fr); margin: 1cm }
section { border: 1px dashed #666; padding: 5mm; break-inside: avoid; overflow-wrap: anywhere }
h2 { font-size: 13pt; margin: 0 } p { margin: 2mm 0 0 } b { font: bold 14pt monospace }
</style>
"""


def save_slips(slips: Sequence[Slip], folder: Path) -> Path:
    """Write a new file in the folder, never over an earlier one, and see it onto the disk."""
    page = _HEAD + "".join(
        f"<section><h2>{escape(slip.student.name)}</h2><p>{escape(', '.join(slip.student.classes))}</p>"
        f"<p>Name: <b>{escape(slip.student.username)}</b></p><p>PIN: <b>{slip.pin}</b></p>"
        "<p><small>For Précis. Keep your PIN to yourself.</small></p></section>\n"
        for slip in sorted(slips, key=lambda slip: slip.student.classes)
    )
    try:
        path = next(path for n in count(1) if not (path := folder / f"pin-slips-{n}.html").exists())
        path.touch(mode=0o600, exist_ok=False)
        with path.open("w", encoding="utf-8") as file:
            file.write(page)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise PrecisError(f"Cannot save the slips in {folder}: {error.strerror}. Choose another place.") from error
    return path
