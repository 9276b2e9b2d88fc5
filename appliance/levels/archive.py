"""A level model as one file: a zip of JSON, plain arrays and, in a pack, an ONNX encoder. Nothing in it is code."""

import io
import json
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from appliance.errors import PrecisError
from appliance.levels.agreement import Agreement
from appliance.levels.findings import Flaw
from appliance.levels.question import Question
from appliance.readers.files import MAX_FILE_BYTES, UnreadableError, load, open_archive, reading

if TYPE_CHECKING:
    from appliance.levels.model import LevelModel

FORMAT = 2
SUFFIX = ".levels"
_CONTENTS = "levels.json"
_ENCODER_FOLDER = "encoder/"
_ARRAYS = {"buckets": "<i4", "wording": "<f4", "meaning": "<f4", "findings": "<f4", "signature": "<f4"}


def to_bytes(model: "LevelModel") -> bytes:
    contents = {
        "format": FORMAT,
        "question": asdict(model.question),
        "agreement": asdict(model.agreement),
        "words": model.speller.words,
        "substitutes": model.substitutes.relatives,
        "bias": model.weights.bias,
        "idea_weight": model.idea_weight,
        "follows_rule": model.follows_rule,
        "scale": asdict(model.scale),
        "wording_scale": asdict(model.wording_scale),
        "ceilings": {flaw.value: level for flaw, level in model.ceilings.items()},
    }
    arrays = vars(model.weights) | {"signature": model.signature}
    parts = {_CONTENTS: json.dumps(contents).encode()}
    parts |= {name: arrays[name].astype(layout).tobytes() for name, layout in _ARRAYS.items()}
    parts |= {_ENCODER_FOLDER + name: content for name, content in model.encoder_files.items()}
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content)  # with no date, so that the same model is the same file
    return written.getvalue()


def from_bytes(data: bytes, name: object) -> "LevelModel":
    # Imported here, as a seat reads a file's description without NumPy.
    import numpy as np

    from appliance.levels.model import LevelModel
    from appliance.levels.ridge import Weights
    from appliance.levels.scale import Scale
    from appliance.levels.spelling import AnswerSpeller
    from appliance.levels.substitution import Substitutes

    with _opened(data, name) as (archive, contents):
        absent = ("findings",) if contents["format"] == 1 else ()
        arrays = {
            part: np.frombuffer(b"" if part in absent else archive.read(part), layout)
            for part, layout in _ARRAYS.items()
        }
        encoder = (part for part in archive.namelist() if part.startswith(_ENCODER_FOLDER))
        return LevelModel(
            question=msgspec.convert(contents["question"], Question),
            speller=AnswerSpeller(contents["words"]),
            substitutes=Substitutes(contents["substitutes"]),
            signature=arrays.pop("signature"),
            weights=Weights(**arrays, bias=contents["bias"]),
            idea_weight=contents["idea_weight"],
            follows_rule=contents.get("follows_rule", False),
            scale=Scale(**contents["scale"]),
            wording_scale=Scale(**contents["wording_scale"]),
            ceilings={flaw: contents["ceilings"][flaw.value] for flaw in Flaw},
            agreement=Agreement(**contents["agreement"]),
            encoder_files={part.removeprefix(_ENCODER_FOLDER): archive.read(part) for part in encoder},
        )


def describe(data: bytes, name: object) -> tuple[list[int], Agreement]:
    """The levels that a model gives and how well it did, once the whole file has been checked."""
    with _opened(data, name) as (_, contents):
        return contents["scale"]["levels"], Agreement(**contents["agreement"])


def model_bytes(path: Path) -> bytes:
    with reading(path):
        return load(path, (path.suffix.lower(),), "level model")


def read_model(path: Path) -> "LevelModel":
    return from_bytes(model_bytes(path := _file_at(path)), path)


def writable(path: Path) -> Path:
    """The file to write. Asked before training, so that a slip costs neither the wait nor another file."""
    if os.path.exists(path := _file_at(path)) and not _may_replace(path):  # noqa: PTH110
        raise PrecisError(f"{path} is there already, and is not a level model. Choose another name.")
    return path


def _file_at(path: Path) -> Path:
    return path / f"model{SUFFIX}" if os.path.isdir(path) else path  # noqa: PTH112 (Path's own test can raise)


def _may_replace(path: Path) -> bool:
    try:
        return path.is_file() and (not path.stat().st_size or _CONTENTS in zipfile.ZipFile(path).namelist())
    except (OSError, zipfile.BadZipFile):
        return False


@contextmanager
def _opened(data: bytes, name: object) -> Iterator[tuple[zipfile.ZipFile, dict[str, Any]]]:
    with reading(name):
        try:
            archive = open_archive(data, max_markup_bytes=MAX_FILE_BYTES)
            contents = json.loads(archive.read(_CONTENTS))
            if (found := contents["format"]) > FORMAT:
                raise UnreadableError(f"is a level model of format {found}, and this Précis reads {FORMAT}. Upgrade.")
            yield archive, contents
        except UnreadableError:
            raise
        except Exception as error:  # a damaged zip can raise nearly anything
            raise UnreadableError(
                "is damaged, or is not a level model. Copy it again, or make one with `precis levels train`."
            ) from error
