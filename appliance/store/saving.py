"""Writing to a stick that may be full, read-only or pulled out: a file is whole, or it does not have its name."""

import errno
import fcntl
import hashlib
import os
import re
import shutil
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path

from appliance.errors import PrecisError
from appliance.store.disk import own_disk

UNFINISHED = "precis-unfinished.part"
CHUNK = 1 << 20
SAFE_TO_PULL = "It has been read back and checked. If it is on a stick, you can pull the stick out."

_LONGEST_NAME = 50  # characters, so that it fits 255 bytes and a whole path fits Windows' 260
_DEVICE_NAMES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.IGNORECASE)
_MOUNT_ROOTS = ("/media", "/run/media")
_GONE = "it is not there, or its stick has been pulled out or is failing. Plug the stick in again, or use another"
_CAUSES = {
    errno.ENOSPC: "it is full. Delete something from it, or use another stick",
    errno.EROFS: "it is read-only. Slide the stick's lock switch, or use another stick",
    errno.EACCES: "it belongs to another user. Use a stick formatted as FAT32 or exFAT, or another folder",
    errno.EFBIG: "the file is too large for it. Use a stick formatted as exFAT",
    errno.ENOTDIR: "it is a file. Choose a folder",
} | dict.fromkeys((errno.ENOENT, errno.EIO, errno.ENODEV, errno.ENXIO), _GONE)


def legal_name(wanted: str) -> str:
    """Legal on FAT32 and on Windows. Letters of every script are kept."""
    kept = (letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in wanted)
    name = "-".join(unicodedata.normalize("NFC", "".join(kept)).split())[:_LONGEST_NAME].rstrip("-")
    return f"{name}-file" if _DEVICE_NAMES.fullmatch(name) else name or "unnamed"


def numbered(stem: str, suffix: str) -> Iterator[str]:
    return (f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))


def read_chunks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        while chunk := file.read(CHUNK):
            yield chunk


class Delivery:
    """One file, or one folder of files, on its way to its name."""

    def __init__(self, folder: Path, blame: Callable[[], AbstractContextManager[None]]) -> None:
        self._unfinished, self._blame = folder / UNFINISHED, blame
        self._digests: dict[Path, bytes] = {}

    def write(self, chunks: Iterable[bytes], inner: str = "") -> None:
        """Write the file; or, with `inner`, the file at that path in the folder."""
        with self._blame():
            self._write(_from_the_box(chunks), inner)

    def _write(self, chunks: Iterable[bytes], inner: str) -> None:
        path, digest = self._unfinished / inner, hashlib.sha256()
        if inner:
            self._unfinished.mkdir(mode=0o700, exist_ok=True)
            path.parent.mkdir(parents=True, exist_ok=True)
        with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            for chunk in chunks:
                digest.update(chunk)
                file.write(chunk)
            file.flush()
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)  # the device starts on it while we go on
        self._digests[path] = digest.digest()

    def finish(self, stem: str, suffix: str = "") -> Path:
        """Give it a name that nothing in the folder has."""
        paths = map(self._unfinished.with_name, numbered(stem, suffix))
        return self.replace(next(path for path in paths if not os.path.lexists(path)))

    def replace(self, target: Path) -> Path:
        with self._blame():
            self._check()
            self._unfinished.replace(target)
            sync(target.parent)
        return target

    def _check(self) -> None:
        for path in self._digests:
            sync(path)
        for folder in {path.parent for path in self._digests}:
            sync(folder)
        for path, written in self._digests.items():
            read = hashlib.sha256()
            for chunk in read_chunks(path):
                read.update(chunk)
            if read.digest() != written:
                raise OSError(0, "what was read back is not what was written, so the stick is faulty")

    def discard(self) -> None:
        shutil.rmtree(self._unfinished, ignore_errors=True)
        with suppress(OSError):
            self._unfinished.unlink()


@contextmanager
def deliver(folder: Path, *, is_own_disk: bool = False) -> Iterator[Delivery]:
    """Deliveries to one folder take turns, so whatever is unfinished there was left by one that was killed."""
    blame = own_disk if is_own_disk else partial(_stick, folder)
    delivery = Delivery(folder, blame)
    with ExitStack() as stack:
        with blame():
            _make_folder(folder)
            fcntl.flock(stack.enter_context(_opened(folder, os.O_DIRECTORY)), fcntl.LOCK_EX)
        delivery.discard()
        stack.callback(delivery.discard)
        yield delivery


def _from_the_box(chunks: Iterable[bytes]) -> Iterator[bytes]:
    with own_disk():
        yield from chunks


@contextmanager
def _stick(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0, f"{error.strerror}. Use another stick or folder")
        raise PrecisError(f"Cannot save in {folder}: {cause}. Nothing saved earlier has been changed.") from error


def save_file(path: Path, content: bytes, *, is_own_disk: bool = False) -> None:
    """In place of any file of that name."""
    with suppress(OSError):  # the delivery says why
        path.parent.parent.mkdir(parents=True, exist_ok=True)
    with deliver(path.parent, is_own_disk=is_own_disk) as delivery:
        delivery.write([content])
        delivery.replace(path)


def save_note(path: Path, text: str) -> None:
    save_file(path, text.encode(), is_own_disk=True)


def sync(path: Path) -> None:
    """See it onto the device, and drop it from memory, so that reading it back really asks the device."""
    with _opened(path) as descriptor:
        os.fsync(descriptor)
        os.posix_fadvise(descriptor, 0, 0, os.POSIX_FADV_DONTNEED)


@contextmanager
def _opened(path: Path, flags: int = 0) -> Iterator[int]:
    descriptor = os.open(path, os.O_RDONLY | flags)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _make_folder(folder: Path) -> None:
    """A stick's empty mount point is on the box's own disk: saving there would send the teacher off with nothing."""
    place = folder.resolve()
    for root in filter(place.is_relative_to, _MOUNT_ROOTS):
        if not any(os.path.ismount(step) for step in (place, *place.parents) if step.parent.is_relative_to(root)):
            raise OSError(errno.ENODEV, "")
    with suppress(FileExistsError):
        folder.mkdir(mode=0o700)


def dated_name(what: str, whose: str) -> str:
    return f"precis-{what}-{legal_name(whose)}-{time.strftime('%Y-%m-%d')}"
