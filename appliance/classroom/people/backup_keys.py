"""The key pairs by which a password or a recovery code opens backups.

A private key is Argon2id of the secret, and is never stored. A public key is written as an Argon2 hash is, with the key
in the hash's place, so that it carries its own recipe: `$argon2id$v=19$m=65536,t=3,p=4$salt$key`.
"""

import base64
from typing import TYPE_CHECKING

from argon2 import PasswordHasher, extract_parameters
from argon2.profiles import RFC_9106_LOW_MEMORY

from appliance.classroom.people.credentials import hash_secret
from appliance.text.terminal import printable

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

COSTS = RFC_9106_LOW_MEMORY  # for a password, which whoever finds a stick can guess at with no limit


def password_key(password: str) -> str:
    return key_from_hash(PasswordHasher.from_parameters(COSTS).hash(printable(password)))


def code_key(code: str) -> str:
    """A random code needs no great cost."""
    return key_from_hash(hash_secret(code))


def key_from_hash(hashed: str) -> str:
    recipe = hashed.rpartition("$")[0]
    return f"{recipe}${base64.b64encode(_private(hashed).public_key().public_bytes_raw()).decode().rstrip('=')}"


def public_bytes(key: str) -> bytes:
    return _field(key, -1)


def private_key(key: str, secret: str) -> "X25519PrivateKey | None":
    """The other half of that public key, if this is its secret. Raises ValueError if it is no key."""
    costs = extract_parameters(key)
    if not (0 < costs.time_cost <= 4 and 0 < 8 * costs.parallelism <= costs.memory_cost <= 65536):
        raise ValueError("Its costs are not Précis's.")
    hashed = PasswordHasher.from_parameters(costs).hash(printable(secret), salt=_field(key, -2))
    return _private(hashed) if key_from_hash(hashed) == key else None


def _private(hashed: str) -> "X25519PrivateKey":
    from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey  # too large for every student's seat

    return X25519PrivateKey.from_private_bytes(_field(hashed, -1))


def _field(hashed: str, at: int) -> bytes:
    return base64.b64decode(hashed.split("$")[at] + "==")
