"""A private authority and a certificate for loopback, made with the openssl command."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

_NEW = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"


@dataclass
class Certificates:
    ca: Path
    chain: Path
    key: Path


def make_certificates(folder, names="IP:127.0.0.1"):
    """By default the server's is valid for 127.0.0.1, and not for the name localhost."""
    for options in (
        "-subj /CN=authority -keyout ca.key -out ca.pem -addext keyUsage=critical,keyCertSign",
        "-subj /CN=server -keyout server.key -out server.pem -CA ca.pem -CAkey ca.key "
        f"-addext basicConstraints=CA:FALSE -addext subjectAltName={names}",
    ):
        subprocess.run(f"{_NEW} {options}".split(), cwd=folder, check=True, capture_output=True)
    return Certificates(folder / "ca.pem", folder / "server.pem", folder / "server.key")
