"""USB sticks, and the files on them."""

import json
import os
import shutil
import subprocess
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from appliance.errors import PrecisError

_LSBLK = ("lsblk", "--json", "--list", "--output", "PATH,LABEL,SIZE,RM,HOTPLUG,FSTYPE,MOUNTPOINT")
_FULL_BYTES = 100_000
_MOUNT_SECONDS = 30
_NOT_OURS = "It belongs to another user. Use a FAT32 or exFAT stick."
_SYSTEM_MOUNTS = ("/", "/boot", "/boot/efi", "/boot/firmware", "/home", "[SWAP]")  # a Pi runs from a removable card


@dataclass(frozen=True)
class Drive:
    label: str
    device: str
    folder: Path | None  # None if it is not mounted

    @property
    def problem(self) -> str:
        """Why it cannot be read, and the remedy. Empty if it can."""
        if self.folder is None:
            return "Not mounted. Choose it, and Précis will mount it."
        if not os.access(self.folder, os.R_OK | os.X_OK):
            return _NOT_OURS
        return ""

    @property
    def saving_problem(self) -> str:
        """Why nothing can be saved on it, and the remedy. Empty if something can."""
        if self.problem or self.folder is None:
            return self.problem
        try:
            if os.statvfs(self.folder).f_flag & os.ST_RDONLY:
                return "Read-only. Slide its lock switch, or use another."
            if shutil.disk_usage(self.folder).free < _FULL_BYTES:
                return "Full. Delete something from it, or use another."
        except OSError:
            return "It does not answer. Plug it in again."
        return "" if os.access(self.folder, os.W_OK) else _NOT_OURS

    def mounted(self) -> "Drive":
        """Have udisks mount it for this user, which needs no shell."""
        if self.folder:
            return self
        command = ("udisksctl", "mount", "--no-user-interaction", "--block-device", self.device)
        with suppress(OSError, subprocess.SubprocessError):
            subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_MOUNT_SECONDS)
        for drive in find_drives():
            if (drive.device, drive.label) == (self.device, self.label) and drive.folder:
                return drive
        raise PrecisError(
            f"{self.label} could not be mounted. Plug it in again, or use a stick formatted as FAT32 or exFAT. "
            f"If no stick works, tell whoever installed the box that this fails:\nudisksctl mount -b {self.device}"
        )


@dataclass(frozen=True)
class Item:
    path: Path
    is_folder: bool


def find_drives() -> list[Drive]:
    try:
        listing = subprocess.run(_LSBLK, capture_output=True, check=True, timeout=5, errors="replace").stdout
    except (OSError, subprocess.SubprocessError) as error:
        raise PrecisError("Sticks cannot be listed, as lsblk did not run. Install the package util-linux.") from error
    return [
        Drive(
            f"{device['label'] or 'USB stick'} ({device['size']})",
            device["path"],
            Path(device["mountpoint"]) if device["mountpoint"] else None,
        )
        for device in json.loads(listing or "{}").get("blockdevices", [])
        if (device["rm"] or device["hotplug"])
        and (device["fstype"] or device["mountpoint"])
        and device["mountpoint"] not in _SYSTEM_MOUNTS
    ]


class NewDrives:
    """The sticks that are plugged in from now on. One that is in already counts once it has been seen to be out."""

    def __init__(self) -> None:
        self._earlier: set[tuple[str, str]] | None = None
        with suppress(PrecisError):  # then it counts from the first look that works
            self.find()

    @property
    def hides_some(self) -> bool:
        return bool(self._earlier)

    def find(self) -> list[Drive]:
        present = {(drive.device, drive.label): drive for drive in find_drives()}
        self._earlier = set(present) if self._earlier is None else self._earlier & present.keys()
        return [drive for key, drive in present.items() if key not in self._earlier]


def list_folder(folder: Path, suffixes: Collection[str]) -> list[Item]:
    """Its folders, then its files of those kinds. Hidden files and Office's lock files are left out."""
    try:
        items = [
            Item(Path(entry.path), is_folder)
            for entry in os.scandir(folder)
            if not entry.name.startswith((".", "~$"))
            and ((is_folder := entry.is_dir()) or Path(entry.name).suffix.lower() in suffixes)
        ]
    except OSError as error:
        raise PrecisError(f"Cannot open {folder}: {error.strerror}. If it is on a stick, plug it in again.") from error
    return sorted(items, key=lambda item: (not item.is_folder, item.path.name.casefold()))
