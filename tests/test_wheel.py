import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from appliance.inference.pack import MODELS

SCORE_OFFLINE = """
import sys

def refuse_network(event, _):
    if event.startswith("socket."):
        raise RuntimeError(event)

sys.addaudithook(refuse_network)
import appliance
from appliance.cli.main import precis

samples = appliance.__path__[0] + "/samples/"
assert samples.startswith(sys.argv[1])
precis(["score", samples + "bees.md", samples + "bees-summaries.csv", "--json"], standalone_mode=False)
assert not {"torch", "transformers", "textual"} & sys.modules.keys()
"""


def test_the_wheel_scores_from_any_folder_with_no_torch_and_no_network(tmp_path):
    (wheel,) = WheelBuilder(str(Path(__file__).parents[1])).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    for model in ("default", "judge/sentences", "judge/ideas"):
        shipped = {path.name for path in (site / "appliance/models" / model).iterdir()}
        assert shipped == {path.name for path in (MODELS / model).iterdir()}
    [licences] = site.glob("*.dist-info/licenses/licences")
    cited = set(re.findall(r"\]\((.+?)\)", (licences / "README.md").read_text("utf-8")))
    assert "Apache-2.0.txt" in cited
    assert cited == {path.name for path in licences.glob("*.txt")}
    printed = subprocess.check_output(
        [sys.executable, "-c", SCORE_OFFLINE, site], cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)}
    )
    strong = json.loads(printed.splitlines()[0])
    assert strong["status"] == "passed"
    assert any(idea["said"] for idea in strong["ideas"])
