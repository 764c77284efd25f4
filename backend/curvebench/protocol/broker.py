"""The Celery set-up that the server and workers share.

A message is a doorbell: it holds a job's id and nothing else. PostgreSQL owns the job and its
lease, so losing a message or delivering it twice is harmless.
"""

import hmac
import socket
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit
from uuid import UUID

from celery import Celery
from celery.app.amqp import AMQP, Queues
from kombu import Connection, Queue
from kombu.transport.redis import Channel, Transport
from redis import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from curvebench.errors import CurvebenchError

TASK_NAME = "curvebench.run_job"

_SCHEMES = ("redis", "rediss", "redis+socket")


def queue_name(host_id: UUID | str) -> str:
    return f"curvebench.host.{host_id}"


@dataclass(frozen=True)
class Account:
    """A worker's Redis user. The worker derives it from its token, the server from the token's
    hash. So neither keeps another secret, and the broker never sees the token."""

    user: str
    password: str = field(repr=False)

    @classmethod
    def of(cls, host_id: UUID, token_sha256: str) -> "Account":
        def derived(purpose: bytes) -> str:
            return hmac.new(token_sha256.encode(), purpose, "sha256").hexdigest()

        # A new token makes a new user, because only deleting a user ends its connections.
        return cls(f"{queue_name(host_id)}.{derived(b'user')[:12]}", derived(b"password"))


def checked_address(url: str) -> str:
    """Its errors do not repeat the URL, which may hold a password."""
    try:
        parts = urlsplit(url)
        reachable = parts.path if parts.scheme == "redis+socket" else parts.hostname
        if parts.scheme in _SCHEMES and reachable and parts.port != 0:
            return url
    except ValueError:
        pass
    raise CurvebenchError(
        "The broker's address must look like rediss://HOST:PORT, redis://HOST:PORT or "
        "redis+socket:///PATH."
    )


def account_url(address: str, account: Account) -> str:
    """The account takes the place of any user and password in the address."""
    parts = urlsplit(checked_address(address))
    place = parts.netloc.rpartition("@")[2]
    return parts._replace(netloc=f"{account.user}:{account.password}@{place}").geturl()


def trusting_url(url: str, ca_file: Path | None) -> str:
    return _with_tls_options(url, ssl_ca_certs=str(ca_file)) if ca_file else url


def _with_tls_options(url: str, **options: str) -> str:
    parts = urlsplit(url)
    if parts.scheme != "rediss":
        return url
    return parts._replace(query=urlencode(dict(parse_qsl(parts.query)) | options)).geturl()


def _verified(url: str) -> str:
    """Left to its defaults, kombu accepts any certificate."""
    return _with_tls_options(url, ssl_cert_reqs="required", ssl_check_hostname="true")


def open_redis(broker_url: str, timeout: float = 1) -> Redis:
    """A plain client that tries once."""
    url = _verified(broker_url)
    if url.startswith("redis+socket:"):
        url = url.replace("redis+socket", "unix", 1).replace("virtual_host=", "db=")
    return Redis.from_url(
        url, socket_timeout=timeout, socket_connect_timeout=timeout, retry=Retry(NoBackoff(), 0)
    )


class _UndeclaredQueues(Queues):
    """Messages go straight to a queue's list. Declaring it would only write a binding, and a
    worker's account may write nothing."""

    def new_missing(self, name: str) -> Any:
        return Queue(name, routing_key=name, no_declare=True)


class _ForgetfulChannel(Channel):
    def _restore(self, message: object, leftmost: bool = False) -> None:
        """A worker that stops may not put back what it has not read. The server rings again."""


class _Transport(Transport):
    Channel = _ForgetfulChannel


class _Connection(Connection):
    def get_transport_cls(self) -> type[Transport]:
        return _Transport


class _Messaging(AMQP):
    Connection = _Connection
    queues_cls = _UndeclaredQueues


def _keepalive() -> dict[str, Any]:
    """A worker waits for each answer without a limit, and would not notice that Redis's machine
    has lost power. An answer comes each second, even if it is that the queue is empty."""
    if sys.platform != "linux":
        return {}
    timing = {socket.TCP_KEEPIDLE: 60, socket.TCP_KEEPINTVL: 10, socket.TCP_KEEPCNT: 3}
    return {"socket_keepalive": True, "socket_keepalive_options": timing}


def make_celery(broker_url: str) -> Celery:
    celery = Celery(
        "curvebench", broker=_verified(broker_url), amqp=_Messaging, set_as_current=False
    )
    celery.conf.update(
        accept_content=["json"],
        task_serializer="json",
        task_ignore_result=True,
        task_publish_retry=False,
        # With emulated acknowledgements, a task that outlasts the visibility time-out runs twice.
        broker_transport_options={"ack_emulation": False} | _keepalive(),
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        # The other pools wake up during a task, which would disturb the measurement.
        worker_pool="solo",
        worker_concurrency=1,
        worker_prefetch_multiplier=1,
        # Remote control would let any worker shut the others down.
        worker_enable_remote_control=False,
    )
    return celery
