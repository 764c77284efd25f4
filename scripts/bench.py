"""Measures our fastest kernel and the fastest peer on each curve in one run, and prints them
against kernels/targets.toml. Exits 1 unless every row meets its target."""

import argparse
import subprocess
import sys
import tomllib
from fnmatch import fnmatchcase
from pathlib import Path

from pydantic import BaseModel

from curvebench.analysis.numbers import format_cycles, format_ratio
from curvebench.analysis.soundness import soundness
from curvebench.core.catalogue import load_catalogue
from curvebench.core.resources import KERNELS
from curvebench.core.text import printable
from curvebench.record import Benchmark, Run
from curvebench.record.ids import parts_of

RECORD = Path("build/bench.json")
TARGETS_SET_ON = "Zen 5"
NONCONFORMING = "†"
HEADER = """\
| Curve | Ours | Cycles | Fastest peer | Cycles | Ours / peer | Ours / reference | Target | Met |
|---|---|--:|---|--:|--:|--:|--:|---|"""


class Yardstick(BaseModel):
    variant: str
    ratio: float


class Row(BaseModel):
    curve: str
    constant_time: bool = False
    batch: int = 1
    variants: str = "*"
    target: float
    peer: Yardstick | None = None

    @property
    def peer_id(self) -> str:
        assert self.peer
        return f"{self.curve}.scalarmult.{self.peer.variant}"

    def admits(self, benchmark: Benchmark) -> bool:
        variants = "*" if benchmark.origin == "peer" else self.variants
        return (
            fnmatchcase(benchmark.id, f"{self.curve}.scalarmult.{variants}")
            and (benchmark.platform, benchmark.threads) == ("x86-64", 1)
            and benchmark.batch == self.batch
            and benchmark.constant_time >= self.constant_time
        )


class Targets(BaseModel):
    reference: str
    rows: list[Row]


def measure(targets: Targets, budget: str) -> None:
    benchmarks = [entry.benchmark for entry in load_catalogue().entries.values()]
    ids = [each.id for each in benchmarks if any(row.admits(each) for row in targets.rows)]
    RECORD.parent.mkdir(exist_ok=True)
    RECORD.unlink(missing_ok=True)
    options = ["--budget", budget, "--until-quiet", "--output", str(RECORD)]
    subprocess.run([sys.executable, "-m", "curvebench", "run", *ids, *options], stdout=sys.stderr)


def trusted_cycles(run: Run) -> dict[str, float]:
    return {
        result.benchmark: result.cycles
        for result in run.results
        if result.cycles and soundness(result).trusted
    }


def fastest(run: Run, row: Row, *origins: str) -> tuple[str, float] | None:
    cycles = trusted_cycles(run)
    candidates = [
        (result.benchmark, cycles[result.benchmark])
        for result in run.results
        if result.entry and result.entry.origin in origins and row.admits(result.entry)
        if result.benchmark in cycles
        if result.entry.origin == "peer" or not (row.constant_time and soundness(result).leak)
    ]
    return min(candidates, key=lambda each: each[1], default=None)


def nonconforming(run: Run) -> dict[str, str]:
    return {
        result.benchmark: check.detail or ""
        for result in run.results
        if soundness(result).nonconforming and (check := result.checks.conformance)
    }


def mark(run: Run, benchmark: str | None) -> str:
    return f" {NONCONFORMING}" * (benchmark in nonconforming(run))


def name(run: Run, benchmark: str) -> str:
    return f"`{parts_of(benchmark).variant}`{mark(run, benchmark)}"


def yardstick(run: Run, row: Row) -> str | None:
    """The peer that the target moves with on this processor."""
    is_home = run.environment.processor.microarchitecture == TARGETS_SET_ON
    return row.peer_id if row.peer and not is_home else None


def target_here(run: Run, row: Row, reference: float) -> float | None:
    """As a ratio to the reference. None where it moves with a peer that was not measured."""
    if row.peer is None or not yardstick(run, row):
        return row.target
    peer = trusted_cycles(run).get(row.peer_id)
    return peer and row.target / row.peer.ratio * peer / reference


def line(run: Run, row: Row, reference: float) -> tuple[str, bool]:
    ours, peer = fastest(run, row, "paper", "tuned"), fastest(run, row, "peer")
    target = target_here(run, row, reference)
    met = bool(ours and target and ours[1] / reference <= target)
    verdict = ("yes" if met else "no") if target else "no target"
    cells = [row.curve + (f", batch of {row.batch}" if row.batch > 1 else "")]
    for found in (ours, peer):
        cells += [name(run, found[0]), format_cycles(found[1])] if found else ["", ""]
    cells += [
        format_ratio(ours[1] / peer[1]) if ours and peer else "",
        format_ratio(ours[1] / reference) if ours else "",
        format_ratio(target) + mark(run, yardstick(run, row)) if target else "",
        verdict if ours else "not measured",
    ]
    return f"| {' | '.join(cells)} |", met


def why_no_target(run: Run, row: Row) -> str:
    peer = row.peer_id
    states = (result.grade or result.status for result in run.results if result.benchmark == peer)
    return f"A target moves with {peer}, which is {next(states, 'not in the run')}."


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("record", nargs="?", type=Path, help="print this run, and measure nothing")
    parser.add_argument("--budget", default="120", metavar="SECONDS")
    arguments = parser.parse_args()
    targets = Targets(**tomllib.loads((KERNELS / "targets.toml").read_text()))
    if not arguments.record:
        measure(targets, arguments.budget)
    if not (record := arguments.record or RECORD).is_file():
        sys.exit(f"There is no run record at {record}.")
    run = Run.model_validate_json(record.read_bytes())
    if not (reference := trusted_cycles(run).get(targets.reference)):
        sys.exit(f"The run has no quiet, verified result for {targets.reference}.")
    lines, met = zip(*(line(run, row, reference) for row in targets.rows), strict=True)
    processor = run.environment.processor.display_name
    took = format_cycles(reference)
    print(f"\n{printable(processor)}. The reference, {targets.reference}, took {took} cycles.\n")
    print(HEADER, *lines, sep="\n")
    for benchmark, detail in nonconforming(run).items():
        note = f"{benchmark} is nonconforming, and a target may rest on it. {detail}"
        print(f"\n{NONCONFORMING} {printable(note)}")
    for row in targets.rows:
        if not target_here(run, row, reference):
            print(f"\n{why_no_target(run, row)}")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
