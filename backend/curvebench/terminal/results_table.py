"""Prints a run's results beside the published figures, and its verdicts on the papers' claims."""

import re
from collections.abc import Iterator

from rich.console import Console
from rich.table import Table
from rich.text import Text

from curvebench.analysis.builds import describe_origin, has_own_build, toolchain_label
from curvebench.analysis.claims.verdicts import (
    OURS,
    exceptions_to_ours,
    is_measured,
    judge_all,
    judge_each,
    least_favourable,
    tally,
)
from curvebench.analysis.formats.verdict_page import measured_text, published_text
from curvebench.analysis.numbers import format_cycles
from curvebench.analysis.observations import observe
from curvebench.analysis.simulation import is_simulated, simulated_notes
from curvebench.analysis.soundness import is_faulty, soundness
from curvebench.analysis.tables.cells import source_of
from curvebench.core.papers import Figure, figures_for, own_papers, published_claims
from curvebench.protocol.claims import ClaimVerdict
from curvebench.record import Environment, Result, Run
from curvebench.record.remarks import remarks
from curvebench.terminal.best_table import print_best
from curvebench.terminal.profiles import print_profiles
from curvebench.terminal.tables import one_line, plain_table, print_reasons, print_whole

_UNTIL_QUIET = "--until-quiet"
_GRADE_STYLES = {"controlled": "green", "quiet": "green", "contended": "yellow"}
_VERDICT_STYLES = {"holds": "green", "stronger": "green", "reversed": "red"}


def print_run(run: Run, console: Console) -> None:
    if measured := [result for result in run.results if not is_simulated(result)]:
        processor = run.environment.processor.display_name
        console.print(one_line(f"Measured on {run.host.name}: {processor}", style="bold"))
        console.print(one_line(_conditions(run.environment), style="dim"))
        for remark in remarks(run.environment):
            console.print(one_line(remark, style="yellow"), soft_wrap=True)
        console.print()
        print_whole(_measured(measured), console)
    if simulated := [result for result in run.results if is_simulated(result)]:
        heading = one_line(f"Simulated FPGA core, on {run.host.name}", "bold")
        console.print(Text("\n" * bool(measured)) + heading)
        for note in simulated_notes(simulated):
            console.print(one_line(note, style="dim"))
        console.print()
        print_whole(_simulated(simulated), console)

    contended = [result for result in run.results if soundness(result).provisional]
    others = [result for result in run.results if not soundness(result).provisional]
    print_reasons([(_subject(result), result.reason) for result in others], console)
    _print_contention(contended, run.environment, console)
    several = len({result.toolchain for result in run.results}) > 1
    named = [(_subject(r) if several else r.benchmark, r) for r in run.results]
    print_reasons([(name, _nonconformance(result)) for name, result in named], console)
    print_reasons([(name, _timing_doubt(result)) for name, result in named], console)
    print_reasons([(name, note) for name, result in named for note in _outside(result)], console)

    for result in run.results:
        if result.profile:
            console.print()
            print_profiles([result], console)

    print_best(run, console)
    if (published := _published(run.results)).row_count:
        console.print(Text("\nPublished, on the papers' own processors", style="bold"))
        print_whole(published, console)
    _print_verdicts(run, console)


def _subject(result: Result) -> str:
    label = toolchain_label(result.toolchain, own_build=has_own_build(result), several=True)
    return f"{result.benchmark} ({label})"


def _print_contention(results: list[Result], environment: Environment, console: Console) -> None:
    """A reason's first sentence is its own. The advice that follows is said once for all."""
    if not results:
        return
    sentences = [re.split(r"(?<=\.) ", result.reason or "") for result in results]
    print_reasons([(_subject(r), s[0]) for r, s in zip(results, sentences, strict=True)], console)
    advice = list(dict.fromkeys(sentence for each in sentences for sentence in each[1:]))
    if _waiting_would_help(environment) and not any(_UNTIL_QUIET in each for each in advice):
        advice.append(f"With {_UNTIL_QUIET}, a run goes on until each result is quiet.")
    if advice:
        text = one_line(f"Contended: {' '.join(advice)}", "yellow")
        console.print(Text("\n") + text, soft_wrap=True)


