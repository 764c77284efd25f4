"""Real runs, as JSON documents. tests/records/README.md says what each holds."""

import gzip
import json

from tests.support.checkout import ROOT

RECORDS = ROOT / "tests" / "records"
REPEATS = [f"rep{number}" for number in range(1, 6)]


def recorded(name):
    """A fresh copy, which the test may change."""
    return json.loads(gzip.decompress((RECORDS / f"{name}.json.gz").read_bytes()))
