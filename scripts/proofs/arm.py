"""Runs the models with an aarch64 kit's own wheels, under qemu. Needs debootstrap and qemu-user-static.

python -m scripts.proofs.arm WORK KIT              # a kit for aarch64 and Python 3.11, which is Debian 12's
python -m scripts.proofs.arm WORK KIT --checkout   # quicker: this checkout's code and models, on the kit's libraries
"""

import compileall
import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import Any

from appliance.kinds.sample import SAMPLES
from scripts.kit_builder import ROOT
from scripts.proofs.roots import debootstrap
from scripts.proofs.verdict import claim

# With their part numbers: a Pi 4's; and a Pi 5's, which has dot products as an Orin's does.
PROCESSORS = {"cortex-a72": "0xd08", "cortex-a76": "0xd0b"}
_CORE = "processor\t: {}\nCPU implementer\t: 0x41\nCPU architecture: 8\nCPU variant\t: 0x0\nCPU part\t: {}\n\n"
# Each model is refused as it loads unless it repeats its references. One process runs all, as starting one is slow.
_PROGRAM = """
import json, platform, sys
from appliance.cli.main import precis
from appliance.inference.session import onnxruntime
print(json.dumps(f"{platform.machine()}, onnxruntime {onnxruntime.__version__}"))
for command in json.loads(sys.argv[1]):
    precis([*command, "--json"], standalone_mode=False)
"""
_SUMMARIES = str(SAMPLES / "volcanoes-summaries.csv")
_SCORE = ["score", str(SAMPLES / "volcanoes.md"), _SUMMARIES]
_OTHERS = [["proofread", str(SAMPLES / "bees-summaries.csv")], ["essay", str(SAMPLES / "essay.md")]]


def _prepare(work: Path, kit: Path) -> tuple[Path, Path]:
    """The system and the kit's packages, which are kept for the next run. Nothing has to run in the root."""
    root = debootstrap(work / "root-arm64", "python3", "--arch=arm64", "--download-only")
    for package in root.glob("var/cache/apt/archives/*.deb"):
        subprocess.run(["dpkg-deb", "--extract", package, root], check=True)
        package.unlink()
    site = work / f"site-arm64-{(kit / 'box/release').read_text().split()[0]}"
    if not site.exists():
        unfinished = work / "site-arm64.part"
        for wheel in kit.glob("wheels/*.whl"):
            with zipfile.ZipFile(wheel) as contents:
                contents.extractall(unfinished)
        for folder in (unfinished, root / "usr/lib/python3.11"):
            compileall.compile_dir(folder, rx=re.compile("/(tests?|pip)/"), quiet=2)
        unfinished.rename(site)
    return root, site


def _show_cores(root: Path, part: str, online: int, present: int) -> None:
    """qemu would show the host's, on which ONNX Runtime crashes as it loads."""
    cpu = root / "sys/devices/system/cpu"
    for folder in (cpu, root / "proc"):
        folder.mkdir(parents=True, exist_ok=True)
    (root / "proc/cpuinfo").write_text("".join(_CORE.format(core, part) for core in range(online)))
    for name, count in {"possible": present, "present": present, "online": online}.items():
        (cpu / name).write_text(f"0-{count - 1}\n")


def _lines(done: subprocess.CompletedProcess[str]) -> list[Any]:
    if done.returncode:
        sys.exit(done.stderr)
    return list(map(json.loads, done.stdout.splitlines()))


def _verdict(line: dict[str, Any]) -> object:
    """What a student would be told."""
    if "status" in line:
        return line["status"], [idea["said"] for idea in line["ideas"]], [one["start"] for one in line["disagreements"]]
    return line.get("notes"), line.get("key_lemmas")


def prove(work: Path, kit: Path, *, of_checkout: bool) -> None:
    root, site = _prepare(work, kit)

    def emulate(processor: str, *commands: list[str]) -> subprocess.CompletedProcess[str]:
        python = ["qemu-aarch64-static", "-cpu", processor, "-L", root, root / "usr/bin/python3"]
        options = {"cwd": ROOT if of_checkout else site, "env": os.environ | {"PYTHONPATH": str(site)}}
        return subprocess.run(
            [*python, "-c", _PROGRAM, json.dumps(commands)], capture_output=True, text=True, **options
        )

    commands = [_SCORE] if of_checkout else [_SCORE, *_OTHERS]
    native = [sys.executable, "-c", _PROGRAM, json.dumps(commands)]
    _, *here = _lines(subprocess.run(native, cwd=ROOT, capture_output=True, text=True))
    for processor, part in PROCESSORS.items():
        _show_cores(root, part, 4, 4)
        machine, *there = _lines(emulate(processor, *commands))
        claim(f"{processor}, {machine}: the pack and the judge repeat their references", "aarch64" in machine)
        pairs = list(zip(here, there, strict=True))
        gap = max(abs((one.get("content") or 0) - (other.get("content") or 0)) for one, other in pairs)
        differing = [both for both in (tuple(map(_verdict, pair)) for pair in pairs) if both[0] != both[1]]
        claim(
            f"{len(pairs)} sample texts get the same findings as here; Content within {gap:.3f}",
            not differing,
            differing,
        )
    if of_checkout:
        return
    # Four of eight, as in a Jetson's low power modes. It tells most with a kit that has onnxruntime 1.23.
    _show_cores(root, "0xd42", 4, 8)
    done = emulate("cortex-a76", [*_SCORE, "--scores-only"])
    claim("with cores off it scores, or names the remedy", done.returncode == 0 or "nvpmodel" in done.stderr, done)
    (root / "sys/devices/system/cpu/present").write_text("0\n")
    done = emulate("cortex-a76", [*_SCORE, "--scores-only"])
    claim("with the installer's list of cores it scores", done.returncode == 0, done)


if __name__ == "__main__":
    prove(*(Path(argument).absolute() for argument in sys.argv[1:3]), of_checkout=sys.argv[3:] == ["--checkout"])
