"""`curvebench run`."""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from curvebench.analysis.soundness import is_faulty
from curvebench.core.catalogue import Catalogue
from curvebench.core.files import require_writable
from curvebench.core.papers import absent_kernels, own_benchmarks, published_claims
from curvebench.errors import CurvebenchError
from curvebench.protocol.jobs import JobRequest
from curvebench.record import RunRequest
from curvebench.record.fields import DEFAULT_BUDGET
from curvebench.terminal.common import parse_labels, validated
from curvebench.terminal.measuring_options import (
    CoreType,
    Explain,
    FailOnLeak,
    LabelPairs,
    Patterns,
    Revision,
    SeedOption,
    Smt,
    Strict,
    Toolchains,
    Turbo,
    UntilQuiet,
)
from curvebench.terminal.output import Terminal, complain, say
from curvebench.terminal.paper_options import PaperFiles, use_papers
from curvebench.terminal.results_table import print_run
from curvebench_worker.commands.display import progress_display
from curvebench_worker.commands.options import (
    BudgetOption,
    KernelDirs,
    select,
)
from curvebench_worker.commands.saving import save_records
from curvebench_worker.external.folders import SUITE, catalogue_with
from curvebench_worker.runs.runner import perform_run
from curvebench_worker.workbench import Workbench


def run(
    context: typer.Context,
    patterns: Patterns = None,
    suite: Annotated[
        str | None,
        typer.Option(
            help="Without patterns, `quick`; or `external` with --kernel-dir, "
            "and what a --paper names."
        ),
    ] = None,
    kernel_dir: KernelDirs = None,
    paper: PaperFiles = None,
    toolchain: Toolchains = None,
    budget: BudgetOption = DEFAULT_BUDGET,
    until_quiet: UntilQuiet = False,
    seed: SeedOption = None,
    output: Annotated[Path | None, typer.Option(help="Write the run record here.")] = None,
    revision: Revision = None,
    label: LabelPairs = None,
    turbo: Turbo = "as-is",
    smt: Smt = "as-is",
    strict: Strict = False,
    core_type: CoreType = None,
    explain: Explain = False,
    fail_on_leak: FailOnLeak = False,
) -> None:
    """Build, verify and measure kernels on this machine, with no server."""
    papers = use_papers(context, paper)
    catalogue = catalogue_with(kernel_dir)
    if not (patterns or suite):
        patterns = _named_by_papers(catalogue) if papers else []
        suite = SUITE if kernel_dir else None if patterns else "quick"
    benchmarks = select(catalogue, patterns or [], suite)
    if output:
        require_writable(output)
    # The same rules as for a job, so that whatever is measured can also be recorded.
    fields = {"budget": budget, "seed": seed, "revision": revision, "core_type": core_type}
    job = validated(
        JobRequest, {"benchmarks": benchmarks, "labels": parse_labels(label or []), **fields}
    )
    bench = Workbench(catalogue=catalogue)
    if bench.machine.cannot_run:
        raise CurvebenchError(bench.machine.cannot_run)
    request = RunRequest(
        benchmarks=benchmarks,
        suite=suite,
        toolchains=bench.toolchains_matching(toolchain or []),
        budget=budget,
        seed=secrets.randbits(32) if seed is None else seed,
        strict=strict,
        core_type=core_type,
        until_quiet=until_quiet,
        explain=explain,
    )
    controls = {"turbo": turbo, "smt": smt}
    notes: list[str] = []
    with progress_display() as on_progress:
        record = perform_run(
            bench,
            request,
            on_progress,
            controls=controls,
            revision=revision,
            labels=job.labels,
            log=notes.append,
        )
    say("\n".join(notes), err=True)
    try:
        if output:
            save_records({output: record})
    finally:
        print_run(record, Terminal())
    faulty = any(is_faulty(result, leaks_too=fail_on_leak) for result in record.results)
    if faulty or record.environment.invalidated:
        raise typer.Exit(1)


def _named_by_papers(catalogue: Catalogue) -> list[str]:
    """What the user's papers need, less the external kernels that no folder has."""
    entries = catalogue.entries.keys()
    present = [id_ for id_ in own_benchmarks() if id_ in entries]
    absent = absent_kernels(entries, "kernel folder")
    claims = [claim for claim in published_claims() if not (claim.built_in or claim.untested)]
    testable = [entries >= set(ratio.benchmarks) for claim in claims for ratio in claim.ratios]
    if absent and not (any(testable) if testable else present):
        raise CurvebenchError(
            "\n".join([*absent, "Mend the id, or give its folder as --kernel-dir."])
        )
    for sentence in absent:
        complain(f"{sentence} It is left out.")
    return present
