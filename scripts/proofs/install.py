"""Installs, mends, upgrades and rolls back in a clean Debian 12 root with no network. Needs root and debootstrap.

python -m scripts.proofs.install WORK KIT    # a kit for x86_64 and Python 3.11; leaves WORK/box for `boot`
"""

import shutil
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

from appliance.store.database import Store
from appliance.store.migrations import SCRIPTS
from scripts.kit_builder import seal
from scripts.proofs.driving import enrol_class
from scripts.proofs.roots import PACKAGES, debootstrap, inside
from scripts.proofs.verdict import claim

STUDENTS = 24
INSTALL, ROLL_BACK = "bash /mnt/install.sh", "bash /opt/precis/current/install.sh --roll-back"
_DATA = "var/lib/precis/data"


def next_release(kit: Path, folder: Path, *, migration: str = "") -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(kit, folder)
    with zipfile.ZipFile(next(folder.glob("wheels/precis_classroom-*")), "a") as wheel:
        wheel.writestr("appliance/newer.txt", folder.name)
        if migration:
            wheel.writestr(f"appliance/store/schema/{len(SCRIPTS) + 1:04}_newer.sql", migration)
    seal(folder, "x86_64", "3.11")
    return folder


def prove(work: Path, kit: Path) -> None:
    box = work / "box"
    shutil.rmtree(box, ignore_errors=True)
    subprocess.run(["cp", "-a", debootstrap(work / "root-amd64", PACKAGES), box], check=True)

    def check(what: str, script: str, *, using: Path = kit, status: int = 0, saying: str = "") -> str:
        done = inside(box, using, script)
        claim(what, done.returncode == status and saying in done.stdout, done.stdout)
        return done.stdout

    def runs(release: Path, students: int) -> str:
        return f"cmp /opt/precis/current/box/release {release}; [ $(precis roster list --json | wc -l) = {students} ]"

    this_kit = Path("/mnt/box/release")
    check("the root has no pip and no ensurepip", "! python3 -m pip && ! python3 -m ensurepip")
    damaged = next_release(kit, work / "kit-damaged")
    (damaged / "pack" / "tagger.onnx").write_bytes(b"")
    check("a damaged kit is refused", INSTALL, using=damaged, status=2, saying="The kit is damaged")
    seal(damaged, "aarch64", "3.10")
    check("a kit for another box is refused", INSTALL, using=damaged, status=2, saying="--arch x86_64 --python 3.11")

    check("it installs with no network", INSTALL)
    with closing(Store(box / _DATA)) as store:
        enrol_class(store, STUDENTS)
    check("the doctor is content", f"chown -R precis: /{_DATA}; precis doctor")
    check("the user is locked, and has no shell", "getent shadow precis | grep '^precis:!'; ! su precis -c true")
    masked = "[ $(systemctl is-enabled ctrl-alt-del.target suspend.target | grep -c masked) = 2 ]"
    check("it cannot be restarted from the keyboard, or sleep", f"{masked}; grep -r BurstAction=none /etc/systemd")
    check("others cannot read the data", f"! setpriv --reuid nobody --regid nogroup --clear-groups ls /{_DATA}")

    tagger = "/opt/precis/current/venv/lib/python3.11/site-packages/appliance/models/default/tagger.onnx"
    spoil = f"echo >> {tagger}; precis doctor"
    check("the doctor finds a damaged pack", spoil, status=1, saying="tagger.onnx is damaged")
    setting = "echo '# mine' >> /etc/precis/precis.conf"
    check("running it again mends that", f"{setting}; {INSTALL}; precis doctor; {runs(this_kit, STUDENTS)}")
    check("there is nothing to roll back yet", ROLL_BACK, status=2, saying="no earlier release")

    newer = next_release(kit, work / "kit-newer", migration="CREATE TABLE newer (id INTEGER);")
    add = "printf 'name\\nNew Pupil\\n' > /tmp/one.csv; precis roster import /tmp/one.csv --class Lab --yes"
    upgrade = f"{INSTALL}; {runs(this_kit, STUDENTS)}; grep mine /etc/precis/precis.conf; {add}"
    check("an upgrade backs up first, and keeps data and settings", upgrade, using=newer, saying="backed up in")
    check("rolling back past a change of schema asks first", ROLL_BACK, status=2, saying="add --yes")
    check("and has changed nothing", runs(this_kit, STUDENTS + 1), using=newer)
    check("with --yes it goes back", f"{ROLL_BACK} --yes; {runs(this_kit, STUDENTS)}", saying="is kept in")

    mended = next_release(kit, work / "kit-newer")
    check("an upgrade that keeps the schema", f"{INSTALL}; {add}; {runs(this_kit, STUDENTS + 1)}", using=mended)
    check("only two releases are kept", "[ $(ls /opt/precis/releases | wc -l) = 2 ]")
    for folder in (damaged, mended):
        shutil.rmtree(folder)


if __name__ == "__main__":
    prove(*(Path(argument).absolute() for argument in sys.argv[1:]))
