"""Checks an external kernel against what there is: vectors, SUPERCOP's checksums, or nothing."""

from functools import partial
from pathlib import Path

from curvebench.core.documents import parse_json
from curvebench.core.operations import scheme_of
from curvebench.errors import CurvebenchError
from curvebench.record import Check
from curvebench_worker.external.entry import MANIFEST, ExternalEntry, Supercop
from curvebench_worker.external.files import follow
from curvebench_worker.external.supercop_interfaces import CRYPTO_SCALARMULT, SMALL, Test
from curvebench_worker.external.supercop_testing import checksum_fault, run_test
from curvebench_worker.failure import KernelError
from curvebench_worker.measure import harness
from curvebench_worker.measure.exams import AnyExam
from curvebench_worker.measure.known_answers import (
    INVALID,
    Answers,
    Case,
    cases_in,
    check_answers,
    load_cases,
    vector_file,
)

_PATIENCE = 4


def verify(
    program: Path,
    sizes: harness.Description,
    entry: ExternalEntry,
    kernel_root: Path,
    exam: AnyExam | None,
) -> tuple[Answers, list[Case]]:
    """The last case is fit to start a chain. Without vectors, its answer is the kernel's own."""
    method, cases = ("vectors", exam.cases) if exam else _vectors(entry, kernel_root)
    check, conformance = (
        _check_vectors(program, sizes, entry, cases, method) if cases else (None, None)
    )
    supercop = entry.supercop
    if check and check.outcome == "failed":
        if supercop and (hint := _hint(entry, supercop)):
            check.detail = f"{check.detail} {hint}"
        return Answers(check, conformance), cases
    if supercop:
        check = _run_supercops_test(program, supercop, check)
    if not cases:
        is_wrong = check and check.outcome == "failed"
        cases = [
            Case("never timed", "", INVALID) if is_wrong else _own_answer(program, sizes, entry)
        ]
    return Answers(check or _unverified(entry), conformance), cases


def _hint(entry: ExternalEntry, supercop: Supercop) -> str | None:
    if supercop.curve_is_inferred:
        return (
            f"The sizes in api.h suggested {entry.benchmark.curve}. "
            f'If it is another curve, write curve = "NAME" in its {MANIFEST}.'
        )
    if entry.recipe.follows_scheme and not supercop.checksums:
        return f"If it is meant to differ, write own_encoding = true in its {MANIFEST}."
    return None


def _unverified(entry: ExternalEntry) -> Check:
    curve, operation = entry.benchmark.curve, entry.benchmark.operation
    lacking = "checksumsmall or checksumbig" if entry.supercop else vector_file(entry)
    why = f"curvebench has no known answers for {operation} on {curve}"
    if scheme := scheme_of(curve, operation):
        why = f"only an entry under [[schemes]] gets the known answers of {scheme.name}"
    detail = f"Unverified: {why}, and the folder has no {lacking}."
    return Check(method="none", outcome="unverified", detail=detail)


def _vectors(entry: ExternalEntry, kernel_root: Path) -> tuple[str, list[Case]]:
    """Ours come first: a folder cannot bring easier ones."""
    try:
        cases = load_cases(kernel_root, entry)
    except KernelError:
        return "own-vectors", [] if entry.supercop else _own_vectors(entry)
    if entry.supercop and entry.benchmark.curve != "curve25519":
        cases = [case for case in cases if _is_defined_in_supercop(case)]
    return "vectors", cases


def _is_defined_in_supercop(case: Case) -> bool:
    """Its interface has no encoding for the identity, and need not refuse a bad point."""
    return case.answer != INVALID and int(case.answer, 16) != 0


def _own_vectors(entry: ExternalEntry) -> list[Case]:
    path = entry.folder / vector_file(entry)
    if not path.exists():
        return []
    try:
        found = cases_in(parse_json(follow(path, entry.reach).read_bytes()), entry)
        cases = [Case(str(c.comment), c.input.lower(), c.answer.lower(), c.honest) for c in found]
    except (OSError, CurvebenchError) as error:
        raise KernelError("build-failed", f"{path}: {error}") from None
    except (LookupError, TypeError, AttributeError) as error:
        fault = f"it lacks {error}" if isinstance(error, KeyError) else "it has another shape"
        raise KernelError("build-failed", f"{path} is not a file of vectors: {fault}.") from None
    if not cases or cases[-1].answer == INVALID or not cases[-1].honest:
        raise KernelError("build-failed", f"{path} must end with a valid case for this kernel.")
    return cases


def _check_vectors(
    program: Path, sizes: harness.Description, entry: ExternalEntry, cases: list[Case], method: str
) -> Answers:
    taken = sizes.input_bytes
    # A scheme's messages have many sizes, and its last case has that of a timed call.
    for case in cases[-1:] if entry.recipe.follows_scheme else cases:
        if len(case.input) != 2 * taken:
            detail = (
                f"The kernel takes {taken} bytes, and the input of the known answer "
                f"{case.comment!r} has {len(case.input) / 2:g}."
            )
            return Answers(Check(method=method, outcome="failed", detail=detail), None)
    answers = check_answers(program, cases, entry)
    for check in filter(None, answers):
        check.method = method
    return answers


def _run_supercops_test(program: Path, supercop: Supercop, vectors: Check | None) -> Check | None:
    """Where two parties make their own keys, to agree is a check even without a checksum."""
    interface, call = supercop.interface, partial(harness.call, program)
    if not supercop.checksums and interface is CRYPTO_SCALARMULT:
        return vectors
    tests = [interface.tests[name] for name in supercop.checksums or [SMALL]]
    # The big test takes seconds even of fast code.
    with harness.answering_within(_PATIENCE * harness.timeout()):
        if not supercop.checksums:
            run_test(call, tests[0])
        fault = checksum_fault(call, supercop)
    own = "checksums" if supercop.checksums else "round-trip"
    return Check(
        method=f"{vectors.method}+{own}" if vectors else own,
        outcome="failed" if fault else "passed",
        count=interface.results_per_round * max(tests).rounds + ((vectors and vectors.count) or 0),
        detail=fault,
    )


def _own_answer(program: Path, sizes: harness.Description, entry: ExternalEntry) -> Case:
    if entry.supercop and entry.supercop.interface is CRYPTO_SCALARMULT:
        facts = run_test(partial(harness.call, program), Test(rounds=1))
        return Case("from SUPERCOP's test", facts["scalar"] + facts["point"], facts["product"])
    point = entry.first_point or ""
    if len(point) != 2 * sizes.carried_bytes:
        raise KernelError(
            "unsupported",
            f"Without known answers, its entry needs `first_point`: a valid point of "
            f"{sizes.carried_bytes} bytes, in hexadecimal, from which the inputs start.",
        )
    first = "5a" * sizes.fresh_bytes + point
    if sizes.supplied_bytes:
        seed = b"\x5a" * harness.SEED_BYTES
        first += harness.own_supply(program, [seed], sizes.supplied_bytes)[0].hex()
    answer, again = harness.evaluate(program, [first, first])
    if answer == INVALID:
        given = "`first_point`" if point else "input"
        raise KernelError("wrong", f"The kernel refused its own {given}.")
    # SUPERCOP's interfaces may draw random bytes from elsewhere, and its test has passed.
    is_random = entry.supercop and answer != again
    return Case("first_point", first, answer, accepts=(lambda _: True) if is_random else None)
