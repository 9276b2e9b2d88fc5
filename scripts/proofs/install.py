"""Installs, mends and upgrades in a clean Debian 12 root with no network. Needs root and debootstrap.

python -m scripts.proofs.install WORK KIT    # a kit for x86_64 and Python 3.11; leaves WORK/box for `boot`
"""

import shutil
import sys
import zipfile
from contextlib import closing
from pathlib import Path

from appliance.store.database import Store
from scripts.kit_builder import seal
from scripts.proofs.driving import enrol_class
from scripts.proofs.roots import DATA, INSTALL, ROLL_BACK, Root

STUDENTS = 24


def next_release(kit: Path, folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(kit, folder)
    with zipfile.ZipFile(next(folder.glob("wheels/precis_classroom-*")), "a") as wheel:
        wheel.writestr("appliance/newer.txt", folder.name)
    seal(folder, "x86_64", "3.11")
    return folder


def prove(work: Path, kit: Path) -> None:
    box = Root.clean(work / "box", kit)
    check = box.check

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
    with closing(Store(box.path(DATA))) as store:
        enrol_class(store, STUDENTS)
    check("the doctor is content", f"chown -R precis: {DATA}; precis worker --once; precis doctor")
    check("the user is locked, and has no shell", "getent shadow precis | grep '^precis:!'; ! su precis -c true")
    masked = "[ $(systemctl is-enabled ctrl-alt-del.target suspend.target | grep -c masked) = 2 ]"
    check("it cannot be restarted from the keyboard, or sleep", f"{masked}; grep -r BurstAction=none /etc/systemd")
    check("others cannot read the data", f"! setpriv --reuid nobody --regid nogroup --clear-groups ls {DATA}")

    tagger = "/opt/precis/current/venv/lib/python3.11/site-packages/appliance/models/default/tagger.onnx"
    spoil = f"echo >> {tagger}; precis doctor"
    check("the doctor finds a damaged pack", spoil, status=1, saying="tagger.onnx is damaged")
    setting = "echo '# mine' >> /etc/precis/precis.conf"
    check("running it again mends that", f"{setting}; {INSTALL}; precis doctor; {runs(this_kit, STUDENTS)}")
    check("there is nothing to roll back yet", ROLL_BACK, status=2, saying="no earlier release")

    newer = next_release(kit, work / "kit-newer")
    upgrade = f"{INSTALL}; {runs(this_kit, STUDENTS)}; grep mine /etc/precis/precis.conf"
    check("an upgrade backs up first, and keeps data and settings", upgrade, using=newer, saying="backed up in")
    check("only two releases are kept", "[ $(ls /opt/precis/releases | wc -l) = 2 ]")
    for folder in (damaged, newer):
        shutil.rmtree(folder)


if __name__ == "__main__":
    prove(*(Path(argument).absolute() for argument in sys.argv[1:]))
