"""Tests a claim of constant time by every method that can run, and weighs what they find."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from pydantic import BaseModel

from curvebench.core.catalogue import Entry
from curvebench.record import Build, Check
from curvebench.record.result import Leak
from curvebench_worker.build.builder import Program
from curvebench_worker.build.toolchains import Toolchain
from curvebench_worker.failure import KernelError
from curvebench_worker.inside import leaks, taint
from curvebench_worker.inside.copies import UntraceableError, Watch
from curvebench_worker.inside.secret_traces import SECRETS, compare_traces
from curvebench_worker.inside.tracing import SlowTraceError
from curvebench_worker.workbench import Workbench

_BEYOND_VALGRIND = ("avx512", "gfni", "vpclmulqdq", "vaes", "sha")
_WITHOUT_THOSE = ("-mno-avx512f", "-mno-gfni", "-mno-vpclmulqdq", "-mno-vaes", "-mno-sha")
_UNTAKEN = "Every secret tried took it the same way, but what it compares differed."


class Evidence(BaseModel):
    verdict: Check | None = None
    """None where only the timing test is left, for the reason in `why_timed`."""
    why_timed: str = ""
    taint: Check | None = None
    taint_build: Build | None = None
    leak: Leak | None = None
    lasting: bool = True
    """False if a method ran out of time, which it may not do again."""


@dataclass(frozen=True)
class Subject:
    bench: Workbench
    entry: Entry
    toolchain: Toolchain
    program: Program

    def rebuilt(self, entry: Entry, *flags: str) -> "Subject | None":
        toolchain = replace(self.toolchain, flags=(*self.toolchain.flags, *flags))
        with suppress(KernelError):
            return Subject(self.bench, entry, toolchain, self.bench.build(entry, toolchain))
        return None

    def locate(self, seen: leaks.Sighting) -> Leak:
        def with_lines() -> Program | None:
            twin = self.rebuilt(self.entry, "-g")
            return twin.program if twin else None

        return leaks.locate(seen, with_lines, str(self.bench.catalogue.root))


def for_valgrind(entry: Entry) -> Entry:
    """The same source, without the instruction sets that Valgrind lacks."""
    needs = [name for name in entry.benchmark.needs if not name.startswith(_BEYOND_VALGRIND)]
    return replace(entry, benchmark=entry.benchmark.model_copy(update={"needs": needs}))


def gather_evidence(subject: Subject, inputs: list[str], secret_bytes: int) -> Evidence:
    """The last input is an ordinary one."""
    evidence = Evidence()
    untainted = subject.entry.recipe.hidden_from_valgrind or _taint(subject, inputs, evidence)
    is_whole = evidence.taint is not None and evidence.taint_build is None
    # As strict as Valgrind would be, so not for a library that is kept from that.
    strict = not (is_whole or subject.entry.recipe.hidden_from_valgrind)
    try:
        if subject.entry.benchmark.threads > 1:
            raise UntraceableError("Its threads wait for each other, so no two traces are alike.")
        compare = partial(compare_traces, subject.program, inputs[-1], secret_bytes)
        happened = compare(Watch.LEAKS)
        found = happened or (compare(Watch.CONDITIONS_TOO) if strict else None)
    except UntraceableError as error:
        evidence.lasting &= not isinstance(error, SlowTraceError)
        untraced = f"The trace cannot decide: {_lowered(str(error))}"
        if evidence.taint and (is_whole or evidence.leak):
            detail = " ".join(filter(None, [evidence.taint.detail, untraced]))
            evidence.verdict = evidence.taint.model_copy(update={"detail": detail})
        evidence.why_timed = f"{untraced} {untainted or 'Valgrind passed only another build.'}"
        return evidence

    if found:
        evidence.leak = subject.locate(found)
        detail = " ".join([leaks.describe(evidence.leak), *[_UNTAKEN] * (not happened)])
        evidence.verdict = Check(method="trace", outcome="leak", count=SECRETS, detail=detail)
    elif evidence.taint and evidence.leak:
        detail = f"{evidence.taint.detail} No secret of the trace made it happen."
        evidence.verdict = evidence.taint.model_copy(update={"detail": detail})
    else:
        blind = untainted and f"A rare branch could be missed, as no taint check ran. {untainted}"
        evidence.verdict = Check(method="trace", outcome="passed", count=SECRETS, detail=blind)
    return evidence


def _taint(subject: Subject, inputs: list[str], evidence: Evidence) -> str | None:
    """Adds to the evidence, or says why it cannot."""
    try:
        ran, found = _in_valgrind(subject, inputs)
    except taint.ValgrindUnusableError as error:
        evidence.lasting = not isinstance(error, taint.SlowValgrindError)
        return str(error)
    remarks = []
    if found.leak:
        evidence.leak = ran.locate(found.leak)
        remarks.append(leaks.describe(evidence.leak))
    if ran is not subject:
        evidence.taint_build = ran.program.build
        remarks.append("Valgrind ran another build, without the instructions that it lacks.")
    if found.unwritten:
        remarks.append("It also uses memory that nothing has written, which is no leak.")
    evidence.taint = Check(
        method="valgrind",
        outcome="leak" if found.leak else "passed",
        count=found.calls,
        detail=" ".join(remarks) or None,
    )
    return None


def _in_valgrind(subject: Subject, inputs: list[str]) -> tuple[Subject, taint.Tainted]:
    plainer = for_valgrind(subject.entry)
    if plainer == subject.entry:
        with suppress(taint.LackingInstructionError):
            return subject, taint.follow_secret(subject.program, inputs)
    if not (other := subject.rebuilt(plainer, *_WITHOUT_THOSE)):
        raise taint.ValgrindUnusableError(
            "Valgrind lacks its instructions, and it does not build without them."
        )
    return other, taint.follow_secret(other.program, inputs)


def _lowered(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:]
