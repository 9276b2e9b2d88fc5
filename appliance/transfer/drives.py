"""USB sticks, and the files on them."""

import json
import os
import subprocess
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from appliance.errors import PrecisError

_LSBLK = ("lsblk", "--json", "--list", "--output", "PATH,LABEL,SIZE,RM,HOTPLUG,FSTYPE,MOUNTPOINT")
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
            return f"Not mounted. Plug it in again, or have it mounted: udisksctl mount -b {self.device}"
        if not os.access(self.folder, os.R_OK | os.X_OK):
            return "It belongs to another user. Use a stick formatted as FAT32 or exFAT."
        return ""


@dataclass(frozen=True)
class Item:
    path: Path
    is_folder: bool


def find_drives() -> list[Drive]:
    try:
        listing = subprocess.run(_LSBLK, capture_output=True, check=True, timeout=5, errors="replace").stdout
    except (OSError, subprocess.SubprocessError) as error:
        raise PrecisError("Sticks cannot be listed, as lsblk did not run. Have util-linux installed.") from error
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
