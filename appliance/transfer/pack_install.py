"""Brings a pack from a stick into use. The one in use stays until the copy has proved itself."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from appliance.errors import PrecisError
from appliance.inference.manifest import (
    FILES,
    LONGFORMER_FILES,
    MANIFEST,
    STATIC_ENCODER,
    read_manifest,
)
from appliance.kinds.sample import SAMPLES
from appliance.store.disk import require_room
from appliance.store.home import IN_USE, PACKS, scratch, wait_for_lock
from appliance.worker.packs import RESCORING

MAX_PACK_BYTES = 1_000_000_000  # five times a Longformer-base in INT8
_PAPERS = (MANIFEST, "README.md")
_NAMES = (*_PAPERS, *FILES, *LONGFORMER_FILES, STATIC_ENCODER)


def install_pack(home: Path, source: Path) -> str:
    """`source` is the pack's folder, or a file in it. Returns the pack's id, with its judge's if it has its own."""
    from appliance.inference import judge  # which a seat does without

    folder = source.parent if source.is_file() else source
    with _reading(folder):
        own_judge = folder / judge.JUDGE_FOLDER
        jobs = [own_judge / job for job in judge.Judges._fields]
        judges_names = (*_PAPERS, *judge.FILES, judge.SCREEN)
        wanted = [folder / name for name in _NAMES] + [job / name for job in jobs for name in judges_names]
        files = [file for file in wanted if file.is_file()]
        if (size := sum(file.stat().st_size for file in files)) > MAX_PACK_BYTES:
            raise PrecisError(f"{folder} is too large: a pack can have {MAX_PACK_BYTES // 10**9} GB. Choose another.")
        pack_id = read_manifest(folder).id
        if own_judge.is_dir():
            pack_id += f"+{judge.judge_id_of(folder)}"
        require_room(home, size)
    with scratch(home) as work:
        copy = work / pack_id
        with _reading(folder):
            for file in files:
                shutil.copyfile(file, _place_for(copy / file.relative_to(folder)))
        _try_out(copy, folder)
        _put_in_use(home, copy)
    return pack_id


def _place_for(file: Path) -> Path:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    return file


@contextmanager
def _reading(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PrecisError(f"{folder} was not installed: {error.strerror}. Check its stick.") from error


def use_shipped_pack(home: Path) -> None:
    with wait_for_lock(home / "packs.lock"):
        for name in (RESCORING, IN_USE):
            (home / name).unlink(missing_ok=True)
        shutil.rmtree(home / PACKS, ignore_errors=True)


def _try_out(copy: Path, source: Path) -> None:
    from appliance.readers.documents.reading import read_document
    from appliance.summary.scorer import Scorer

    try:
        scorer = Scorer(copy)
        scorer.score(scorer.prepare(read_document(SAMPLES / "volcanoes.md")), "Gas in magma makes volcanoes erupt.")
    except PrecisError as error:
        raise PrecisError(str(error).replace(str(copy), str(source))) from error


def _put_in_use(home: Path, copy: Path) -> None:
    packs, link = home / PACKS, copy.with_name("link")
    with wait_for_lock(home / "packs.lock"):
        (packs / copy.name).mkdir(mode=0o700, parents=True, exist_ok=True)
        os.sync()  # before each rename, so that a power cut leaves a whole pack in use
        for file in list(filter(Path.is_file, copy.rglob("*"))):  # one by one, as this may be mending the pack in use
            file.replace(_place_for(packs / file.relative_to(copy.parent)))
        link.symlink_to(copy.name)
        os.sync()
        (home / RESCORING).unlink(missing_ok=True)
        link.replace(home / IN_USE)
        os.sync()
        for old in packs.iterdir():
            if old.name != copy.name and not old.is_symlink():
                shutil.rmtree(old)
