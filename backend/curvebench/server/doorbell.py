"""Tells workers that a job waits. A ring that fails is no error: the sweeper rings again."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from kombu import Connection
from kombu.exceptions import KombuError
from redis import AuthenticationError, Redis, RedisError, ResponseError

from curvebench.errors import CurvebenchError
from curvebench.protocol.broker import (
    TASK_NAME,
    checked_address,
    make_celery,
    open_redis,
    queue_name,
)

log = logging.getLogger(__name__)

# Left to its defaults, a publisher waits most of a minute for a frozen Redis.
_IMPATIENT = {"max_retries": 0, "socket_timeout": 1, "socket_connect_timeout": 1}


def _holds_messages(connection: Connection, name: str) -> bool:
    # Not a passive declaration: to Redis, an empty queue does not exist.
    channel: Any = connection.default_channel
    return bool(channel.queue_declare(name).message_count)


class Doorbell:
    def __init__(self, broker_url: str | None) -> None:
        if not broker_url:
            raise CurvebenchError(
                "Set CURVEBENCH_BROKER_URL to Redis's address, such as redis://host:6379/0. "
                "`curvebench up` brings a broker of its own."
            )
        self._url = checked_address(broker_url)
        self._celery = make_celery(broker_url)
        self._failing: set[str] = set()

    def ring(self, host_id: UUID, job_id: UUID) -> None:
        self._publish({host_id: [job_id]}, only_if_empty=False)

    def ring_again(self, jobs_by_host: Mapping[UUID, Sequence[UUID]]) -> None:
        """Rings only where no message is left, so that none pile up for an absent worker."""
        if jobs_by_host:
            self._publish(jobs_by_host, only_if_empty=True)

    @contextmanager
    def administering(self) -> Iterator[Redis]:
        """A client for the workers' accounts. A failure ends the block, and is only logged."""
        with self._tolerating("workers' accounts"), open_redis(self._url) as redis:
            yield redis

    def listeners(self) -> list[tuple[str, int]]:
        """Each user who waits for messages, and the seconds since it last asked."""
        clients = []
        with self._tolerating("idle hosts' states"), open_redis(self._url) as redis:
            clients = redis.client_list()
        return [(each["user"], int(each["idle"])) for each in clients if each["cmd"] == "brpop"]

    def _publish(self, jobs_by_host: Mapping[UUID, Sequence[UUID]], *, only_if_empty: bool) -> None:
        with (
            self._tolerating("queued jobs"),
            self._celery.connection_for_write(transport_options=_IMPATIENT) as connection,
        ):
            for host_id, job_ids in jobs_by_host.items():
                queue = queue_name(host_id)
                if only_if_empty and _holds_messages(connection, queue):
                    continue
                for job_id in job_ids:
                    self._celery.send_task(
                        TASK_NAME, args=[str(job_id)], queue=queue, connection=connection
                    )

    @contextmanager
    def _tolerating(self, waiting: str) -> Iterator[None]:
        """Logs the first failure of a series."""
        try:
            yield
        except (KombuError, RedisError, OSError) as error:
            if waiting not in self._failing:
                refused = isinstance(error, AuthenticationError | ResponseError)
                fault = "refuses the server" if refused else "does not answer"
                log.warning("Redis %s, so %s wait for it: %s", fault, waiting, error)
            self._failing.add(waiting)
        else:
            self._failing.discard(waiting)
