"""The certificate that phones are served with: one that the user gives, or one made here and kept."""

import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple, NoReturn

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from kiosk.errors import InputError
from kiosk.storage.causes import cause_of
from kiosk.storage.home import make_private, save
from languages import Text, listed

_LASTS = timedelta(days=820)  # Apple's systems refuse more than 825
_A_DAY = timedelta(days=1)


class Certificate(NamedTuple):
    chain: Path
    key: Path
    names: tuple[str, ...]
    """The host names and addresses that it is for."""

    def names_at(self, address: str) -> list[str]:
        """Those that may lead a browser to this address. The first is for links."""
        names = [name for name in self.names if not name.replace(".", "").isdecimal()]
        if address in self.names:
            return [address, *names]
        if not names:
            raise InputError(
                Text(
                    "{certificate} is for {names}, but this computer's address is {address}. "
                    "Use one for this computer's name, or none.",
                    certificate=self.chain,
                    names=", ".join(self.names),
                    address=address,
                )
            )
        return names


def given(chain: Path, key: Path) -> Certificate:
    try:
        certificate, expires = _read(chain, key)
    except (OSError, ValueError) as error:
        cause = Text("no certificate with its key") if isinstance(error, ssl.SSLError) else cause_of(error)
        refusal = Text(
            "Cannot use {files}: {cause}. Use a PEM certificate and its own key, with no password."
        )
        raise InputError(refusal.format(files=listed(dict.fromkeys([chain, key])), cause=cause)) from error
    if expires < datetime.now(UTC):
        raise InputError(
            Text(
                "{certificate} expired on {date}. Renew it, or use none.",
                certificate=chain,
                date=expires.date(),
            )
        )
    if not certificate.names:
        raise InputError(
            Text(
                "{certificate} names no host, or only a wildcard. Give one with this computer's own name "
                "as a subject alternative name.",
                certificate=chain,
            )
        )
    return certificate


def left_by_the_school(folder: Path) -> Certificate | None:
    """For a teacher with no terminal. The key may be in the same file."""
    chain, key = folder / "school-certificate.pem", folder / "school-key.pem"
    return given(chain, key if key.exists() else chain) if chain.exists() or key.exists() else None


def kept(folder: Path, address: str, now: datetime | None = None) -> Certificate:
    """A new one means a new warning on the phone, so each address keeps its own for as long as it can."""
    now, spare = now or datetime.now(UTC), list[Path]()
    paths = folder / "certificate.pem", folder / f"certificate-{address}.pem"
    for path in paths:
        with suppress(OSError, ValueError):
            certificate, expires = _read(path, path)
            if now + _A_DAY < expires:
                if address in certificate.names:
                    return certificate
                continue
        spare.append(path)
    path = (*spare, paths[-1])[0]
    make_private(folder)
    save(path, _self_signed(address, now))
    return Certificate(path, path, (address,))


def _read(chain: Path, key: Path) -> tuple[Certificate, datetime]:
    ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(chain, key, _refuse_a_password)
    first = x509.load_pem_x509_certificates(chain.read_bytes())[0]
    names: list[str] = []
    with suppress(x509.ExtensionNotFound):
        others = first.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        names += others.get_values_for_type(x509.DNSName)
        names += map(str, others.get_values_for_type(x509.IPAddress))
    plain = tuple(name.lower() for name in names if not set("*:") & set(name))
    return Certificate(chain, key, plain), first.not_valid_after_utc


def _refuse_a_password() -> NoReturn:
    raise ValueError(Text("the key has a password"))


def _self_signed(address: str, now: datetime) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "The War table")])  # english
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - _A_DAY)
        .not_valid_after(now + _LASTS)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(address))]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return certificate.public_bytes(Encoding.PEM) + secret
