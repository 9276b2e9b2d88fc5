"""Work in progress on disk, so that a stopped run goes on where it was."""

import hashlib
from pathlib import Path
from typing import Any

import torch


def fingerprint(*parts: object) -> str:
    """A file name for what depends on `parts`: work done under other settings or data is never resumed."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def save_checkpoint(path: Path, state: dict[str, Any]) -> None:
    unfinished = path.with_suffix(".part")
    torch.save(state, unfinished)
    unfinished.replace(path)


def load_checkpoint(path: Path) -> dict[str, Any] | None:
    return torch.load(path, "cpu", weights_only=True) if path.exists() else None
