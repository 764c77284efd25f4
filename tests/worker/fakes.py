"""Machines and launches that this machine cannot be made to produce."""

from dataclasses import replace
from pathlib import Path

from curvebench.record import Counter, Environment, Processor
from curvebench_worker.host.cpuid import decode_cpuid
from curvebench_worker.host.machine import Machine
from curvebench_worker.host.system import Cores, System
from curvebench_worker.measure.harness import Launch, Sample
from curvebench_worker.measure.timing import Timing


class FakeSystem(System):
    def __init__(self, root, files, allowed=None):
        super().__init__(root)
        self.root, self.allowed = root, allowed
        self.write(files)

    def write(self, files):
        for name, text in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(f"{text}\n")

    def allowed_cpus(self):
        return self.allowed or super().allowed_cpus()


def on_bare_metal(monkeypatch, counter=None, boosts=lambda: False, **cpuid):
    """From now on CPUID shows no hypervisor, and the PMU counts unless `counter` says otherwise."""
    monkeypatch.setattr(
        "curvebench_worker.host.machine.decode_cpuid",
        lambda listing: replace(decode_cpuid(listing), **{"hypervisor": None} | cpuid),
    )
    monkeypatch.setattr(
        "curvebench_worker.host.machine.choose_counter", lambda *_: counter or Counter(clock="pmu")
    )
    monkeypatch.setattr("curvebench_worker.host.machine.outruns_tsc", lambda *_: boosts())


def machine(microarchitecture=None):
    return Machine(Environment(processor=Processor(vendor="Test")), Cores([0]), microarchitecture)


def launch(cycles=1000.0, floor=5400.0, passed=40, rejected=0, hand_off=0.0, threads=1, **fields):
    return Launch(
        **{
            "waited": 0,
            "operations": 1,
            "on_pmu": False,
            "warm_up": 50,
            "multiply_latency": 3,
            "floors": [floor] * threads,
            "dropped": {"busy": rejected},
            "passed": [Sample(cycles + 60, 60, hand_off, 0)] * passed,
            "rejected": [Sample(2 * cycles + 60, 60, hand_off, 0)] * rejected,
            "trail": {},
        }
        | fields
    )


class _Unaudited:
    first_input = supply = ""

    def note(self, seed, trail):
        pass


def timing(threads=1, name="kernel"):
    return Timing(Path(name), _Unaudited(), threads)
