from typing import Annotated, Any
from uuid import uuid4

import typer

from curvebench.analysis.regressions.checks import check_regressions
from curvebench.analysis.soundness import is_faulty, soundness
from curvebench.cli.follow import follow
from curvebench.client import Client, ServerUnavailableError
from curvebench.errors import CurvebenchError
from curvebench.protocol.jobs import FanOutRequest, Job, JobRequest
from curvebench.protocol.regressions import DEFAULT_THRESHOLD, RegressionCheck
from curvebench.protocol.runs import StoredRun
from curvebench.protocol.timeouts import DEFAULT_BENCHMARK_TIMEOUT
from curvebench.terminal.common import AsJson, Url, client_for, parse_labels, validated
from curvebench.terminal.judging import (
    USUAL_THRESHOLD,
    AsMarkdown,
    Form,
    chosen_form,
    parse_threshold,
    print_check,
    status_of,
)
from curvebench.terminal.measuring_options import (
    BUDGET,
    CoreType,
    Explain,
    FailOnLeak,
    LabelPairs,
    Patterns,
    SeedOption,
    Smt,
    Strict,
    Toolchains,
    Turbo,
    UntilQuiet,
)
from curvebench.terminal.output import Terminal, complain, say, say_json


def submit(
    patterns: Patterns = None,
    suite: Annotated[str | None, typer.Option(help="A suite, in place of patterns.")] = None,
    host: Annotated[
        list[str] | None,
        typer.Option(help="An id or a name. May be repeated: each host gets a job."),
    ] = None,
    feature: Annotated[
        list[str] | None,
        typer.Option(help="Send a job to every host with this CPU feature. Repeat it to ask more."),
    ] = None,
    all_hosts: Annotated[
        bool, typer.Option("--all-hosts", help="Send a job to every host that can measure.")
    ] = False,
    toolchain: Toolchains = None,
    budget: Annotated[float | None, BUDGET] = None,
    until_quiet: UntilQuiet = False,
    timeout: Annotated[
        float | None,
        typer.Option(
            help="Fail the job after this many seconds. By default the longest that measuring may "
            "take, an hour, and a minute for each result."
        ),
    ] = None,
    benchmark_timeout: Annotated[
        float | None,
        typer.Option(
            help="Seconds that a kernel may take to answer. "
            f"By default {DEFAULT_BENCHMARK_TIMEOUT:g}."
        ),
    ] = None,
    seed: SeedOption = None,
    project: Annotated[
        str | None, typer.Option(help="One that the host's operator registered.")
    ] = None,
    revision: Annotated[
        str | None,
        typer.Option(
            help="The project's branch, tag or commit, by default the head of its default branch. "
            "Without a project, your own name for the code's version."
        ),
    ] = None,
    baseline: Annotated[
        str | None, typer.Option(help="Another revision of it, to measure in pairs with this one.")
    ] = None,
    threshold: Annotated[
        str | None,
        typer.Option(
            metavar="PERCENT", help=f"The slowdown that is tolerated. By default {USUAL_THRESHOLD}."
        ),
    ] = None,
    label: LabelPairs = None,
    turbo: Turbo = "as-is",
    smt: Smt = "as-is",
    core_type: CoreType = None,
    strict: Strict = False,
    explain: Explain = False,
    fail_on_leak: FailOnLeak = False,
    idempotency_key: Annotated[
        str | None, typer.Option(help="A command repeated with this key queues nothing twice.")
    ] = None,
    wait: Annotated[
        bool, typer.Option("--wait", help="Follow each job, then print its results.")
    ] = False,
    as_json: AsJson = False,
    as_markdown: AsMarkdown = False,
    url: Url = None,
) -> None:
    """Queue a job on the server, or one for each of several hosts.

    With --wait, the status is 1 if a job stores no run or a kernel in a run is faulty.
    With a baseline too, it prints the comparison and exits as `compare` does.

    --json prints the job, or an array for several hosts. With --wait, each also has its `run`,
    and with a baseline its `comparison`.
    """
    if fail_on_leak and not wait:
        raise CurvebenchError("--fail-on-leak needs --wait.")
    form = chosen_form(as_json=as_json, as_markdown=as_markdown)
    if as_markdown and not (wait and baseline):
        raise CurvebenchError("--markdown needs --baseline and --wait.")
    fields = {
        "project": project,
        "baseline": baseline,
        "threshold": None if threshold is None else parse_threshold(threshold),
        "benchmarks": patterns,
        "suite": suite,
        "toolchains": toolchain,
        "controls": {"turbo": turbo, "smt": smt},
        "core_type": core_type,
        "strict": strict,
        "budget": budget,
        "until_quiet": until_quiet,
        "explain": explain,
        "timeout": timeout,
        "benchmark_timeout": benchmark_timeout,
        "seed": seed,
        "revision": revision,
        "labels": parse_labels(label or []),
    }
    request = _request(fields, host or [], feature or [], all_hosts)
    documents, statuses = [], set()
    with client_for(url) as client:
        jobs = _send(client, request, idempotency_key or str(uuid4()))
        if wait or not as_json:
            say(*map(_queued, jobs), err=wait)
        for host_ref in (job.host for job in jobs if job.waits_for_offline_host):
            complain(f"{host_ref.name} is offline, so its job waits until its worker is back.")
        for job in jobs:
            document = job.model_dump(mode="json")
            if wait:
                job, run = _wait(client, job)
                document = job.model_dump(mode="json") | {
                    "run": run and run.model_dump(mode="json")
                }
                if job.baseline:
                    check = _compare(client, job, run, form)
                    document["comparison"] = check and check.model_dump(mode="json")
                    statuses.add(status_of(check))
                    statuses.add(int(fail_on_leak and run is not None and _leaks(run)))
                else:
                    statuses.add(int(not _report(job, run, as_json, fail_on_leak)))
            documents.append(document)
    if as_json:
        say_json(documents if isinstance(request, FanOutRequest) else documents[0])
    # A regression on one host outweighs doubt on another.
    if status := min(statuses - {0}, default=0):
        raise typer.Exit(status)


