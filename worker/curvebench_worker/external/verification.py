"""Checks an external kernel against what there is: vectors, SUPERCOP's checksums, or nothing."""

import re
from pathlib import Path

from curvebench.core.documents import parse_json
from curvebench.errors import CurvebenchError
from curvebench.record import Check
from curvebench_worker.external.entry import MANIFEST, ExternalEntry, Supercop
from curvebench_worker.external.files import follow
from curvebench_worker.external.supercop_layout import CHECKSUM_ROUNDS
from curvebench_worker.failure import KernelError
from curvebench_worker.measure import harness
from curvebench_worker.measure.known_answers import (
    Answers,
    Case,
    cases_in,
    check_answers,
    load_cases,
    vector_file,
)

_RESULTS_PER_ROUND = 4
_PATIENCE = 4


def verify(
    program: Path, sizes: harness.Description, entry: ExternalEntry, kernel_root: Path
) -> tuple[Answers, list[Case]]:
    """The last case is fit to start a chain. In an unverified kernel's, the answer is its own."""
    method, cases = _vectors(entry, kernel_root)
    check, conformance = (
        _check_vectors(program, sizes, entry, cases, method) if cases else (None, None)
    )
    supercop = entry.supercop
    if check and check.outcome == "failed":
        if supercop and supercop.curve_is_inferred:
            check.detail = (
                f"{check.detail} The sizes in api.h suggested {entry.benchmark.curve}. "
                f'If it is another curve, write curve = "NAME" in its {MANIFEST}.'
            )
        return Answers(check, conformance), cases
    if supercop and supercop.checksums:
        check, case = _check_checksums(program, supercop, check)
        return Answers(check, conformance), cases or [case]
    if check:
        return Answers(check, conformance), cases
    case = _supercop_test(program, 1)[1] if supercop else _own_answer(program, sizes, entry)
    lacking = "checksumsmall or checksumbig" if supercop else vector_file(entry)
    detail = (
        f"Unverified: curvebench has no known answers for {entry.benchmark.operation} on "
        f"{entry.benchmark.curve}, and the folder has no {lacking}."
    )
    return Answers(Check(method="none", outcome="unverified", detail=detail), None), [case]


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
    return case.answer != "invalid" and int(case.answer, 16) != 0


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
    if not cases or cases[-1].answer == "invalid" or not cases[-1].honest:
        raise KernelError("build-failed", f"{path} must end with a valid case for this kernel.")
    return cases


def _check_vectors(
    program: Path, sizes: harness.Description, entry: ExternalEntry, cases: list[Case], method: str
) -> Answers:
    taken = sizes.fresh_bytes + sizes.carried_bytes
    for case in cases:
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


def _check_checksums(
    program: Path, supercop: Supercop, vectors: Check | None
) -> tuple[Check, Case]:
    method = f"{vectors.method}+checksums" if vectors else "checksums"
    rounds = max(CHECKSUM_ROUNDS[name] for name in supercop.checksums)
    count = _RESULTS_PER_ROUND * rounds + (vectors.count or 0 if vectors else 0)
    for name, expected in supercop.checksums.items():
        digest, case = _supercop_test(program, CHECKSUM_ROUNDS[name])
        if digest != expected:
            detail = f"Its {name} is {digest}, and the file of that name has {expected}."
            return Check(method=method, outcome="failed", count=count, detail=detail), case
    return Check(method=method, outcome="passed", count=count), case


def _supercop_test(program: Path, rounds: int) -> tuple[str, Case]:
    # The big test takes seconds even of fast code.
    with harness.answering_within(_PATIENCE * harness.timeout()):
        output = harness.call(program, ["checksum", str(rounds)])
    if not (found := re.search(r"^checksum (\w+) (\w+) (\w+)$", output, re.MULTILINE)):
        raise KernelError("crashed", "The kernel exited during SUPERCOP's test.")
    return found[1], Case("from SUPERCOP's test", found[2], found[3])


def _own_answer(program: Path, sizes: harness.Description, entry: ExternalEntry) -> Case:
    point = entry.first_point or ""
    if len(point) != 2 * sizes.carried_bytes:
        raise KernelError(
            "unsupported",
            f"Without known answers, its entry needs `first_point`: a valid point of "
            f"{sizes.carried_bytes} bytes, in hexadecimal, from which the inputs start.",
        )
    first = "5a" * sizes.fresh_bytes + point
    [answer] = harness.evaluate(program, [first])
    if answer == "invalid":
        raise KernelError("wrong", "The kernel refused its own `first_point`.")
    return Case("first_point", first, answer)