def _waiting_would_help(environment: Environment) -> bool:
    check = environment.probes and environment.probes.gate_check
    return not (environment.invalidated or (check and check.outcome == "failed"))


def _timing_doubt(result: Result) -> str | None:
    """A leak, or why only timing could test the claim."""
    check = result.checks.constant_time
    return check.detail if check and (soundness(result).leak or check.method == "timing") else None


def _nonconformance(result: Result) -> str | None:
    if not (soundness(result).nonconforming and (check := result.checks.conformance)):
        return None
    return f"Nonconforming, so it takes no rank. {check.detail or ''}".strip()


def _conditions(environment: Environment) -> str:
    controls = environment.controls
    facts = [f"Turbo {controls.turbo.found}, SMT {controls.smt.found}."]
    if counter := environment.counter:
        facts.append(f"Clock: {counter.clock}. {counter.reason or ''}".strip())
    if environment.mitigations:
        facts.append(f"Mitigations on: {', '.join(environment.mitigations)}.")
    if check := environment.probes and environment.probes.gate_check:
        facts.append(f"Gate check: {check.outcome}.")
        if check.outcome != "passed":
            facts.append(check.detail)
    elif environment.probes and not environment.probes.validated:
        facts.append("The contention probes are unvalidated on this microarchitecture.")
    return " ".join(facts)


def _measured(results: list[Result]) -> Table:
    numeric = ("Cycles", "95% interval")
    several = len({result.toolchain for result in results}) > 1
    table = plain_table(
        "Benchmark", "Toolchain", *numeric, "Grade", "Constant time", numeric=numeric
    )
    for result in results:
        if result.grade:
            verdict = Text(result.grade, style=_GRADE_STYLES[result.grade])
        elif result.status == "ok":
            verdict = Text(result.clock or "")
        else:
            verdict = Text(result.status, style="red" if is_faulty(result) else "dim")
        if soundness(result).unverified:
            verdict.append(", UNVERIFIED", style="bold red")
        if soundness(result).nonconforming:
            verdict.append(", NONCONFORMING", style="bold yellow")
        bounds = [format_cycles(bound) for bound in (result.low, result.high) if bound]
        table.add_row(
            one_line(result.benchmark),
            one_line(
                toolchain_label(result.toolchain, own_build=has_own_build(result), several=several)
            ),
            Text(format_cycles(result.cycles), style="bold"),
            " to ".join(bounds),
            verdict,
            _constant_time(result),
        )
    return table


def _simulated(results: list[Result]) -> Table:
    numeric = ("FPGA cycles", "With post-processing")
    table = plain_table("Benchmark", *numeric, "Status", "Constant time", numeric=numeric)
    for result in results:
        whole = result.metric("with-postprocessing")
        table.add_row(
            one_line(result.benchmark),
            Text(format_cycles(result.cycles), style="bold"),
            format_cycles(whole),
            Text(result.status, style="red" if is_faulty(result) else ""),
            _constant_time(result),
        )
    return table


def _outside(result: Result) -> Iterator[str]:
    """What an external kernel was checked against, and which code its id stood for."""
    build, check = result.build, result.checks.known_answers
    if not build or build.sandboxed is None:
        return
    if check and check.outcome == "unverified" and check.detail:
        yield check.detail
    facts = (
        [f"Passed {check.count or 0:,} known answers ({check.method})."]
        if check and check.outcome == "passed"
        else []
    )
    if (timed := result.checks.timed_calls) and timed.outcome == "passed":
        facts.append(f"Passed {timed.count or 0:,} timed calls ({timed.method}).")
    if timed and timed.detail and timed.outcome != "failed":
        facts.append(timed.detail)
    if called := [f"{n}/{each}" for n, each in build.libraries.items() if n.startswith("crypto_")]:
        facts.append(f"It calls {', '.join(called)}.")
    hashes = {"source": build.source_sha256 or ""} | build.library_sha256
    facts.append(f"SHA-256: {', '.join(f'{name} {sha[:12]}' for name, sha in hashes.items())}.")
    facts.append("Sandboxed." if build.sandboxed else "NOT sandboxed.")
    yield " ".join(facts)
    if origin := " ".join(describe_origin(build)):
        yield origin


