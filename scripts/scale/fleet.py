"""The made-up hosts, and the records that they would send. No figure here was measured."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from hashlib import sha256
from random import Random
from uuid import NAMESPACE_OID, UUID, uuid5

from curvebench.core.catalogue import load_catalogue
from curvebench.record import Benchmark
from curvebench.record.profile import SIZES
from curvebench.server.database.base import Document

TOOLCHAINS = ("gcc", "clang")
SIMULATOR = "verilator"

_HASWELL = ["ssse3", "sse4.1", "pclmul", "avx", "fma", "bmi", "bmi2", "avx2"]
_SKYLAKE = [*_HASWELL, "adx"]
_ZEN3 = [*_SKYLAKE, "vpclmulqdq"]
_AVX512 = [*_ZEN3, "avx512f", "avx512dq", "avx512bw", "avx512vl", "avx512ifma"]
_PROCESSORS = [
    ("AuthenticAMD", 26, 2, "Zen 5", _AVX512),
    ("GenuineIntel", 6, 60, "Haswell", _HASWELL),
    ("AuthenticAMD", 25, 17, "Zen 4", _AVX512),
    ("AuthenticAMD", 25, 1, "Zen 3", _ZEN3),
    ("AuthenticAMD", 23, 49, "Zen 2", _SKYLAKE),
    ("GenuineIntel", 6, 143, "Golden Cove", _AVX512),
    ("GenuineIntel", 6, 106, "Sunny Cove", _AVX512),
    ("GenuineIntel", 6, 85, "Skylake", _SKYLAKE),
    ("GenuineIntel", 6, 79, "Broadwell", _SKYLAKE),
    ("GenuineIntel", 6, 42, "Sandy Bridge", _HASWELL[:4]),
]
PROCESSORS = len(_PROCESSORS)


def made_up_id(*words: object) -> UUID:
    return uuid5(NAMESPACE_OID, repr(words))


def _hash(*words: object) -> str:
    return sha256(repr(words).encode()).hexdigest()


@dataclass(frozen=True)
class Host:
    """Hosts take the processors in turn."""

    number: int

    @property
    def id(self) -> UUID:
        return made_up_id("host", self.number)

    @property
    def reference(self) -> Document:
        return {"id": str(self.id), "name": f"bench-{self.number:02}"}

    @property
    def processor_id(self) -> str:
        return "-".join(map(str, _PROCESSORS[self.number % PROCESSORS][:3]))

    @property
    def environment(self) -> Document:
        vendor, family, model, core, features = _PROCESSORS[self.number % PROCESSORS]
        off = {"requested": "off", "before": "off", "after": "off"}
        identity = {"vendor": vendor, "family": family, "model": model, "stepping": 1}
        return {
            "processor": identity | {"microarchitecture": core, "brand": f"A {core} server"},
            "cpus": 16,
            "features": features,
            "microcode": "0x1000065",
            "kernel": "Linux 6.1.0",
            "operating_system": "Debian GNU/Linux 12 (bookworm)",
            "governor": "performance",
            "controls": {"turbo": off, "smt": off},
            "sibling": "smt-off",
            "counter": {"clock": "pmu"},
            "probes": {"floor": 5400.4, "multiply_latency": 3, "validated": True},
            "curvebench_version": "0.1.0",
        }

    def report(self, benchmarks: Sequence[str]) -> Document:
        return {
            "host": self.reference,
            "environment": self.environment,
            "benchmarks": [_entry(id_) | {"available": True} for id_ in benchmarks],
            "suites": load_catalogue().suites,
            "toolchains": [
                {"name": name, "compiler": f"{name} 14.2.0", "flags": ["-O3"]}
                for name in TOOLCHAINS
            ],
        }


@dataclass(frozen=True)
class Measurement:
    """What one run measured, and how that went."""

    host: Host
    toolchain: str
    benchmarks: Sequence[str]
    contended: float = 0
    """The share of its results that are."""
    wrong: bool = False
    all_samples: bool = False
    """As many as a worker takes, and not the fewest that a grade needs."""

    def record(self, id_: UUID, finished_at: datetime) -> Document:
        chance, environment = Random(id_.int), self.host.environment
        return {
            "format": 1,
            "id": str(id_),
            "started_at": (finished_at - timedelta(seconds=len(self.benchmarks))).isoformat(),
            "finished_at": finished_at.isoformat(),
            "host": self.host.reference,
            "environment": environment,
            "revision": _hash(id_)[:12],
            "request": {
                "benchmarks": list(self.benchmarks),
                "toolchains": [self.toolchain],
                "budget": 60,
                "seed": chance.getrandbits(32),
            },
            "results": [
                self._result(benchmark, environment["features"], chance)
                for benchmark in self.benchmarks
            ],
        }

    def _result(self, id_: str, features: list[str], chance: Random) -> Document:
        entry = load_catalogue().entries[id_]
        benchmark = entry.benchmark
        toolchain = SIMULATOR if benchmark.platform == "fpga" else self.toolchain
        result: dict[str, object] = {"benchmark": id_, "toolchain": toolchain, "entry": _entry(id_)}
        if missing := [need for need in benchmark.needs if need not in features]:
            return result | {"status": "unsupported", "reason": f"It needs {', '.join(missing)}."}
        if self.wrong:
            return result | {"status": "wrong", "reason": "It missed a known answer."}
        flags = ["-O3", "-std=gnu11", "-D_GNU_SOURCE", "-I.", "-DCB_BATCH=1", "-DCB_THREADS=1"]
        flags += [f"-m{need}" for need in benchmark.needs]
        checks = {"known_answers": {"method": "vectors", "outcome": "passed", "count": 54}}
        if benchmark.constant_time:
            checks["constant_time"] = {"method": "trace", "outcome": "passed", "count": 16}
            checks["taint"] = {"method": "valgrind", "outcome": "passed", "count": 2}
        result |= {
            "status": "ok",
            "checks": checks,
            "metrics": [{"name": name, "value": 10_000, "unit": "bytes"} for name in SIZES],
            "parameters": entry.recipe.parameters,
            "build": {
                "compiler": f"{toolchain} (Debian 14.2.0-19) 14.2.0",
                "command": [toolchain, *flags, "-c", entry.recipe.source],
                "source_sha256": _hash("design" if toolchain == SIMULATOR else id_),
                "binary_sha256": _hash(id_, toolchain),
            },
        }
        if toolchain == SIMULATOR:
            return result | {"clock": "simulated", "cycles": round(_typical_cycles(benchmark))}
        return result | self._timing(benchmark, chance)

    def _timing(self, benchmark: Benchmark, chance: Random) -> Document:
        cycles = _typical_cycles(benchmark) * (1 + self.host.number % PROCESSORS / 10)
        cycles *= chance.uniform(0.99, 1.01)
        launches = 31 if cycles > 500_000 else 15
        if self.all_samples:
            samples = [
                [round(chance.gauss(cycles, cycles / 100), 3) for _ in range(64)]
                for _ in range(launches)
            ]
        else:
            samples = [[round(cycles * chance.uniform(0.999, 1.001), 3)] * 30 for _ in range(7)]
        hand_off = {"name": "hand-off", "value": chance.randrange(200, 240), "unit": "cycles"}
        return {
            "clock": "pmu",
            "grade": "contended" if chance.random() < self.contended else "controlled",
            "samples": samples,
            "metrics": [hand_off] if benchmark.threads > 1 else [],
            "sampling": {
                "taken": launches * 66,
                "passed": launches * 64,
                "operations_per_sample": [1] * launches,
                "overhead": [round(chance.uniform(94, 98), 1) for _ in range(launches)],
                "cpus": [2, 3],
            },
        }


@cache
def _entry(id_: str) -> Document:
    return load_catalogue().entries[id_].benchmark.model_dump(mode="json")


@cache
def _speed(id_: str) -> float:
    return Random(id_).random()


def _typical_cycles(benchmark: Benchmark) -> float:
    least = 50_000 if benchmark.operation == "scalarmult" else 30
    return least * 20 ** _speed(benchmark.id)
