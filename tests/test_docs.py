import re
from pathlib import Path

import click
import pytest

from appliance.cli.main import precis
from exporter.cli import precis_export

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def commands(command, name):
    if not isinstance(command, click.Group):
        return [name]
    return [full for word, inner in command.commands.items() for full in commands(inner, f"{name} {word}")]


def test_the_manual_lists_exactly_the_commands_that_exist():
    listed = re.findall(r"^\| `(precis(?:[ -][a-z]+)*)", (ROOT / "docs/commands.md").read_text("utf-8"), re.MULTILINE)
    assert sorted(listed) == sorted(["precis", *commands(precis, "precis"), *commands(precis_export, "precis-export")])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall("^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings}
