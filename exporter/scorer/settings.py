"""The exporter's settings. settings.toml explains them, and holds the defaults."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomli

from appliance.errors import PrecisError

DEFAULTS = Path(__file__).with_suffix(".toml")


@dataclass(frozen=True)
class Settings:
    seed: int
    encoder: str
    shared_layers: int
    ridge: float
    generated: int
    teacher_share: float
    head_steps: int
    spoiled: int
    own_books: int
    fp32_tolerance: float
    int8_tolerance: float


def read_settings(path: Path | None) -> Settings:
    return Settings(**read_over(DEFAULTS, path))


def read_over(preset: Path, path: Path | None) -> dict[str, Any]:
    """The preset's settings, with the changes in the file at `path`."""
    defaults = _read(preset)
    changes = _read(path) if path else {}
    for name, value in changes.items():
        if name not in defaults:
            raise PrecisError(f"{path}: there is no setting {name}. The settings are {', '.join(defaults)}.")
        if type(value) is not type(defaults[name]):
            raise PrecisError(f"{path}: {name} cannot be {value!r}. Give a value such as {defaults[name]!r}.")
    return defaults | changes


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomli.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise PrecisError(f"{path} cannot be read as TOML settings: {error}. See docs/exporter.md.") from error
