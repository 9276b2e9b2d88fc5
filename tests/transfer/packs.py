"""Real packs that differ from the one that ships."""

import shutil
from dataclasses import replace

from appliance.inference.judge import JUDGE_FOLDER, JudgeManifest
from appliance.inference.manifest import TOKENIZER, checksum, read_checked, read_manifest, write_manifest
from appliance.inference.pack import DEFAULT_PACK, MODELS


def another_pack(folder):
    """The same networks under another id, which is returned."""
    manifest = read_manifest(shutil.copytree(DEFAULT_PACK, folder))
    with (folder / TOKENIZER).open("a") as file:
        file.write("\n")
    manifest = replace(manifest, checksums=manifest.checksums | {TOKENIZER: checksum(folder / TOKENIZER)})
    write_manifest(manifest, folder)
    return manifest.id


def give_a_judge(pack):
    """The same network under another id. Returns its manifest."""
    folder = shutil.copytree(MODELS / JUDGE_FOLDER, pack / JUDGE_FOLDER) / "ideas"
    manifest = read_checked(folder, JudgeManifest)
    with (folder / TOKENIZER).open("a") as file:
        file.write("\n")
    manifest.checksums[TOKENIZER] = checksum(folder / TOKENIZER)
    write_manifest(manifest, folder)
    return manifest
