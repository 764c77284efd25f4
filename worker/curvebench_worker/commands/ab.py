"""`curvebench ab`."""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from curvebench.analysis.regressions.checks import check_regressions
from curvebench.core.files import require_writable
from curvebench.errors import CurvebenchError
from curvebench.protocol.jobs import JobRequest
from curvebench.record import RunRequest
from curvebench.record.fields import DEFAULT_BUDGET
from curvebench.terminal.common import AsJson, parse_labels, validated
from curvebench.terminal.judging import (
    USUAL_THRESHOLD,
    AsMarkdown,
    ThresholdOption,
    chosen_form,
    exit_with,
    parse_threshold,
    print_check,
)
from curvebench.terminal.measuring_options import (
    CoreType,
    LabelPairs,
    Patterns,
    SeedOption,
    Smt,
    Strict,
    Toolchains,
    Turbo,
)
from curvebench.terminal.output import say
from curvebench_worker.ab.versions import ROLES, Version, choose, read_versions
from curvebench_worker.commands.display import progress_display
from curvebench_worker.commands.options import BudgetOption
from curvebench_worker.commands.saving import save_records
from curvebench_worker.external.folders import SUITE
from curvebench_worker.runs.runner import Side, perform_pairs
from curvebench_worker.workbench import Workbench


def ab(
    baseline: Annotated[str, typer.Argument(help="A kernel folder, or FOLDER@REVISION in git.")],
    candidate: Annotated[str, typer.Argument(help="The version to judge, named likewise.")],
    patterns: Patterns = None,
    suite: Annotated[
        str | None,
        typer.Option(help="Without patterns, all of your kernels, or `quick` of curvebench's own."),
    ] = None,
    threshold: ThresholdOption = USUAL_THRESHOLD,
    toolchain: Toolchains = None,
    budget: BudgetOption = DEFAULT_BUDGET,
    seed: SeedOption = None,
    output: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write baseline.json and candidate.json here."),
    ] = None,
    label: LabelPairs = None,
    turbo: Turbo = "as-is",
    smt: Smt = "as-is",
    strict: Strict = False,
    core_type: CoreType = None,
    as_json: AsJson = False,
    as_markdown: AsMarkdown = False,
) -> None:
    """Measure two versions of kernels in pairs, until it is decided whether one is slower.

    Exits 0 for no regression, 1 for one, 2 if it cannot tell.
    """
    percent = parse_threshold(threshold)
    form = chosen_form(as_json=as_json, as_markdown=as_markdown)
    # The same rules as for a job, so that whatever is measured can also be recorded.
    fields = {"budget": budget, "seed": seed, "core_type": core_type}
    job = validated(JobRequest, {"suite": SUITE, "labels": parse_labels(label or []), **fields})
    request = RunRequest(
        benchmarks=[],
        toolchains=list(dict.fromkeys(toolchain or [])),
        budget=budget,
        seed=secrets.randbits(32) if seed is None else seed,
        strict=strict,
        core_type=core_type,
    )
    notes: list[str] = []
    with read_versions(baseline, candidate) as versions:
        suite = suite or (None if patterns else "quick" if versions[0].is_ours else SUITE)
        chosen = choose(versions, patterns or [], suite)
        files = _record_files(output) if output else []
        _explain_names(versions[1], *chosen)
        before, after = (
            _side(version, request.model_copy(update={"benchmarks": ids, "suite": suite}))
            for version, ids in zip(versions, chosen, strict=True)
        )
        controls = {"turbo": turbo, "smt": smt}
        with progress_display() as on_progress:
            runs = perform_pairs(
                before,
                after,
                percent,
                on_progress,
                controls=controls,
                labels=job.labels,
                log=notes.append,
            )
    say("\n".join(notes), err=True)
    check = check_regressions(*runs, percent)
    print_check(check, form)
    save_records(dict(zip(files, runs, strict=False)))
    exit_with(check)


def _side(version: Version, request: RunRequest) -> Side:
    bench = Workbench(catalogue=version.catalogue)
    if bench.machine.cannot_run:
        raise CurvebenchError(bench.machine.cannot_run)
    request.toolchains = request.toolchains or [bench.toolchain(None).name]
    return Side(bench, request, version.commit)


def _explain_names(candidate: Version, before: list[str], after: list[str]) -> None:
    for own_id, id_ in candidate.renamed:
        say(f"The candidate's {own_id} is recorded as {id_}.", err=True)
    if set(before).isdisjoint(after):
        say("The sides share no benchmark. Give a kernel the same id in both.", err=True)


def _record_files(folder: Path) -> list[Path]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CurvebenchError(f"Cannot make the folder {folder}: {error.strerror}.") from None
    files = [folder / f"{role}.json" for role in ROLES]
    for file in files:
        require_writable(file)
    return files
