"""`curvebench stability`."""

from typing import Annotated

import typer

from curvebench.core.catalogue import load_catalogue
from curvebench.errors import CurvebenchError
from curvebench.record.fields import DEFAULT_BUDGET
from curvebench.terminal.measuring_options import Patterns
from curvebench.terminal.output import Terminal
from curvebench_worker.commands.display import print_stability, progress_display
from curvebench_worker.commands.options import BudgetOption, select
from curvebench_worker.runs.stability import judge, separate_run, sharing_one_cpu
from curvebench_worker.workbench import Workbench

_USUAL = [
    "*256189.scalarmult.wnaf5",
    "p256.scalarmult.always-add",
    "curve25519.scalarmult.openssl",
]


def stability(
    patterns: Patterns = None,
    runs: Annotated[int, typer.Option(min=2, help="Separate runs to make.")] = 10,
    budget: BudgetOption = DEFAULT_BUDGET,
) -> None:
    """Check that separate runs agree here, and that a busy process cannot skew one unnoticed."""
    catalogue = load_catalogue()
    chosen = select(catalogue, patterns or _USUAL, None)
    if not patterns:
        bench = Workbench()
        # Where none can be measured, the first run says why.
        chosen = [id_ for id_ in chosen if bench.offer(catalogue.entries[id_]).available] or chosen
    ids = [id_ for id_ in chosen if catalogue.entries[id_].benchmark.threads == 1]
    if threaded := [id_ for id_ in chosen if id_ not in ids]:
        raise CurvebenchError(f"The last run has one CPU, too few for {', '.join(threaded)}.")
    if simulated := [id_ for id_ in ids if catalogue.entries[id_].benchmark.platform == "fpga"]:
        raise CurvebenchError(f"Simulated cycles are exact: leave out {', '.join(simulated)}.")
    arguments = [*ids, "--budget", str(budget)]
    with progress_display() as on_progress:
        alone = []
        for done in range(runs):
            on_progress("running alone", done, runs)
            alone.append(separate_run(arguments))
        on_progress("running beside a busy process", 0, 0)
        with sharing_one_cpu():
            busy = separate_run(arguments)

    findings = [judge(each, beside) for *each, beside in zip(*alone, busy, strict=True)]
    print_stability(findings, Terminal())
    if any(finding.faults for finding in findings):
        raise typer.Exit(1)
