"""A clean Debian root, and commands in it with no network."""

import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from scripts.proofs.verdict import claim

# What a netinst with "SSH server" ticked would have. No pip, and no python3-venv.
PACKAGES = "systemd,systemd-sysv,udev,dbus,python3,openssh-server,linux-image-amd64,iproute2,procps,kmod"
INSTALL, ROLL_BACK = "bash /mnt/install.sh", "bash /opt/precis/current/install.sh --roll-back"
DATA = "/var/lib/precis/data"
_ENTER = """root=$1; kit=$2; shift 2
mount --rbind /dev "$root/dev"; mount -t proc proc "$root/proc"; mount -t tmpfs run "$root/run"
mount --bind "$kit" "$root/mnt"
exec chroot "$root" env -i PATH=/usr/local/bin:/usr/bin:/usr/sbin LANG=C.UTF-8 bash -ec "$@"
"""


def debootstrap(root: Path, packages: str, *options: str) -> Path:
    """Kept for the next run."""
    if not root.exists():
        unfinished = root.with_suffix(".part")
        command = ["debootstrap", "--variant=minbase", f"--include={packages}", *options, "bookworm", unfinished]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        unfinished.rename(root)
    return root


@dataclass(frozen=True)
class Root:
    folder: Path
    kit: Path

    @classmethod
    def clean(cls, folder: Path, kit: Path) -> "Root":
        shutil.rmtree(folder, ignore_errors=True)
        subprocess.run(["cp", "-a", debootstrap(folder.with_name("root-amd64"), PACKAGES), folder], check=True)
        return cls(folder, kit)

    def path(self, inside: str) -> Path:
        return self.folder / inside.lstrip("/")

    def check(self, what: str, script: str, *, using: Path | None = None, status: int = 0, saying: str = "") -> str:
        """The kit is at /mnt. The network namespace is new, so it has no interface that is up."""
        command = ["unshare", "--net", "--mount", "--pid", "--fork", "sh", "-ec", _ENTER, "-"]
        done = subprocess.run(
            [*command, self.folder, using or self.kit, script],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        claim(what, done.returncode == status and saying in done.stdout, done.stdout)
        return done.stdout
