"""Templates for pages that show users' text as text, and load nothing."""

from pathlib import Path

import jinja2


def templates_in(folder: Path) -> jinja2.Environment:
    """A whole page extends `document.html`."""
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader([folder, Path(__file__).parent]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
