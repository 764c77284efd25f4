"""A record that would mislabel a number is refused."""

import pytest
from pydantic import ValidationError

from curvebench.record import Run

OFF = {"before": "off", "after": "off"}
UNTIMED = {"samples": [], "grade": None}


def record(environment=None, **result):
    return {
        "format": 1,
        "id": "6f1d3c52-0d4e-4a55-9a51-0c1f6f4f7a10",
        "started_at": "2026-10-25T02:30:00+02:00",
        "finished_at": "2026-10-25T02:10:00+01:00",
        "host": {"id": "0b0e2f8e-58a1-4c0c-8f0a-3f0f3a6c9d22", "name": "bench"},
        "environment": {"processor": {"vendor": "GenuineIntel"}} | (environment or {}),
        "results": [
            {
                "benchmark": "p256.scalarmult.x",
                "toolchain": "gcc",
                "status": "ok",
                "clock": "pmu",
                "grade": "quiet",
                "samples": [[1000 + launch] * 30 for launch in range(7)],
            }
            | result
        ],
    }


def test_samples_overrule_stated_figures():
    [result] = Run.model_validate(record(cycles=1, low=1, high=2)).results
    assert (result.low, result.cycles, result.high) == (1000, 1003, 1006)


def test_unknown_fields_survive_and_times_become_utc():
    written = Run.model_validate(record({"cooling": "water"}, later=[1])).model_dump(mode="json")
    assert (written["environment"]["cooling"], written["results"][0]["later"]) == ("water", [1])
    assert written["started_at"] == "2026-10-25T00:30:00Z"


def test_a_simulated_figure_needs_no_samples_or_grade():
    area = [{"name": "luts", "value": 2828, "unit": "luts"}]
    run = Run.model_validate(record(clock="simulated", cycles=2774, metrics=area, **UNTIMED))
    assert (run.results[0].cycles, run.results[0].low) == (2774, None)


def test_controlled_is_accepted_with_its_proof():
    run = Run.model_validate(record({"controls": {"turbo": OFF, "smt": OFF}}, grade="controlled"))
    assert run.environment.controls.both_off


@pytest.mark.parametrize(
    ("document", "complaint"),
    [
        (record(status="wrong"), "has no cycles, samples or grade"),
        (record(status="wrong", cycles=5, **UNTIMED), "has no cycles, samples or grade"),
        (record(checks={"known_answers": {"method": "vectors", "outcome": "failed"}}), "is wrong"),
        (record(samples=[[1000] * 30] * 6), "at least 7 launches"),
        (record(cycles=5, **UNTIMED), "needs samples and a grade"),
        (record(clock=None), "needs a clock"),
        (record(clock="tsc"), "tsc clock is not graded"),
        (record(grade="controlled"), "not both read as off"),
        (record({"emulator": "QEMU"}), "emulated"),
        (record(later=float("nan")), "JSON forbids"),
        (record() | {"results": record()["results"] * 2}, "repeats p256.scalarmult.x"),
        (record() | {"finished_at": "2026-10-24T00:00:00Z"}, "before started_at"),
        (record() | {"format": 2}, "format"),
    ],
)
def test_inconsistent_records_are_refused(document, complaint):
    with pytest.raises(ValidationError, match=complaint):
        Run.model_validate(document)
