"""TLS with no outside authority. The lab trusts the box's own once, and that vouches for whatever address it gets."""

import os
import ssl
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    load_pem_private_key,
)
from cryptography.x509.oid import ExtendedKeyUsageOID

from appliance.errors import PrecisError
from appliance.store.saving import save_note
from tui.lab.addresses import PRIVATE

# Fixed dates, as neither the box's clock nor the lab's can be trusted, and nobody is there to renew anything.
_FROM, _UNTIL = datetime(2000, 1, 1), datetime(2099, 12, 31)
_USES = ("digital_signature", "content_commitment", "key_encipherment", "data_encipherment", "key_agreement")
_SIGNS_CERTIFICATES = x509.KeyUsage(
    **dict.fromkeys((*_USES, "encipher_only", "decipher_only"), False), key_cert_sign=True, crl_sign=True
)
_SERVES = x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH])


@dataclass(frozen=True)
class Authority:
    key: ec.EllipticCurvePrivateKey
    certificate: x509.Certificate

    @property
    def fingerprint(self) -> str:
        return self.certificate.fingerprint(hashes.SHA256()).hex(" ", 4)

    @property
    def public_pem(self) -> bytes:
        return self.certificate.public_bytes(Encoding.PEM)

    def vouch(self, context: ssl.SSLContext, names: Sequence[str], addresses: Sequence[str]) -> None:
        """Give the context a certificate for those. It is kept in memory, so a full disk cannot stop the lab."""
        key = ec.generate_private_key(ec.SECP256R1())
        known_as = [*map(x509.DNSName, names), *(x509.IPAddress(ip_address(address)) for address in addresses)]
        certificate = (
            _begin(key, _name("Precis box"), self.certificate.subject)
            .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
            .add_extension(x509.SubjectAlternativeName(known_as), critical=False)
            .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(self.key.public_key()), critical=False)
            .sign(self.key, hashes.SHA256())
        )
        with os.fdopen(os.memfd_create("certificate"), "wb", buffering=0) as file:
            file.write(_pem(key, certificate))
            context.load_cert_chain(f"/proc/self/fd/{file.fileno()}")


def load_authority(path: Path) -> Authority:
    """Made on first use."""
    if not path.exists():
        save_note(path, _new_authority().decode())
    try:
        pem = path.read_bytes()
        key = load_pem_private_key(pem, None)
        assert isinstance(key, ec.EllipticCurvePrivateKey)
        return Authority(key, x509.load_pem_x509_certificate(pem))
    except (OSError, ValueError) as error:
        raise PrecisError(
            f"{path} cannot be read. Delete it to have a new one made, which the lab's browsers must then trust."
        ) from error


def _new_authority() -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = _name(f"Precis classroom {os.urandom(3).hex()}")  # a school's boxes must differ in a browser's list
    # So that a stolen key cannot pose as any site on the internet.
    local = [x509.DNSName("localhost"), x509.DNSName("local"), *map(x509.IPAddress, PRIVATE)]
    certificate = (
        _begin(key, name, name)
        .add_extension(x509.BasicConstraints(ca=True, path_length=0), critical=True)
        .add_extension(_SIGNS_CERTIFICATES, critical=True)
        .add_extension(x509.NameConstraints(local, None), critical=True)
        .sign(key, hashes.SHA256())
    )
    return _pem(key, certificate)


def _begin(key: ec.EllipticCurvePrivateKey, subject: x509.Name, issuer: x509.Name) -> x509.CertificateBuilder:
    return (
        x509.CertificateBuilder(issuer, subject, key.public_key(), x509.random_serial_number(), _FROM, _UNTIL)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .add_extension(_SERVES, critical=False)
    )


def _name(text: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, text)])


def _pem(key: ec.EllipticCurvePrivateKey, certificate: x509.Certificate) -> bytes:
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()) + certificate.public_bytes(Encoding.PEM)
