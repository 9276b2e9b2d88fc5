"""A backup's random key, sealed once for each secret that may open it."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from argon2.exceptions import Argon2Error
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PublicKey
from cryptography.hazmat.primitives.hpke import AEAD, KDF, KEM, Suite

from appliance.classroom.people.backup_keys import code_key, private_key, public_bytes
from appliance.classroom.people.credentials import new_recovery_code, plain_code
from appliance.classroom.people.staff import Staff
from appliance.errors import PrecisError
from appliance.store.database import Store
from appliance.store.home import read_note
from appliance.store.saving import save_note

Opener = Literal["box", "code", "password"]
_BOX_SECRET = "backup-key.txt"  # beside the store, and so in no backup
_SUITE = Suite(KEM.X25519, KDF.HKDF_SHA256, AEAD.AES_256_GCM)


@dataclass(frozen=True)
class Lock:
    opener: Opener
    key: str
    sealed: bytes


def teachers_keys(store: Store, home: Path) -> dict[str, Opener]:
    """With the box's own, so that it needs no password for its own backups. None if it has no teacher."""
    keys: dict[str, Opener] = {}
    for for_password, for_code in Staff(store).backup_keys():
        if for_code:
            keys[for_code] = "code"
        if for_password:
            keys[for_password] = "password"
    if keys and not box_secret(home):
        with suppress(PrecisError, OSError):  # its disk may be the reason for this backup
            save_note(home / _BOX_SECRET, new_recovery_code())
    if keys and (secret := box_secret(home)):
        keys[code_key(secret)] = "box"
    return keys


def box_secret(home: Path) -> str:
    return read_note(home / _BOX_SECRET)


def seal(file_key: bytes, keys: Mapping[str, Opener]) -> tuple[Lock, ...]:
    return tuple(
        Lock(opener, key, _SUITE.encrypt(file_key, X25519PublicKey.from_public_bytes(public_bytes(key))))
        for key, opener in keys.items()
    )


def unseal(locks: Iterable[Lock], typed: str, own_secret: str) -> bytes | None:
    secrets = {"box": own_secret, "code": plain_code(typed), "password": typed}
    for lock in sorted(locks, key=lambda lock: lock.opener):  # the quickest first
        with suppress(ValueError, IndexError, Argon2Error, InvalidTag):  # another lock may be whole
            if secrets[lock.opener] and (key := private_key(lock.key, secrets[lock.opener])):
                return _SUITE.decrypt(lock.sealed, key)
    return None
