"""The file that carries a backup or a set of lessons.

A signature line, a line of JSON, one Zstandard frame (encrypted if the JSON has a salt or locks), and the SHA-256 of
all that. It names no file, so it cannot write outside its place. Every format ever released must stay readable here.

The cipher is Cobblestone-256, with the first two lines as context. With a salt, the key is Argon2id of a passphrase.
With locks, the key is random, and `locks.py` seals it for each secret that may open it.
"""

import hashlib
import json
import os
import time
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Annotated, BinaryIO

import msgspec
import zstandard
from argon2.low_level import Type, hash_secret_raw
from cryptography.cobblestone import Cobblestone256Decryptor, Cobblestone256Encryptor
from cryptography.exceptions import InvalidTag

from appliance.classroom.people.credentials import MIN_PASSWORD
from appliance.classroom.people.staff import MAX_TEACHERS
from appliance.errors import PrecisError
from appliance.store.disk import megabytes, own_disk
from appliance.store.home import private_file
from appliance.store.saving import CHUNK
from appliance.transfer.locks import Lock, Opener, seal, unseal

FORMAT = 2  # only for an archive with locks; the rest are still of format 1
BACKUP, LESSONS = "backup", "set of lessons"
SUFFIXES = {BACKUP: ".precis", LESSONS: ".lessons"}
MAX_BYTES = {BACKUP: 32_000_000_000, LESSONS: 200_000_000}  # once unpacked

_SIGNATURE = b"Precis archive\n"
_MOST_LOCKS = 2 * MAX_TEACHERS + 1
_LONGEST_LABEL = 4096 + 300 * _MOST_LOCKS
_OPTIONAL = ("locks", "model_pack")
_DIGEST_BYTES = 32
_DAMAGED = "is damaged or cut short. Copy it again, or use an earlier one."
_COMMANDS = {BACKUP: "precis restore, or precis merge", LESSONS: "precis lesson import"}


class PassphraseError(PrecisError):
    """The archive is whole, and needs its passphrase, or a teacher's password or recovery code."""


@dataclass(frozen=True)
class Label:
    """What anyone can read of an archive, even an encrypted one."""

    kind: str
    box: str
    time: int  # by that box's clock, for people to read
    stamp: str = ""  # tells an automatic backup whether the store has changed since
    size: int = 0
    salt: str = ""
    format: int = 1
    locks: Annotated[tuple[Lock, ...], msgspec.Meta(max_length=_MOST_LOCKS)] = ()
    model_pack: str = ""  # the one that was installed on the box, which a backup does not hold

    @property
    def is_encrypted(self) -> bool:
        return bool(self.salt or self.locks)


def new_label(kind: str, box: str, stamp: str = "") -> Label:
    return Label(kind, box, int(time.time()), stamp)


def check_passphrase(passphrase: str) -> None:
    if passphrase and len(passphrase) < MIN_PASSWORD:
        raise PrecisError(f"That passphrase is too short. Use at least {MIN_PASSWORD} characters.")


def pack(
    content: Path, label: Label, passphrase: str = "", keys: Mapping[str, Opener] | None = None
) -> Iterator[bytes]:
    """Encrypted with the passphrase; or else, for the holders of those public keys."""
    label, key = replace(label, size=content.stat().st_size, salt="", format=1, locks=()), None
    if label.size > MAX_BYTES[label.kind]:
        raise PrecisError(f"A {label.kind} can hold {megabytes(MAX_BYTES[label.kind])}, and this one has more.")
    if passphrase:
        label = replace(label, salt=os.urandom(16).hex())
        key = _stretched(passphrase, label)
    elif keys:
        key = os.urandom(32)
        label = replace(label, locks=seal(key, keys), format=FORMAT)
    stated = {name: value for name, value in msgspec.to_builtins(label).items() if value or name not in _OPTIONAL}
    head, digest = _SIGNATURE + json.dumps(stated).encode() + b"\n", hashlib.sha256()
    with content.open("rb") as file:
        body: Iterator[bytes] = zstandard.ZstdCompressor(level=3, write_checksum=True).read_to_iter(
            file, label.size, CHUNK, CHUNK
        )
        if key:
            body = _through(Cobblestone256Encryptor(key, head), body)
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


def unpack(path: Path, kind: str, target: Path, passphrase: str = "", box_secret: str = "") -> Label:
    verify(path, kind)
    with _opened(path, kind) as (file, label, head):
        body = _body(file)
        if label.is_encrypted:
            body = _through(Cobblestone256Decryptor(_key(path, label, passphrase, box_secret), head), body)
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


def _key(path: Path, label: Label, passphrase: str, box_secret: str) -> bytes:
    if label.salt and passphrase:
        return _stretched(passphrase, label)
    if label.salt:
        raise PassphraseError(f"{path} is encrypted. Give its passphrase.")
    if key := unseal(label.locks, passphrase, box_secret):
        return key
    wanted = f"the password or recovery code that a teacher of {label.box} had when it was made"
    raise PassphraseError(f"{f'That does not open {path}' if passphrase else f'{path} is encrypted'}. Give {wanted}.")


class _Bounded:
    """Stops an archive that unpacks to more than its label says."""

    def __init__(self, file: BinaryIO, room: int) -> None:
        self._file, self.room = file, room

    def write(self, data: bytes) -> int:
        self.room -= len(data)
        if self.room < 0:
            raise zstandard.ZstdError
        with own_disk():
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
        if json.loads(line)["format"] > FORMAT:
            raise PrecisError(f"{path} was made by a newer release of Précis. Install that release to open it.")
        label = msgspec.convert(json.loads(line), Label)
        bytes.fromhex(label.salt), time.localtime(label.time)
        command = _COMMANDS[label.kind]
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
        raise PrecisError(f"{path} {_DAMAGED}") from error
    if label.kind != kind:
        raise PrecisError(f"{path} is a {label.kind}, not a {kind}. Open it with: {command}")
    if label.size > MAX_BYTES[kind]:
        raise PrecisError(f"{path} unpacks to more than the limit of {megabytes(MAX_BYTES[kind])}. Use another.")
    return label


def _body(file: BinaryIO) -> Iterator[bytes]:
    left = os.fstat(file.fileno()).st_size - file.tell() - _DIGEST_BYTES
    while left > 0 and (chunk := file.read(min(CHUNK, left))):
        left -= len(chunk)
        yield chunk


def _stretched(passphrase: str, label: Label) -> bytes:
    """Argon2id with RFC 9106's costs for small memories. They are part of the format."""
    typed = unicodedata.normalize("NFC", passphrase).encode(errors="surrogatepass")
    return hash_secret_raw(typed, bytes.fromhex(label.salt).ljust(16), 3, 65536, 4, 32, Type.ID)


def _through(cipher: Cobblestone256Encryptor | Cobblestone256Decryptor, chunks: Iterable[bytes]) -> Iterator[bytes]:
    yield from map(cipher.update, chunks)
    yield cipher.finalize()
