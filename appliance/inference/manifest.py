"""A pack's manifest: what is in the folder, and how the box can tell that it works."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeVar

import msgspec

from appliance.errors import PrecisError

FORMAT = 1
MANIFEST = "manifest.json"
TOKENIZER, ENCODER, SCORER, TAGGER = FILES = ("tokenizer.json", "encoder.onnx", "scorer.onnx", "tagger.onnx")
LONGFORMER_TOKENIZER, LONGFORMER = LONGFORMER_FILES = ("longformer-tokenizer.json", "longformer.onnx")  # optional
STATIC_ENCODER = "encoder-static.onnx"  # optional: the same encoder in a form that TensorRT can run


@dataclass(frozen=True)
class Reference:
    """An input, and what the networks gave for it where the pack was made."""

    sentences: list[str]
    marks: list[float]  # the same for each token
    features: dict[str, float]
    outputs: list[float]


@dataclass(frozen=True)
class Manifest:
    checksums: dict[str, str]
    features: list[str]  # in the order that the scorer reads them
    references: list[Reference]
    training_data: list[str]
    accuracy: dict[str, Any]

    @property
    def files(self) -> tuple[str, ...]:
        return FILES + LONGFORMER_FILES if LONGFORMER in self.checksums else FILES

    @property
    def checked_files(self) -> Sequence[str]:
        return [*self.files, *{STATIC_ENCODER} & self.checksums.keys()]

    @property
    def id(self) -> str:
        return joint_id(self.checksums[name] for name in self.files)


class _Checked(Protocol):
    @property
    def checksums(self) -> dict[str, str]: ...

    @property
    def checked_files(self) -> Sequence[str]: ...


Checked = TypeVar("Checked", bound=_Checked)


def joint_id(parts: Iterable[str]) -> str:
    return hashlib.sha256("".join(parts).encode()).hexdigest()[:12]


def checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def write_manifest(manifest: _Checked, folder: Path) -> None:
    fields = {"format": FORMAT, **msgspec.to_builtins(manifest, enc_hook=float)}
    (folder / MANIFEST).write_text(json.dumps(fields, indent=1) + "\n", encoding="utf-8")


def read_manifest(folder: Path) -> Manifest:
    return read_checked(folder, Manifest)


def read_checked(folder: Path, record: type[Checked]) -> Checked:
    """A manifest, once every file has been checked against it."""
    try:
        fields = json.loads((folder / MANIFEST).read_bytes())
        if (found := fields.pop("format")) != FORMAT:
            raise PrecisError(f"{folder} is a pack of format {found}, and this Précis reads {FORMAT}. Upgrade Précis.")
        manifest = msgspec.convert(fields, record)
        changed = [name for name in manifest.checked_files if checksum(folder / name) != manifest.checksums[name]]
    except OSError as error:
        raise PrecisError(
            f"{folder} is not a whole model pack: {error.filename}: {error.strerror}. Copy the pack's folder again."
        ) from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise PrecisError(f"{folder / MANIFEST} is damaged. Copy the pack's folder again.") from error
    if changed:
        raise PrecisError(f"{folder / changed[0]} is damaged: its checksum is wrong. Copy the pack's folder again.")
    return manifest
