"""Scores the pack's references with an aarch64 kit's own wheels, under qemu. Needs debootstrap and qemu-user-static.

python -m scripts.proofs.arm WORK KIT    # a kit for aarch64 and Python 3.11, which is Debian 12's
"""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path

from appliance.inference.pack import REFERENCE_TOLERANCE
from appliance.kinds.sample import SAMPLES
from scripts.proofs.roots import debootstrap
from scripts.proofs.verdict import claim

# With their part numbers: a Pi 4's; and a Pi 5's, which has dot products as an Orin's does.
PROCESSORS = {"cortex-a72": "0xd08", "cortex-a76": "0xd0b"}
_CORE = "processor\t: {}\nCPU implementer\t: 0x41\nCPU architecture: 8\nCPU variant\t: 0x0\nCPU part\t: {}\n\n"
_REFERENCES = """
import json, platform
from appliance.inference.manifest import read_manifest
from appliance.inference.pack import DEFAULT_PACK, open_pack, reference_gap
from appliance.inference.session import onnxruntime
manifest = read_manifest(DEFAULT_PACK)
gap = reference_gap(open_pack(DEFAULT_PACK, manifest), manifest)
print(json.dumps([platform.machine(), onnxruntime.__version__, gap]))
"""
_SCORE = ["-c", "from appliance.cli.main import precis; precis()", "score", "--json"]
_SCORE += [str(SAMPLES / "volcanoes.md"), str(SAMPLES / "volcanoes-summaries.csv")]


def _prove_cores_off(root: Path, score: Callable[[], subprocess.CompletedProcess[str]]) -> None:
    """Four of eight, as in a Jetson's low power modes. It tells most with a kit that has onnxruntime 1.23."""
    cpu = root / "sys/devices/system/cpu"
    cpu.mkdir(parents=True, exist_ok=True)
    (root / "proc/cpuinfo").write_text("".join(_CORE.format(core, "0xd42") for core in range(4)))
    for name, cores in {"possible": "0-7", "present": "0-7", "online": "0-3"}.items():
        (cpu / name).write_text(f"{cores}\n")
    done = score()
    claim("with cores off it scores, or names the remedy", done.returncode == 0 or "nvpmodel" in done.stderr)
    (cpu / "present").write_text("0\n")
    claim("with the installer's list of cores it scores", score().returncode == 0)


def prove(work: Path, kit: Path) -> None:
    root, site = debootstrap(work / "root-arm64", "python3", "--arch=arm64", "--download-only"), work / "site-arm64"
    for package in root.glob("var/cache/apt/archives/*.deb"):  # only unpacked, so nothing has to run in the root
        subprocess.run(["dpkg-deb", "--extract", package, root], check=True)
    shutil.rmtree(site, ignore_errors=True)
    for wheel in kit.glob("wheels/*.whl"):
        with zipfile.ZipFile(wheel) as contents:
            contents.extractall(site)

    def run(*python: str | Path) -> list[str]:
        done = subprocess.run(python, cwd=site, capture_output=True, text=True, check=False)
        if done.returncode:
            sys.exit(done.stderr)
        return done.stdout.splitlines()

    shutil.rmtree(root / "sys/devices", ignore_errors=True)
    (root / "proc").mkdir(exist_ok=True)
    for processor, part in PROCESSORS.items():
        # qemu would show the host's, on which ONNX Runtime crashes as it loads.
        (root / "proc/cpuinfo").write_text("".join(_CORE.format(core, part) for core in range(os.cpu_count())))
        emulated = ["qemu-aarch64-static", "-cpu", processor, "-L", root, root / "usr/bin/python3"]
        machine, runtime, gap = json.loads(run(*emulated, "-c", _REFERENCES)[0])
        holds = machine == "aarch64" and gap <= REFERENCE_TOLERANCE
        claim(f"{processor}, onnxruntime {runtime}: the references are within {gap:.4f}", holds)
    _prove_cores_off(root, lambda: subprocess.run([*emulated, *_SCORE], cwd=site, capture_output=True, text=True))
    there = list(map(json.loads, run(*emulated, *_SCORE)))
    here = list(map(json.loads, subprocess.check_output([sys.executable, *_SCORE]).splitlines()))
    pairs = list(zip(here, there, strict=True))
    gap = max(abs((one["content"] or 0) - (other["content"] or 0)) for one, other in pairs)
    same = all(one["status"] == other["status"] for one, other in pairs)
    claim(f"{len(pairs)} sample summaries get the same status as here, and Content within {gap:.3f}", same, pairs)


if __name__ == "__main__":
    prove(*(Path(argument).absolute() for argument in sys.argv[1:]))
