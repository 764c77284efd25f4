"""Many readers that never pause, beside a stream of uploads."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count
from random import Random
from uuid import uuid4

import httpx
from pydantic_core import to_json

from curvebench.core.catalogue import load_catalogue

from . import pages
from .api import Api
from .databases import HOSTS
from .fleet import TOOLCHAINS, Measurement
from .timing import fetch

READERS = 20
_UPLOADS_PER_WHOLE_SUITE = 10


@dataclass
class Outcome:
    reads: list[float] = field(default_factory=list)
    """The milliseconds of each."""
    uploads: int = 0
    errors: list[str] = field(default_factory=list)


def crowd(api: Api, seconds: float) -> Outcome:
    outcome, deadline = Outcome(), time.monotonic() + seconds
    with ThreadPoolExecutor(READERS + 1) as pool:
        work = [pool.submit(_upload, api, deadline, outcome)]
        work += [pool.submit(_read, api, deadline, outcome, number) for number in range(READERS)]
        for each in work:
            each.result()
    return outcome


def _read(api: Api, deadline: float, outcome: Outcome, number: int) -> None:
    chance = Random(number)
    with api.client(signed_in=True) as http:
        cursors = pages.cursors(http)
        while time.monotonic() < deadline:
            request = chance.choice(pages.requests(chance.randrange(len(HOSTS)), cursors))
            try:
                outcome.reads.append(fetch(http, request))
            except httpx.HTTPError as error:
                outcome.errors.append(f"{request.name}: {error!r}")


def _upload(api: Api, deadline: float, outcome: Outcome) -> None:
    suites = load_catalogue().suites
    with api.client(signed_in=True) as http:
        for number in count():
            suite = suites["quick" if number % _UPLOADS_PER_WHOLE_SUITE else "all"]
            host, toolchain = HOSTS[number % len(HOSTS)], TOOLCHAINS[number % 2]
            measurement = Measurement(host, toolchain, suite, contended=0.05, all_samples=True)
            record = to_json(measurement.record(uuid4(), datetime.now(UTC)))
            try:
                http.post("/runs", content=record).raise_for_status()
                outcome.uploads += 1
            except httpx.HTTPError as error:
                outcome.errors.append(f"Upload: {error!r}")
            if time.monotonic() >= deadline:
                return
