"""A clean Debian root, and commands in it with no network."""

import subprocess
from pathlib import Path

# What a netinst with "SSH server" ticked would have. No pip, and no python3-venv.
PACKAGES = "systemd,systemd-sysv,udev,dbus,python3,openssh-server,linux-image-amd64,iproute2,procps,kmod"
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


def inside(root: Path, kit: Path, script: str) -> subprocess.CompletedProcess[str]:
    """The kit is at /mnt. The network namespace is new, so it has no interface that is up."""
    command = ["unshare", "--net", "--mount", "--pid", "--fork", "sh", "-ec", _ENTER, "-", root, kit, script]
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
