"""Valid run records and host reports, as JSON documents. Their figures are made up."""

from uuid import uuid4

from curvebench.core.catalogue import load_catalogue

TED = "ted256189.scalarmult.wnaf5"
JAC = "jac256189.scalarmult.wnaf5"

ZEN3 = {
    "vendor": "AuthenticAMD",
    "family": 25,
    "model": 1,
    "brand": "AMD EPYC 7763",
    "microarchitecture": "Zen 3",
}
HASWELL = {
    "vendor": "GenuineIntel",
    "family": 6,
    "model": 60,
    "brand": "Intel Core i7-4770",
    "microarchitecture": "Haswell",
}


def make_host(name="bench"):
    return {"id": str(uuid4()), "name": name}


def make_samples(cycles):
    """Seven launches of 31 samples, whose median is exactly `cycles`."""
    return [[cycles + launch + step for step in range(-15, 16)] for launch in range(-3, 4)]


def make_result(benchmark=TED, cycles=80_000, *, status="ok", **fields):
    result = {"benchmark": benchmark, "toolchain": "gcc", "status": status}
    if entry := load_catalogue().entries.get(benchmark):
        result["entry"] = entry.benchmark.model_dump(mode="json")
    if status == "ok":
        result |= {"clock": "calibrated-tsc", "grade": "quiet", "samples": make_samples(cycles)}
        result["checks"] = {"known_answers": {"method": "vectors", "outcome": "passed"}}
    else:
        result["reason"] = f"The test made this result {status}."
    return result | fields


def make_run(*results, host=None, processor=ZEN3, at="2025-03-01T12:00:00Z", **fields):
    return {
        "format": 1,
        "id": str(uuid4()),
        "started_at": at,
        "finished_at": at,
        "host": host or make_host(),
        "environment": {"processor": dict(processor)},
        "results": list(results) or [make_result()],
    } | fields


def make_report(host=None, processor=ZEN3, **fields):
    catalogue = load_catalogue()
    return {
        "host": host or make_host(),
        "environment": {"processor": dict(processor)},
        "benchmarks": [
            entry.benchmark.model_dump(mode="json") | {"available": True}
            for entry in catalogue.entries.values()
        ],
        "suites": catalogue.suites,
        "toolchains": [
            {"name": name, "compiler": f"{name} 1.0", "flags": ["-O3"]} for name in ("gcc", "clang")
        ],
    } | fields