def _request(
    fields: dict[str, Any], hosts: list[str], features: list[str], all_hosts: bool
) -> JobRequest:
    if sum(map(bool, (hosts, features, all_hosts))) > 1:
        raise CurvebenchError("Give only one of --host, --feature and --all-hosts.")
    if features or all_hosts:
        return validated(FanOutRequest, fields | {"features": features})
    if len(hosts) > 1:
        return validated(FanOutRequest, fields | {"hosts": hosts})
    return validated(JobRequest, fields | {"host": hosts[0] if hosts else None})


def _send(client: Client, request: JobRequest, key: str) -> list[Job]:
    if not (key.isascii() and key.isprintable()) or key != key.strip():
        raise CurvebenchError("--idempotency-key takes printable ASCII, with no space at its ends.")
    try:
        if isinstance(request, FanOutRequest):
            return client.fan_out(request, key)
        return [client.submit_job(request, key)]
    except ServerUnavailableError as error:
        raise CurvebenchError(
            f"{error} To try again with no risk of queueing twice, add --idempotency-key {key}"
        ) from None


def _queued(job: Job) -> str:
    count = len(job.benchmarks)
    benchmarks = job.benchmarks[0] if count == 1 else f"{count} benchmarks"
    subject = f"{benchmarks} with {', '.join(job.toolchains)}"
    if job.project:
        subject = f"{job.project} at {job.revision or 'its newest commit'}"
        subject += f", against {job.baseline}" * bool(job.baseline)
    line = f"Queued job {job.id} on {job.host.name}: {subject}"
    return f"{line} (number {job.queue_position} in its queue)" if job.queue_position else line


def _wait(client: Client, job: Job) -> tuple[Job, StoredRun | None]:
    try:
        job = follow(client, job, Terminal(stderr=True))
    except KeyboardInterrupt:
        say(f"Stopped waiting. The job {job.id} goes on.", err=True)
        raise typer.Exit(130) from None
    return job, client.get_run(job.run_id) if job.run_id else None


def _report(job: Job, run: StoredRun | None, as_json: bool, leaks_too: bool) -> bool:
    """True if the job stored a run without a faulty kernel."""
    if run and not as_json:
        from curvebench.terminal.results_table import print_run

        print_run(run, Terminal())
    _give_reason(job)
    return run is not None and not any(is_faulty(each, leaks_too=leaks_too) for each in run.results)


def _compare(client: Client, job: Job, run: StoredRun | None, form: Form) -> RegressionCheck | None:
    check = None
    if run and job.baseline_run_id:
        threshold = DEFAULT_THRESHOLD if job.threshold is None else job.threshold
        check = check_regressions(client.get_run(job.baseline_run_id), run, threshold)
        if form != "json":
            print_check(check, form)
    _give_reason(job)
    return check


def _leaks(run: StoredRun) -> bool:
    return any(soundness(result).leak for result in run.results)


def _give_reason(job: Job) -> None:
    if job.reason:
        summary = f"job {job.id} on {job.host.name} {'stored a run' if job.run_id else job.state}"
        complain(f"{summary}. {job.reason}")
