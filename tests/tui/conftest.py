import json
import os
from contextlib import contextmanager

import pytest


@pytest.fixture(autouse=True)
def terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
def stick(tmp_path, monkeypatch):
    """A folder that a stand-in for lsblk reports as a mounted stick, beside an unmounted one and the system's card."""
    folder, programs = tmp_path / "stick", tmp_path / "bin"
    folder.mkdir()
    programs.mkdir()
    usb = {"path": "none", "size": "8G", "rm": True, "hotplug": True, "fstype": "vfat"}
    mounts = {"SYSTEM": "/", "LESSONS": str(folder), "SPARE": None}
    devices = [usb | {"label": label, "mountpoint": mount} for label, mount in mounts.items()]
    (programs / "lsblk").write_text(f"#!/bin/sh\necho '{json.dumps({'blockdevices': devices})}'\n")
    (programs / "lsblk").chmod(0o755)
    monkeypatch.setenv("PATH", f"{programs}{os.pathsep}{os.environ['PATH']}")
    return folder


@contextmanager
def pulled_out(stick):
    """Until the block ends, the stand-in for lsblk reports nothing."""
    lsblk = stick.parent / "bin/lsblk"
    listing = lsblk.read_text()
    lsblk.write_text("#!/bin/sh\n")
    yield
    lsblk.write_text(listing)
