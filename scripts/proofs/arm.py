"""Runs the models with an aarch64 kit's own wheels, under qemu. Needs debootstrap and qemu-user-static.

python -m scripts.proofs.arm WORK KIT              # a kit for aarch64 and Python 3.11, which is Debian 12's
python -m scripts.proofs.arm WORK KIT --checkout   # quick: this checkout's code and models, on the kit's libraries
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
_SAMPLES = [
    ["score", str(SAMPLES / "volcanoes.md"), str(SAMPLES / "volcanoes-summaries.csv")],
    ["proofread", str(SAMPLES / "bees-summaries.csv")],
    ["essay", str(SAMPLES / "essay.md")],
]
# Emulation is hundreds of times slower, so most runs get this short lesson, its idea and a summary with one error.
_SHORT = {
    "lesson.txt": "The Moon's gravity causes the tides. Most coasts have two high tides a day.",
    "summary.txt": "Tides come from the pull of the Moon. Most coasts get nine high tides a day.",
    "ideas.txt": "The Moon causes the tides.",
}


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


def _compare(here: list[Any], there: list[Any]) -> None:
    """Processors round INT8 differently, so a finding near its threshold can differ. Those are shown and counted."""
    pairs = list(zip(here, there, strict=True))
    gap = max(abs((one.get("content") or 0) - (other.get("content") or 0)) for one, other in pairs)
    same = all(one.get(key) == other.get(key) for one, other in pairs for key in ("status", "notes", "key_lemmas"))
    claim(
        f"texts: {len(pairs)}, with the same statuses, notes and key words as here; Content within {gap:.3f}",
        same,
        pairs,
    )
    for one, other in pairs:
        if "status" in one:
            print(f"       {one['id']}: ideas said and sentences queried, here {_found(one)}, there {_found(other)}")


def _found(line: dict[str, Any]) -> tuple[list[int], list[int]]:
    said = [number for number, idea in enumerate(line["ideas"], 1) if idea["said"]]
    return said, [sentence["start"] for sentence in line["disagreements"]]


def prove(work: Path, kit: Path, *, of_checkout: bool) -> None:
    root, site = _prepare(work, kit)
    for name, text in _SHORT.items():
        (work / name).write_text(text, encoding="utf-8")
    lesson, summary, ideas = (str(work / name) for name in _SHORT)
    short = ["score", lesson, summary, "--no-filters"]

    def run(processor: str, commands: list[list[str]]) -> subprocess.CompletedProcess[str]:
        """With no processor, on this one."""
        python = ["qemu-aarch64-static", "-cpu", processor, "-L", root, root / "usr/bin/python3"]
        return subprocess.run(
            [*(python if processor else [sys.executable]), "-c", _PROGRAM, json.dumps(commands)],
            cwd=site if processor and not of_checkout else ROOT,
            env=os.environ | ({"PYTHONPATH": str(site)} if processor else {}),
            capture_output=True,
            text=True,
        )

    def check(processor: str, commands: list[list[str]]) -> None:
        _show_cores(root, PROCESSORS[processor], 4, 4)
        machine, *there = _lines(run(processor, commands))
        claim(f"{processor}, {machine}: the pack and the judge repeat their references", "aarch64" in machine)
        _compare(_lines(run("", commands))[1:], there)

    for processor in reversed(PROCESSORS):
        check(processor, [[*short, "--ideas", ideas]])
    if of_checkout:
        return
    # Four of eight, as in a Jetson's low power modes. It tells most with a kit that has onnxruntime 1.23.
    _show_cores(root, "0xd42", 4, 8)
    done = run("cortex-a76", [[*short, "--scores-only"]])
    claim("with cores off it scores, or names the remedy", done.returncode == 0 or "nvpmodel" in done.stderr, done)
    (root / "sys/devices/system/cpu/present").write_text("0\n")
    done = run("cortex-a76", [[*short, "--scores-only"]])
    claim("with the installer's list of cores it scores", done.returncode == 0, done)
    check("cortex-a72", _SAMPLES)


if __name__ == "__main__":
    prove(*(Path(argument).absolute() for argument in sys.argv[1:3]), of_checkout=sys.argv[3:] == ["--checkout"])
