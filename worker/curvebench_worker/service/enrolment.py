"""Enrols this host. What can be checked before the token is bound is checked first."""

import ipaddress
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from redis import AuthenticationError, RedisError
from redis.exceptions import NoPermissionError

from curvebench.client import Client
from curvebench.errors import CurvebenchError
from curvebench.protocol.broker import checked_address, open_redis, trusting_url
from curvebench.protocol.hosts import HostDetail
from curvebench.protocol.tls import certificate_fault
from curvebench.terminal.common import validated
from curvebench_worker.host.identity import host_id
from curvebench_worker.service.access import Access, store_access
from curvebench_worker.workbench import Workbench

_BROKER_PATIENCE = 10


def enrol_host(
    state_dir: Path,
    *,
    url: str,
    token: str,
    broker_address: str,
    ca_file: Path | None,
    warn: Callable[[str], None],
) -> HostDetail:
    """Safe to repeat. An earlier enrolment is replaced only by one that works."""
    fields = {"url": url, "token": token, "broker_address": broker_address, "ca_file": ca_file}
    access = validated(Access, fields)
    if "@" in urlsplit(checked_address(broker_address)).netloc:
        raise CurvebenchError(
            "--broker takes no user or password. The token gives this host an account of its own."
        )
    _prepare(state_dir)
    with access.client() as client:
        for address in filter(is_exposed, (url, broker_address)):
            warn(f"{address} is not encrypted, so the network can read this host's credentials.")
        _require_worker_role(client)
        if _admits(trusting_url(broker_address, ca_file), broker_address):
            warn(f"{broker_address} asks for no password, so anyone can reach every queue.")
        host = client.report_host(Workbench().report(), enrolling=True)
    if not _admits(access.broker_url(state_dir), broker_address):
        raise CurvebenchError(
            f"The server has enrolled this host, but {broker_address} does not know its account. "
            "Is that the server's own Redis? If so, the server's log says why it could not add "
            "the account. Then enrol again, with the same token."
        )
    store_access(state_dir, access)
    if host.obstacle:
        warn(host.obstacle)
    return host


def _prepare(state_dir: Path) -> None:
    try:
        state_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        state_dir.chmod(0o700)
        host_id(state_dir)
    except OSError as error:
        raise CurvebenchError(
            f"Cannot keep the enrolment in {state_dir}: {error.strerror}. Enrol as the user who "
            "will run the worker, or name another folder in CURVEBENCH_STATE_DIR."
        ) from None


def is_exposed(address: str) -> bool:
    parts = urlsplit(address)
    if parts.scheme not in ("http", "redis"):
        return False
    try:
        return not ipaddress.ip_address(parts.hostname or "").is_loopback
    except ValueError:
        return parts.hostname != "localhost"


def _require_worker_role(client: Client) -> None:
    session = client.session()
    if session.role != "worker":
        raise CurvebenchError(
            f"The token {session.name!r} has the role {session.role}, and a host needs the role "
            "worker. On the server, run: curvebench token create NAME --role worker"
        )


def _admits(broker_url: str, address: str) -> bool:
    """Whether Redis lets this URL's user in. No answer at all is an error."""
    try:
        with open_redis(broker_url, _BROKER_PATIENCE) as redis:
            return bool(redis.ping())
    except (AuthenticationError, NoPermissionError):
        return False
    except (RedisError, OSError) as error:
        raise CurvebenchError(
            certificate_fault(address, error)
            or f"Cannot reach the broker at {address}: {str(error).rstrip('.')}. Is its port open "
            "to this host? A port with TLS needs rediss://, and one without needs redis://."
        ) from None
