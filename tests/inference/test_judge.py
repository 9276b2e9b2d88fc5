import json
import shutil

import pytest

from appliance.errors import PrecisError
from appliance.inference.judge import GRAPH, JUDGE_FOLDER, default_judge, judge_of
from appliance.inference.pack import MODELS

TEXT = ["Owls hunt at night. They catch mice with their claws."]


def test_it_tells_said_from_contradicted_from_silent():
    statements = ("Owls look for food in the dark.", "Owls never hunt at night.", "Snow covers the mountain.")
    findings = default_judge().weigh((statement, TEXT) for statement in statements)
    assert [finding.index(max(finding[:3])) for finding in findings] == [0, 1, 2]


def test_a_statement_sees_only_its_own_text():
    statement, other = "Owls hunt at night.", ["Bees make honey from nectar."]
    beside, apart = default_judge().weigh([(statement, TEXT), (statement, other)])
    assert beside.says > 0.5 > apart.says


def test_the_end_of_a_long_text_counts():
    (finding,) = default_judge().weigh([("Owls hunt at night.", ["The river is wide and slow. " * 40 + TEXT[0]])])
    assert finding.says > 0.5


def test_a_pack_without_a_judge_uses_the_one_that_ships(tmp_path):
    assert judge_of(tmp_path) is default_judge()


def test_a_packs_own_judge_is_trusted_only_if_it_is_whole_and_right(tmp_path):
    folder = shutil.copytree(MODELS / JUDGE_FOLDER, tmp_path / JUDGE_FOLDER)
    manifest = json.loads((folder / "manifest.json").read_bytes())
    manifest["references"][0]["finding"] = [0, 0, 1, 0, 1]
    (folder / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(PrecisError, match="wrong results"):
        judge_of(tmp_path)
    (folder / GRAPH).write_bytes(b"cut short")
    with pytest.raises(PrecisError, match="checksum"):
        judge_of(tmp_path)


def test_read_together_it_finds_a_small_change():
    judge = default_judge()
    assert judge.check("Owls hunt by day.", TEXT[0]).doubt > 0 > judge.check("Owls hunt by night.", TEXT[0]).doubt
