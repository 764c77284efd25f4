"""The few rules that the dashboard must apply itself. frontend/tests tries the same cases."""

import json
from contextlib import suppress
from pathlib import Path

import pytest

from curvebench.analysis.numbers import format_change, format_cycles, format_ratio
from curvebench.core.names import UnknownNameError, expand
from tests.support.records import ZEN3, make_host

NUMBERS, PATTERNS, FEATURES = (
    json.loads(Path(__file__).with_name(f"{name}.json").read_bytes())
    for name in ("numbers", "patterns", "features")
)
FORMATS = {"cycles": format_cycles, "ratios": format_ratio, "changes": format_change}


@pytest.mark.parametrize("kind", NUMBERS)
def test_numbers(kind):
    assert [[number, FORMATS[kind](number)] for number, _ in NUMBERS[kind]] == NUMBERS[kind]


@pytest.mark.parametrize(("pattern", "expected"), PATTERNS["cases"])
def test_patterns(pattern, expected):
    found = []
    with suppress(UnknownNameError):
        found = expand([pattern], PATTERNS["ids"])
    assert found == expected


def test_features(server):
    for name, features in FEATURES["hosts"].items():
        server.enrol(host=make_host(name), environment={"processor": ZEN3, "features": features})
    for wanted, expected in FEATURES["cases"]:
        answer = server.admin.post("/jobs/fan-out", json={"suite": "quick", "features": wanted})
        assert answer.status_code == (201 if expected else 409)
        assert [job["host"]["name"] for job in answer.json().get("jobs", [])] == expected