def _constant_time(result: Result) -> Text:
    found = soundness(result)
    if (check := result.checks.constant_time) is None:
        return Text("not checked" if found.timing_evidence else "")
    how = f"{check.count:,} timings" if check.method == "timing" and check.count else check.method
    how += ", valgrind" * (found.timing_evidence == "traced-and-tainted")
    return one_line(f"{check.outcome} ({how})", style="red" if found.leak else "")


def _published(results: list[Result]) -> Table:
    figures = {
        figure.id: figure
        for result in results
        if result.entry
        for figure in figures_for(result.entry)
    }
    table = plain_table("Benchmark", "Cycles", "Processor", "Source", numeric=("Cycles",))
    previous = None
    for figure in figures.values():
        table.add_row(
            Text(figure.benchmark or "") if figure.benchmark != previous else "",
            f"{figure.value:,}" + " (FPGA)" * (figure.platform == "fpga"),
            Text(figure.processor or "not stated"),
            Text(_source(figure)),
        )
        previous = figure.benchmark
    return table


def _source(figure: Figure) -> str:
    marks = {"quoted": not figure.measured_by_authors, "in doubt": bool(figure.doubts)}
    return ", ".join([source_of(figure), *(mark for mark, applies in marks.items() if applies)])


def _print_verdicts(run: Run, console: Console) -> None:
    results = observe([run])
    ours = judge_all([claim for claim in published_claims() if claim.built_in], results)
    if tested := [claim for claim in ours if is_measured(claim)]:
        console.print(Text("\nThe papers' claims that this run tests", style="bold"))
        console.print(Text(f"{OURS} Each shows its least favourable ratio.", style="dim"))
        print_whole(_verdicts(tested), console)
        for exception in exceptions_to_ours(tested):
            console.print(Text(exception, style="dim"), soft_wrap=True)
    for paper in own_papers():
        if claims := [claim for claim in published_claims() if claim.paper == paper.id]:
            console.print(Text("\n") + one_line(f"The claims of {paper.file}", style="bold"))
            _print_own_verdicts(judge_each(claims, results), console)


def _print_own_verdicts(claims: list[ClaimVerdict], console: Console) -> None:
    print_whole(_verdicts(claims), console)
    several = len({claim.toolchain for claim in claims}) > 1
    for claim in claims:
        name = claim.id + f" with {claim.toolchain}" * several
        console.print(one_line(f"{name}: {claim.statement} {claim.reason}"), soft_wrap=True)
        if claim.verdict != "untested":
            console.print(one_line(claim.scope, style="dim"), soft_wrap=True)


def _verdicts(claims: list[ClaimVerdict]) -> Table:
    numeric = ("Measured", "Paper")
    table = plain_table("Claim", "Toolchain", "Verdict", *numeric, "Test", "Ratio", numeric=numeric)
    for claim in claims:
        deciding = least_favourable([r for r in claim.ratios if r.measured] or claim.ratios)
        table.add_row(
            Text(claim.id),
            one_line(claim.toolchain or ""),
            Text(claim.verdict, style=_VERDICT_STYLES.get(claim.verdict, "yellow")),
            measured_text(deciding),
            published_text(deciding),
            claim.relation,
            one_line(deciding.label + _others(claim) + _nonconforming_arms(claim)),
        )
    return table


def _nonconforming_arms(claim: ClaimVerdict) -> str:
    measured = (ratio.measured for ratio in claim.ratios if ratio.measured)
    arms = dict.fromkeys(arm for each in measured for arm in each.nonconforming)
    return f"; nonconforming: {', '.join(arms)}" if arms else ""


def _others(claim: ClaimVerdict) -> str:
    verdicts = [ratio.verdict for ratio in claim.ratios]
    return f" ({tally(verdicts)})" if len(verdicts) > 1 else ""
