"""Certificates: the one that the server shows, and the authorities that a client trusts."""

import ssl
from dataclasses import dataclass
from pathlib import Path

import httpx

from curvebench.errors import CurvebenchError


@dataclass(frozen=True)
class Certificate:
    chain: Path
    key: Path

    def __post_init__(self) -> None:
        try:
            # Without a password, OpenSSL would ask for one on the terminal.
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(self.chain, self.key, "")
        except OSError as error:
            raise CurvebenchError(
                f"Cannot serve TLS with {self.chain} and {self.key}: {error.strerror}. They must "
                "be a certificate and its unencrypted key, in PEM."
            ) from None


def trusting(ca_file: Path | None) -> ssl.SSLContext:
    """The public authorities, and the private one in `ca_file`."""
    context = httpx.create_ssl_context()
    if ca_file:
        try:
            context.load_verify_locations(ca_file)
        except OSError as error:
            raise CurvebenchError(
                f"Cannot read an authority's certificate, in PEM, from {ca_file}: {error.strerror}."
            ) from None
    return context


def certificate_fault(place: str, error: BaseException | None) -> str | None:
    """What to tell the user, if a certificate is why the connection failed."""
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    if not isinstance(error, ssl.SSLCertVerificationError):
        return None
    return (
        f"The certificate of {place} is not trusted: {error.verify_message.rstrip('.')}. It must "
        "be valid now, and for the name in that address. If a private authority signed it, name "
        "the authority's certificate in CURVEBENCH_CA_FILE, or with `curvebench enrol --ca-file`."
    )


def unreachable(url: str, error: Exception) -> str:
    return certificate_fault(url, error) or (
        f"Cannot reach {url}: {error}. Is the server running, and is CURVEBENCH_URL its address?"
    )
