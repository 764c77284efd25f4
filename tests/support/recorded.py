"""Real runs, as JSON documents. tests/records/README.md says what each holds."""

import gzip
import json
from datetime import datetime, timedelta
from uuid import uuid4

from tests.support.checkout import ROOT

RECORDS = ROOT / "tests" / "records"
REPEATS = [f"rep{number}" for number in range(1, 6)]


def recorded(name):
    """A fresh copy, which the test may change."""
    return json.loads(gzip.decompress((RECORDS / f"{name}.json.gz").read_bytes()))


def remeasured(name, factor, *, hours_later=1, only=None, processor=None):
    """Another run like this one, in which `factor(benchmark)` scales each result."""
    run = recorded(name) | {"id": str(uuid4())}
    for end in ("started_at", "finished_at"):
        run[end] = (datetime.fromisoformat(run[end]) + timedelta(hours=hours_later)).isoformat()
    if processor:
        run["environment"]["processor"] = processor
        run["host"] = {"id": str(uuid4()), "name": "another"}
    run["results"] = [each for each in run["results"] if not only or only(each["benchmark"])]
    for result in run["results"]:
        scale = factor(result["benchmark"])
        result["samples"] = [[each * scale for each in launch] for launch in result["samples"]]
    return run
