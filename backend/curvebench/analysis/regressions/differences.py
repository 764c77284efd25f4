"""What else differs between two runs: their environments, builds and metrics."""

import shlex
from collections.abc import Iterable, Mapping

from curvebench.analysis.regressions.pairs import Pair, percent_change
from curvebench.protocol.regressions import Difference, MetricChange
from curvebench.record import Metric
from curvebench.record.result import ResultFacts
from curvebench.record.run import RunHeader

Facts = Mapping[str, object]


def environment_differences(baseline: RunHeader, candidate: RunHeader) -> list[Difference]:
    before, after = _environment(baseline), _environment(candidate)
    if baseline.host.id != candidate.host.id:
        for facts, run in ((before, baseline), (after, candidate)):
            facts["host"] = f"{run.host.name} ({run.host.id})"
    features = (sorted(run.environment.features) for run in (baseline, candidate))
    return _differing(before, after) + _differing_words("instruction sets", *features)


def _environment(run: RunHeader) -> dict[str, object]:
    environment = run.environment
    processor = environment.processor
    return {
        "host": None,
        "processor": processor.display_name,
        "processor id": processor.key,
        "stepping": processor.stepping,
        "CPUs": environment.cpus,
        "microcode": environment.microcode,
        "kernel": environment.kernel,
        "operating system": environment.operating_system,
        "hypervisor": environment.hypervisor,
        "emulator": environment.emulator,
        "governor": environment.governor,
        "turbo": environment.controls.turbo.found,
        "SMT": environment.controls.smt.found,
        "sibling thread": environment.sibling,
        "clock": environment.counter and environment.counter.clock,
        "curvebench": environment.curvebench_version,
    }


def build_differences(pair: Pair) -> list[Difference]:
    if not (pair.baseline and pair.candidate):
        return []
    before, after = pair.baseline.result, pair.candidate.result
    if not (before.build and after.build):
        return []
    if vars(before.build) == vars(after.build) and repr(before.parameters) == repr(
        after.parameters
    ):
        return []
    commands = _differing_words("flags", before.build.command, after.build.command)
    return _differing(_build(before), _build(after)) + commands


def _build(result: ResultFacts) -> Facts:
    build = result.build
    assert build
    return {
        "compiler": build.compiler,
        **{f"library {name}": version for name, version in build.libraries.items()},
        **{f"hash of {name}": digest for name, digest in build.library_sha256.items()},
        **{f"parameter {name}": value for name, value in result.parameters.items()},
        "source hash": build.source_sha256,
        "binary hash": build.binary_sha256,
    }


def _differing(before: Facts, after: Facts) -> list[Difference]:
    texts = (
        (name, _text(before.get(name)), _text(after.get(name))) for name in {**before, **after}
    )
    return [Difference(name=name, baseline=a, candidate=b) for name, a, b in texts if a != b]


def _text(value: object) -> str | None:
    return None if value is None else str(value)


def _differing_words(name: str, before: list[str], after: list[str]) -> list[Difference]:
    """The words that only one side has, or all of them where just their order differs."""
    if before == after:
        return []
    shared = set(before) & set(after) if set(before) != set(after) else set()
    old, new = (shlex.join(w for w in words if w not in shared) for words in (before, after))
    return [Difference(name=name, baseline=old or None, candidate=new or None)]


def metric_changes(pairs: Iterable[Pair]) -> list[MetricChange]:
    """The largest change first, and those that have none last."""
    changes = []
    for pair in pairs:
        if not any(arm and arm.result.metrics for arm in (pair.baseline, pair.candidate)):
            continue
        before, after = (
            {metric.name: metric for metric in arm.result.metrics} if arm else {}
            for arm in (pair.baseline, pair.candidate)
        )
        # The hand-off describes the host, not the kernel.
        for name in (name for name in before | after if name != "hand-off"):
            changes.append(_metric_change(pair, name, before.get(name), after.get(name)))
    return sorted(changes, key=lambda each: (each.percent is None, -(each.percent or 0)))


def _metric_change(pair: Pair, name: str, old: Metric | None, new: Metric | None) -> MetricChange:
    percent = None
    if old is None:
        reason = "no baseline"
    elif new is None:
        reason = "missing"
    elif old.unit != new.unit:
        reason = "the units differ"
    else:
        percent = percent_change(old.value, new.value)
        reason = "undefined"
    return MetricChange(
        benchmark=pair.benchmark,
        toolchain=pair.toolchain,
        name=name,
        baseline=old.value if old else None,
        baseline_unit=old.unit if old else None,
        candidate=new.value if new else None,
        candidate_unit=new.unit if new else None,
        percent=percent,
        reason=reason if percent is None else None,
    )
