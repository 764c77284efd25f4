"""Stores the newest runs through the server's own code. The history is copied from them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from uuid import UUID

from sqlalchemy.orm import Session

from curvebench.core.catalogue import load_catalogue
from curvebench.protocol.tokens import TokenRequest
from curvebench.record import Run
from curvebench.record.report import HostReport
from curvebench.server.hosts.enrolment import enrol
from curvebench.server.runs.storage import store
from curvebench.server.tokens import queries as tokens

from .fleet import PROCESSORS, TOOLCHAINS, Host, Measurement, made_up_id

SEEDED_FROM = datetime(2025, 1, 1, tzinfo=UTC)
KERNEL = "ted256189.scalarmult.wnaf5"


@dataclass(frozen=True)
class Original:
    measurement: Measurement
    id: UUID
    share: int
    """Of the history's runs, in percent of those on its processor and toolchain."""


def whole_suite_id(processor: int, toolchain: str, *, newest: bool) -> UUID:
    return made_up_id(processor, toolchain, "whole" if newest else "earlier whole")


def originals(hosts: Sequence[Host], benchmarks: Sequence[str]) -> Iterator[Original]:
    """Oldest first. Each processor and toolchain has the same mix."""
    quick = [id_ for id_ in load_catalogue().suites["quick"] if id_ in benchmarks]
    for host in (each for each in hosts if each.number < PROCESSORS):
        for toolchain in TOOLCHAINS:
            # The benchmark opens these runs, and no request reads another run's samples.
            opened = (host.number, toolchain) == (0, TOOLCHAINS[0])
            whole = Measurement(host, toolchain, benchmarks, contended=0.05, all_samples=opened)
            mix = {
                "wrong": (Measurement(host, toolchain, [KERNEL], wrong=True), 2),
                "earlier whole": (whole, 5),
                "whole": (whole, 5),
                "quick": (Measurement(host, toolchain, quick), 40),
                "busy quick": (Measurement(host, toolchain, quick, contended=0.5), 10),
                "kernel": (Measurement(host, toolchain, [KERNEL]), 28),
                "other kernel": (Measurement(host, toolchain, [benchmarks[-1]]), 10),
            }
            for name, (measurement, share) in mix.items():
                yield Original(measurement, made_up_id(host.number, toolchain, name), share)


def seed(db: Session, hosts: Sequence[Host], benchmarks: Sequence[str]) -> None:
    token_ids = {}
    for host in hosts:
        request = TokenRequest(name=host.reference["name"], role="worker")
        token_ids[host] = tokens.create(db, request).id
        enrol(db, token_ids[host], HostReport.model_validate(host.report(benchmarks)))
    for hour, original in enumerate(originals(hosts, benchmarks), 1):
        record = original.measurement.record(original.id, SEEDED_FROM + timedelta(hours=hour))
        store(db, Run.model_validate(record), "upload", token_ids[original.measurement.host])
        db.commit()
