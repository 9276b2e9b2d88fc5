"""PIN slips as a page to print and cut up."""

import os
from collections.abc import Sequence
from html import escape
from itertools import count
from pathlib import Path

from appliance.classroom.people.roster import Slip
from appliance.errors import PrecisError
from appliance.store.saving import deliver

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
    if not os.path.isdir(folder):  # noqa: PTH112 (Path's own test can raise)
        raise PrecisError(f"Cannot save the slips in {folder}: there is no such folder. Choose another place.")
    with deliver(folder) as delivery:
        delivery.write([page.encode()])
        return delivery.replace(next(path for n in count(1) if not (path := folder / f"pin-slips-{n}.html").exists()))
