"""Checks the very program that will be timed against its curve's vectors."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from string import hexdigits
from typing import Any, NamedTuple

from curvebench.core.catalogue import Entry
from curvebench.core.operations import OPERATIONS
from curvebench.record import Check
from curvebench_worker.failure import KernelError
from curvebench_worker.measure import harness

INVALID = "invalid"
_MOST_NAMED, _LONGEST_NAME = 40, 100


@dataclass(frozen=True)
class Case:
    comment: str
    input: str
    answer: str
    honest: bool = True
    """False for a value that is not canonical, or a point outside the prime subgroup."""
    accepts: Callable[[bytes], bool] | None = None
    """Where many answers are right. `answer` then gives only their size."""

    def is_met_by(self, got: str) -> bool:
        if not self.accepts:
            return got == self.answer
        is_sized = len(got) == len(self.answer) and set(got) <= set(hexdigits)
        return is_sized and self.accepts(bytes.fromhex(got))

    @property
    def expected(self) -> str:
        return "one that verifies" if self.accepts else self.answer


class Answers(NamedTuple):
    known_answers: Check
    conformance: Check | None
    """None where no case is of that kind."""


def multiplies(entry: Entry) -> bool:
    operation = OPERATIONS.get(entry.benchmark.operation)
    return operation is not None and operation.check == "products"


def vector_file(entry: Entry) -> str:
    return f"vectors/{'' if multiplies(entry) else 'operations/'}{entry.benchmark.curve}.json"


def load_cases(kernel_root: Path, entry: Entry) -> list[Case]:
    """The last case is an ordinary one, fit to start a chain of inputs."""
    path = kernel_root / vector_file(entry)
    if path.exists() and (cases := cases_in(json.loads(path.read_bytes()), entry)):
        return cases
    raise KernelError("unsupported", f"There are no known answers for it in {vector_file(entry)}.")


def cases_in(vectors: dict[str, Any], entry: Entry) -> list[Case]:
    if not multiplies(entry):
        pairs = vectors.get(entry.vectors, [])
        return [Case(f"case {n}", *pair) for n, pair in enumerate(pairs, 1)]
    answered = [case for case in vectors.get("outside_subgroup", []) if "result" in case]
    any_scalar = vectors["cases"][-1]["scalar"]
    refused = [c | {"scalar": any_scalar, "result": INVALID} for c in vectors.get("invalid", [])]
    first_ordinary = len(refused + answered) + 1
    return [
        Case(
            c.get("comment", f"case {n}"),
            c["scalar"] + c["point"],
            c["result"],
            honest=n >= first_ordinary and bool(c.get("canonical", True)),
        )
        for n, c in enumerate(refused + answered + vectors["cases"], 1)
    ]


def check_answers(program: Path, cases: list[Case], entry: Entry) -> Answers:
    """Other people's code is not wrong for a miss that only concerns conformance."""
    answers = harness.evaluate(program, [case.input for case in cases])
    faults = entry.recipe.known_faults
    at_issue = [case for case in cases if not case.honest or case.comment in faults]
    missed = [case for case, got in zip(cases, answers, strict=True) if not case.is_met_by(got)]
    excused = [] if entry.is_ours else [case for case in missed if case in at_issue]
    judged = [(case, got) for case, got in zip(cases, answers, strict=True) if case not in excused]
    known_answers = judge_answers([case for case, _ in judged], [got for _, got in judged])
    if not at_issue or known_answers.outcome == "failed":
        return Answers(known_answers, None)
    return Answers(known_answers, _conformance(excused, len(at_issue), faults))


def _conformance(missed: list[Case], count: int, known_faults: list[str]) -> Check:
    if not missed:
        return Check(method="vectors", outcome="passed", count=count)
    names = list(dict.fromkeys(case.comment for case in missed))
    named = ", ".join(repr(name[:_LONGEST_NAME]) for name in names[:_MOST_NAMED])
    named += f" and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)
    kind = "no honest party sends" + " or that are its library's known faults" * bool(known_faults)
    detail = f"It misses {len(missed)} of the {count} cases that {kind}: {named}."
    return Check(method="vectors", outcome="failed", count=count, detail=detail)


def judge_answers(cases: list[Case], answers: list[str]) -> Check:
    wrong = [
        (case, got) for case, got in zip(cases, answers, strict=True) if not case.is_met_by(got)
    ]
    if not wrong:
        return Check(method="vectors", outcome="passed", count=len(cases))
    case, got = wrong[0]
    detail = (
        f"{len(wrong)} of {len(cases)} known answers are wrong. "
        f"The first is {case.comment!r}: expected {case.expected}, got {got}."
    )
    return Check(method="vectors", outcome="failed", count=len(cases), detail=detail)
