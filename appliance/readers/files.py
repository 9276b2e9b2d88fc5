"""Opening a user's file: its limits, its bytes, and one clear message when it cannot be read."""

import io
import re
import stat
import zipfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from appliance.errors import PrecisError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 100 * MEGABYTE
MAX_ARCHIVE_PARTS = 10_000
LOCKED = "is protected by a password. Save a copy without the password, and use that."

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # .doc and .xls, and also any Office file with a password
_MEDIA = re.compile(r"\.(png|jpe?g|gif|bmp|tiff?|[ew]mf|webp|mp[34]|(od)?ttf|otf|woff2?)$", re.IGNORECASE)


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


def load(path: Path, suffixes: Collection[str], kind: str) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableError(f"is a folder or a device, not a file. Choose a {kind}.")
        if path.suffix.lower() not in suffixes:
            raise UnreadableError(f"is not a {kind} that Précis reads. Save it as one of {', '.join(suffixes)}.")
        if status.st_size > MAX_FILE_BYTES:
            raise UnreadableError(too_large(f"{MAX_FILE_BYTES // MEGABYTE} MB"))
        data = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError) as fault:
        raise UnreadableError("does not exist. Check its name and its folder.") from fault
    except OSError as fault:
        raise UnreadableError(f"cannot be opened ({fault.strerror}). Check its permissions and its drive.") from fault
    if not data:
        raise UnreadableError("is empty. Check that it was saved, or copy it again.")
    return data


def too_large(limit: str) -> str:
    return f"is too large: the limit is {limit}. Split it into smaller files."


def decode(data: bytes) -> str:
    from bs4.dammit import UnicodeDammit

    # A fixed order, because a statistical guess misreads short files: `£` in UTF-8 came out as `Â£`.
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text or text.startswith(("%PDF-", "{\\rtf")):
        raise UnreadableError("does not hold plain text. Give it its true ending, or save it again as UTF-8 text.")
    return text


def open_archive(data: bytes, *, max_markup_bytes: int) -> zipfile.ZipFile:
    """An office file or a book, once it is known to be whole and safe to unpack."""
    if data.startswith(_OLD_OFFICE):
        raise UnreadableError(
            "is protected by a password, or is in an older Office format. Save it again as a new file with no password."
        )
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = archive.infolist()
    pictures = sum(part.file_size for part in parts if _MEDIA.search(part.filename))
    if len(parts) > MAX_ARCHIVE_PARTS:
        raise UnreadableError(too_large(f"{MAX_ARCHIVE_PARTS:,} parts inside it"))
    if pictures > 2 * MAX_FILE_BYTES:
        raise UnreadableError(too_large(f"{2 * MAX_FILE_BYTES // MEGABYTE} MB of pictures once unpacked"))
    if sum(part.file_size for part in parts) - pictures > max_markup_bytes:
        raise UnreadableError(too_large(f"{max_markup_bytes // MEGABYTE} MB once unpacked, pictures aside"))
    if any(part.flag_bits & 1 for part in parts):
        raise UnreadableError(LOCKED)
    if broken := archive.testzip():  # also catches a part that is larger than it claims
        raise zipfile.BadZipFile(broken)
    if "META-INF/manifest.xml" in archive.namelist() and b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise UnreadableError(LOCKED)
    return archive
