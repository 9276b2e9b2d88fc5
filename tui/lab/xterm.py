"""xterm.js and its font, from the copy that textual-serve carries."""

import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

STATIC = Path(str(distribution("textual-serve").locate_file("textual_serve/static")))
_PARTS = ("Terminal", "FitAddon", "CanvasAddon", "Unicode11Addon")


@cache
def xterm_script() -> bytes:
    """The bundle keeps xterm.js to itself and starts a client that cannot reconnect. This one exports it instead."""
    bundle = (STATIC / "js" / "textual.js").read_text(encoding="utf-8")
    library, _, client = bundle.rpartition("window.onload=")
    parts = ",".join(f"{part}:" + re.findall(rf"=new (\w+\.{part})\b", library)[-1] for part in _PARTS)
    return f"{library}window.xterm={{{parts}}};{client}".encode()
