"""Opening a user's file: its limits, its bytes, and one clear message when it cannot be read."""

import io
import stat
import zipfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from appliance.errors import PrecisError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 100 * MEGABYTE
MAX_ARCHIVE_PARTS = 50_000
LOCKED = "is protected by a password. Save a copy without the password, and use that."

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # .doc and .xls, and also any Office file with a password


class UnreadableError(Exception):
    """The cause and the remedy, worded to follow the file's name."""


@contextmanager
def reading(name: object) -> Iterator[None]:
    """Put the file's name to whatever goes wrong inside."""
    try:
        yield
    except UnreadableError as fault:
        raise PrecisError(f"{name} {fault}") from fault


@contextmanager
def parsing(suffix: str) -> Iterator[None]:
    """Call a failed parse damage. The libraries have no common error: a bad file can raise nearly anything."""
    try:
        yield
    except (UnreadableError, ImportError):
        raise
    except Exception as fault:
        raise UnreadableError(
            f"is damaged, or is not really a {suffix} file. Open it in the program that made it, and save it again."
        ) from fault


@contextmanager
def open_file(path: Path, suffixes: Collection[str], kind: str, max_bytes: int = MAX_FILE_BYTES) -> Iterator[BinaryIO]:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableError(f"is a folder or a device, not a file. Choose a {kind}.")
        if path.suffix.lower() not in suffixes:
            raise UnreadableError(f"is not a {kind} that Précis reads. Save it as one of {', '.join(suffixes)}.")
        if status.st_size > max_bytes:
            raise UnreadableError(too_large(f"{max_bytes // MEGABYTE:,} MB"))
        if not status.st_size:
            raise UnreadableError("is empty. Check that it was saved, or copy it again.")
        with path.open("rb") as file:
            yield file
    except (FileNotFoundError, NotADirectoryError) as fault:
        raise UnreadableError("does not exist. Check its name and its folder.") from fault
    except OSError as fault:
        raise UnreadableError(f"cannot be opened ({fault.strerror}). Check its permissions and its drive.") from fault


def load(path: Path, suffixes: Collection[str], kind: str) -> bytes:
    with open_file(path, suffixes, kind) as file:
        return file.read()


def too_large(limit: str) -> str:
    return f"is too large: the limit is {limit}. Split it into smaller files."


def decode(data: bytes) -> str:
    from bs4.dammit import UnicodeDammit

    # A fixed order, because a statistical guess misreads short files: `£` in UTF-8 came out as `Â£`.
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return _plain_text(text)


def decode_names(data: bytes) -> tuple[str, str]:
    """The text and its encoding, which is guessed: unlike a lesson, a list of names may be in any language.

    chardet is right more often across 13 languages (508 of 600 lists, against 467). But most schools have Windows-1252,
    and of 200 short lists in that, chardetng read all and chardet 159.
    """
    from bs4.dammit import UnicodeDammit
    from chardetng_py import detect

    decoded = UnicodeDammit(data, user_encodings=[detect(data, allow_utf8=True)])
    return _plain_text(decoded.unicode_markup or ""), decoded.original_encoding or ""


def _plain_text(text: str) -> str:
    if "\0" in text or text.startswith(("%PDF-", "{\\rtf")):
        raise UnreadableError("does not hold plain text. Give it its true ending, or save it again as UTF-8 text.")
    return text


def open_zip(file: BinaryIO) -> zipfile.ZipFile:
    """An office file or a book, with nothing unpacked yet: its pictures never are."""
    if file.read(len(_OLD_OFFICE)) == _OLD_OFFICE:
        raise UnreadableError(
            "is protected by a password, or is in an older Office format. Save it again as a new file with no password."
        )
    archive = zipfile.ZipFile(file)
    if len(archive.infolist()) > MAX_ARCHIVE_PARTS:
        raise UnreadableError(too_large(f"{MAX_ARCHIVE_PARTS:,} parts inside it"))
    if any(part.flag_bits & 1 for part in archive.infolist()):
        raise UnreadableError(LOCKED)
    if b"encryption-data" in read_part(archive, "META-INF/manifest.xml", optional=True):
        raise UnreadableError(LOCKED)
    return archive


def read_part(archive: zipfile.ZipFile, name: str, *, optional: bool = False) -> bytes:
    """An optional part is empty if it is missing."""
    if optional and name not in archive.NameToInfo:
        return b""
    size = archive.getinfo(name).file_size
    if size > MAX_FILE_BYTES:
        raise UnreadableError(too_large(f"{MAX_FILE_BYTES // MEGABYTE} MB once unpacked, pictures aside"))
    with archive.open(name) as part:
        return part.read(size + 1)  # a part that is larger than it claims is never unpacked whole


def open_archive(data: bytes, *, max_markup_bytes: int) -> zipfile.ZipFile:
    """For a library that will unpack all of it."""
    archive = open_zip(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > max_markup_bytes:
        raise UnreadableError(too_large(f"{max_markup_bytes // MEGABYTE} MB once unpacked"))
    if broken := archive.testzip():  # also catches a part that is larger than it claims
        raise zipfile.BadZipFile(broken)
    return archive
