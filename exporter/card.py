"""Model cards, and the reports of evaluations, filled in from what was measured."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from appliance.inference.manifest import read_manifest

_TEMPLATES = Environment(
    loader=PackageLoader("exporter"), undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True
)


def render(template: str, **facts: object) -> str:
    return _TEMPLATES.get_template(template).render(facts)


def write_card(folder: Path, template: str, **facts: object) -> None:
    manifest = read_manifest(folder)
    card = render(template, manifest=manifest, accuracy=manifest.accuracy, **facts)
    (folder / "README.md").write_text(card, encoding="utf-8")
