"""Every table. A new one joins here, so that Alembic sees them."""

from curvebench.server.database.base import Base
from curvebench.server.database.models.benchmarks import BenchmarkRow
from curvebench.server.database.models.hosts import HostRow
from curvebench.server.database.models.idempotency import IdempotencyKeyRow
from curvebench.server.database.models.jobs import JobRow, LogLineRow
from curvebench.server.database.models.processors import ProcessorRow
from curvebench.server.database.models.results import ResultRow
from curvebench.server.database.models.runs import RunRow
from curvebench.server.database.models.tokens import TokenRow

__all__ = [
    "Base",
    "BenchmarkRow",
    "HostRow",
    "IdempotencyKeyRow",
    "JobRow",
    "LogLineRow",
    "ProcessorRow",
    "ResultRow",
    "RunRow",
    "TokenRow",
]
