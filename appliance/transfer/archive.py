"""The file that carries a backup or a set of lessons.

A signature line, a line of JSON, one Zstandard frame (encrypted if the JSON has a salt), and the SHA-256 of all that.
It names no file, so it cannot write outside its place. Every format that was ever released must stay readable here.
"""

import hashlib
import json
import os
import shutil
import time
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields, replace
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import zstandard
from argon2.low_level import Type, hash_secret_raw
from cryptography.cobblestone import Cobblestone256Decryptor, Cobblestone256Encryptor
from cryptography.exceptions import InvalidTag

from appliance.classroom.people.credentials import MIN_PASSWORD
from appliance.errors import PrecisError
from appliance.store.home import private_file
from appliance.store.saving import CHUNK

FORMAT = 1
BACKUP, LESSONS = "backup", "set of lessons"
SUFFIXES = {BACKUP: ".precis", LESSONS: ".lessons"}
MAX_BYTES = {BACKUP: 32_000_000_000, LESSONS: 200_000_000}  # once unpacked
SPARE_BYTES = 50_000_000  # of the box's disk, left for the class to go on working

_SIGNATURE = b"Precis archive\n"
_LONGEST_LABEL = 4096
_DIGEST_BYTES = 32
_DAMAGED = "is damaged or cut short. Copy it again, or use an earlier one."
_COMMANDS = {BACKUP: "precis restore, or precis merge", LESSONS: "precis lesson import"}


class PassphraseError(PrecisError):
    """The archive is whole, and needs its passphrase."""


@dataclass(frozen=True)
class Label:
    """What anyone can read of an archive, even an encrypted one."""

    kind: str
    box: str
    time: int  # by that box's clock, for people to read
    stamp: str = ""  # tells an automatic backup whether the store has changed since
    size: int = 0
    salt: str = ""
    format: int = FORMAT


def new_label(kind: str, box: str, stamp: str = "") -> Label:
    return Label(kind, box, int(time.time()), stamp)


def check_passphrase(passphrase: str) -> None:
    if passphrase and len(passphrase) < MIN_PASSWORD:
        raise PrecisError(f"That passphrase is too short. Use at least {MIN_PASSWORD} characters.")


def pack(content: Path, label: Label, passphrase: str = "") -> Iterator[bytes]:
    label = replace(label, size=content.stat().st_size, salt=os.urandom(16).hex() if passphrase else "", format=FORMAT)
    if label.size > MAX_BYTES[label.kind]:
        raise PrecisError(f"A {label.kind} can hold {_megabytes(MAX_BYTES[label.kind])}, and this one has more.")
    head, digest = _SIGNATURE + json.dumps(asdict(label)).encode() + b"\n", hashlib.sha256()
    with content.open("rb") as file:
        body: Iterator[bytes] = zstandard.ZstdCompressor(level=3, write_checksum=True).read_to_iter(
            file, label.size, CHUNK, CHUNK
        )
        if passphrase:
            body = _through(Cobblestone256Encryptor(_key(passphrase, label), head), body)
        for chunk in chain([head], body):
            digest.update(chunk)
            yield chunk
    yield digest.digest()


def read_label(path: Path, kind: str) -> Label:
    with _opened(path, kind) as (_, label, _):
        return label


def verify(path: Path, kind: str) -> Label:
    """Check every byte, which needs no passphrase."""
    with _opened(path, kind) as (file, label, head):
        digest = hashlib.sha256(head)
        for chunk in _body(file):
            digest.update(chunk)
        if file.read() != digest.digest():
            raise PrecisError(f"{path} {_DAMAGED}")
        return label


