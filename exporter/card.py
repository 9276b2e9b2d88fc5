"""The model card, and the report of an evaluation, filled in from what was measured."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from appliance.inference.manifest import read_manifest
from exporter.settings import Settings

_TEMPLATES = Environment(
    loader=PackageLoader("exporter"), undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True
)


def report(accuracy: dict[str, Any]) -> str:
    return _TEMPLATES.get_template("accuracy.md").render(accuracy=accuracy)


def write_card(folder: Path, settings: Settings) -> None:
    manifest = read_manifest(folder)
    card = _TEMPLATES.get_template("card.md").render(manifest=manifest, accuracy=manifest.accuracy, settings=settings)
    (folder / "README.md").write_text(card, encoding="utf-8")
