"""PINs, passwords and recovery codes. Only their Argon2id hashes are kept."""

import secrets

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from appliance.errors import PrecisError
from appliance.text.terminal import printable

PIN_DIGITS = 6
MIN_PASSWORD = 8
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTWXYZ23456789"  # none that can be misread as another
# Little memory and more passes: the library's default of 64 MiB would double the size of a seat.
_HASHER = PasswordHasher(time_cost=4, memory_cost=9 * 1024, parallelism=1)


def hash_secret(secret: str) -> str:
    return _HASHER.hash(printable(secret))


def matches(hashed: str | None, secret: str) -> bool:
    try:
        return hashed is not None and _HASHER.verify(hashed, printable(secret))
    except (VerificationError, InvalidHashError):
        return False


def hash_password(password: str) -> str:
    if len(password) < MIN_PASSWORD:
        raise PrecisError(f"That password is too short. Use at least {MIN_PASSWORD} characters.")
    return hash_secret(password)


def new_pin() -> str:
    return f"{secrets.randbelow(10**PIN_DIGITS):0{PIN_DIGITS}}"


def new_recovery_code() -> str:
    return "-".join("".join(secrets.choice(_CODE_LETTERS) for _ in range(4)) for _ in range(4))


def plain_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed.upper()))