def unpack(path: Path, kind: str, target: Path, passphrase: str = "") -> Label:
    verify(path, kind)
    with _opened(path, kind) as (file, label, head):
        if label.salt and not passphrase:
            raise PassphraseError(f"{path} is encrypted. Give its passphrase.")
        require_room(target.parent, label.size)
        body = _body(file)
        if label.salt:
            body = _through(Cobblestone256Decryptor(_key(passphrase, label), head), body)
        try:
            with private_file(target).open("wb") as output:
                bounded = _Bounded(output, label.size)
                writer = zstandard.ZstdDecompressor().stream_writer(bounded)
                for chunk in body:
                    writer.write(chunk)
        except InvalidTag:
            raise PassphraseError(f"That is not the passphrase of {path}. Check it, and try again.") from None
        if bounded.room:
            raise PrecisError(f"{path} {_DAMAGED}")
        return label


def require_room(folder: Path, size: int) -> None:
    if (lacking := size + SPARE_BYTES - shutil.disk_usage(folder).free) > 0:
        raise PrecisError(f"The box's own disk is too full for this. Free {_megabytes(lacking)} on it, and try again.")


class _Bounded:
    """Stops an archive that unpacks to more than its label says."""

    def __init__(self, file: BinaryIO, room: int) -> None:
        self._file, self.room = file, room

    def write(self, data: bytes) -> int:
        self.room -= len(data)
        if self.room < 0:
            raise zstandard.ZstdError
        return self._file.write(data)


@contextmanager
def _opened(path: Path, kind: str) -> Iterator[tuple[BinaryIO, Label, bytes]]:
    try:
        if not path.is_file():
            raise PrecisError(f"{path} is not a file. Check its name, and that its stick is plugged in.")
        with path.open("rb") as file:
            if file.read(len(_SIGNATURE)) != _SIGNATURE:
                raise PrecisError(f"{path} is not a {kind} from Précis. Choose a whole {SUFFIXES[kind]} file.")
            line = file.readline(_LONGEST_LABEL)
            yield file, _label(line, path, kind), _SIGNATURE + line
    except zstandard.ZstdError as error:
        raise PrecisError(f"{path} {_DAMAGED}") from error
    except OSError as error:
        raise PrecisError(f"Cannot read {path}: {error.strerror}. Check its stick, and try again.") from error


def _label(line: bytes, path: Path, kind: str) -> Label:
    try:
        stated = json.loads(line)
        if stated["format"] > FORMAT:
            raise PrecisError(f"{path} was made by a newer release of Précis. Install that release to open it.")
        label = Label(**stated)
        if any(type(getattr(label, field.name)) is not field.type for field in fields(Label)):
            raise TypeError
        bytes.fromhex(label.salt), time.localtime(label.time)
        command = _COMMANDS[label.kind]
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
        raise PrecisError(f"{path} {_DAMAGED}") from error
    if label.kind != kind:
        raise PrecisError(f"{path} is a {label.kind}, not a {kind}. Open it with: {command}")
    if label.size > MAX_BYTES[kind]:
        raise PrecisError(f"{path} unpacks to more than the limit of {_megabytes(MAX_BYTES[kind])}. Use another.")
    return label


def _body(file: BinaryIO) -> Iterator[bytes]:
    left = os.fstat(file.fileno()).st_size - file.tell() - _DIGEST_BYTES
    while left > 0 and (chunk := file.read(min(CHUNK, left))):
        left -= len(chunk)
        yield chunk


def _key(passphrase: str, label: Label) -> bytes:
    """Argon2id with RFC 9106's costs for small memories. They are part of the format."""
    typed = unicodedata.normalize("NFC", passphrase).encode(errors="surrogatepass")
    return hash_secret_raw(typed, bytes.fromhex(label.salt).ljust(16), 3, 65536, 4, 32, Type.ID)


def _through(cipher: Cobblestone256Encryptor | Cobblestone256Decryptor, chunks: Iterable[bytes]) -> Iterator[bytes]:
    yield from map(cipher.update, chunks)
    yield cipher.finalize()


def _megabytes(size: int) -> str:
    return f"{-(-size // 1_000_000):,} MB"
