"""Builds the offline kit: all that a box needs, for its processor and its Python."""

import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import click
from markdown_it import MarkdownIt

from appliance.cli.output import PATH, pack_option, say
from appliance.errors import PrecisError
from appliance.inference.manifest import checksum
from appliance.inference.pack import DEFAULT_PACK, load_pack
from scripts.kit_runtime import check_runtime

ROOT = Path(__file__).parents[1]
GLIBC_MINOR = 35  # Ubuntu 22.04, which JetPack 6 is built on
_PAGE = """<!DOCTYPE html><meta charset="utf-8"><title>Précis manual</title>
<style>body {font: 16px/1.5 sans-serif; max-width: 52em; margin: 2em auto; padding: 0 1em} img {max-width: 100%}
table {border-collapse: collapse} td, th {border: 1px solid #bbb; padding: .3em .6em; text-align: left}
pre {background: #f3f3f3; padding: .8em; overflow: auto}</style>
"""
_READ_ME = """Precis, for a box with {arch} and Python {python}. On the box, in this folder, run:

    sudo bash install.sh

It needs no network. The manual starts at manual/docs/install.html.
Before an upgrade, read manual/CHANGELOG.html.
licences/README.md says whose work this kit holds, on what terms.
"""


def run(*arguments: str | Path) -> None:
    if subprocess.run([sys.executable, "-m", *arguments], stdout=sys.stderr, check=False).returncode:
        raise PrecisError(f"{arguments[0]} failed, as it says above. Check the connection, --arch and --python.")


def gather_wheels(folder: Path, arch: str, python: str, runtime: Path | None) -> None:
    """uv chooses them, as pip would read the conditions on dependencies for this machine and not for the box."""
    pins = folder.parent / "box" / "requirements.txt"
    target = ["--python-version", python, "--only-binary", ":all:", "--quiet"]
    platform = f"--python-platform={arch}-manylinux_2_{GLIBC_MINOR}"
    choices = ["--no-header", "--no-annotate", "--system-certs", *(["--no-emit-package=onnxruntime"] * bool(runtime))]
    with tempfile.TemporaryDirectory() as scratch:
        listed = Path(scratch, "pins.txt")
        run("uv", "pip", "compile", ROOT / "pyproject.toml", platform, *target, *choices, "-o", listed)
        shutil.copyfile(listed, pins)
    tags = [f"manylinux_2_{minor}" for minor in range(GLIBC_MINOR, 16, -1)] + ["manylinux2014"]
    platforms = [f"--platform={tag}_{arch}" for tag in tags]
    run("pip", "download", "--no-deps", *target, *platforms, "--dest", folder, "-r", pins, "pip")
    run("pip", "wheel", "--no-deps", "--quiet", "--wheel-dir", folder, ROOT)
    if runtime:
        shutil.copy(runtime, folder)


def write_manual(folder: Path) -> None:
    """As web pages, which any computer can open from the stick."""
    for part in ("docs", "licences"):
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("*.md"))
    for source in [
        ROOT / "README.md",
        ROOT / "CHANGELOG.md",
        ROOT / "licences/README.md",
        *ROOT.glob("docs/*.md"),
        *ROOT.glob("tui/guides/*.md"),
        *ROOT.glob("models/**/*.md"),
        *ROOT.glob("appliance/samples/*.md"),
        *ROOT.glob("scripts/benchmarks/*/README.md"),
    ]:
        page = MarkdownIt().enable("table").render(source.read_text(encoding="utf-8"))
        page = re.sub(r'(href="[^":]*)\.md\b', r"\1.html", page)
        page = re.sub(r"<(h\d)>(.*?)</\1>", _with_anchor, page)
        target = (folder / source.relative_to(ROOT)).with_suffix(".html")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(_PAGE + page, encoding="utf-8")


def _with_anchor(heading: re.Match[str]) -> str:
    anchor = re.sub(r"<.*?>|[^\w -]", "", heading[2].lower()).replace(" ", "-")
    return f'<{heading[1]} id="{anchor}">{heading[2]}</{heading[1]}>'


def seal(kit: Path, arch: str, python: str) -> None:
    """Name the release for what is in it, and list the checksums."""

    def checksums() -> str:
        files = sorted(path for path in kit.rglob("*") if path.is_file() and path.name != "SHA256SUMS")
        return "".join(f"{checksum(path)}  {path.relative_to(kit)}\n" for path in files)

    version = next(kit.glob("wheels/precis_classroom-*")).name.split("-")[1]
    release = f"{version}-{hashlib.sha256(checksums().encode()).hexdigest()[:8]}"
    (kit / "box" / "release").write_text(f"{release} {arch} {python} 2.{GLIBC_MINOR}\n", encoding="utf-8")
    (kit / "SHA256SUMS").write_text(checksums(), encoding="utf-8")


def build_kit(out: Path, arch: str, python: str, pack: Path = DEFAULT_PACK, runtime: Path | None = None) -> None:
    if not re.fullmatch(r"3\.[1-9]\d", python):
        raise PrecisError(f"--python {python} will not do. Give 3.10 or newer, as `python3 --version` says on the box.")
    if out.exists():
        raise PrecisError(f"{out} is there already. Name a new folder, or delete that one.")
    if runtime:
        check_runtime(runtime, arch, python)
    load_pack(pack)
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.parent) as scratch:
        kit = Path(scratch, "kit")
        shutil.copytree(ROOT / "scripts" / "box", kit / "box", ignore=shutil.ignore_patterns("__pycache__"))
        (kit / "box" / "install.sh").rename(kit / "install.sh")
        shutil.copytree(pack, kit / "pack")
        shutil.copy(ROOT / "LICENSE", shutil.copytree(ROOT / "licences", kit / "licences"))
        gather_wheels(kit / "wheels", arch, python, runtime)
        write_manual(kit / "manual")
        (kit / "README.txt").write_text(_READ_ME.format(arch=arch, python=python), encoding="utf-8")
        seal(kit, arch, python)
        kit.rename(out)


@click.command()
@click.option(
    "--arch", type=click.Choice(["x86_64", "aarch64"]), required=True, help="What `uname -m` says on the box."
)
@click.option("--python", required=True, metavar="3.N", help="The box's Python: 3.10 on JetPack 6, 3.11 on Debian 12.")
@click.option("--out", type=PATH, metavar="DIR", help="The new folder. By default it is in dist/.")
@pack_option
@click.option("--runtime", type=click.Path(exists=True, path_type=Path), help="A wheel to use in onnxruntime's place.")
def kit(arch: str, python: str, out: Path | None, pack: Path | None, runtime: Path | None) -> None:
    """Build a folder to copy to a stick, from which a box installs Précis with no network."""
    out = out or ROOT / "dist" / f"precis-kit-{arch}-python{python}"
    try:
        build_kit(out, arch, python, pack or DEFAULT_PACK, runtime)
    except (PrecisError, OSError) as error:
        say(f"Error: {error}")
        raise SystemExit(2) from error
    say(f"Copy {out} to a stick. On the box, run its install.sh.")


if __name__ == "__main__":
    kit(prog_name="scripts/kit")
