"""Checks the very program that will be timed against its curve's vectors."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from curvebench.core.catalogue import Entry
from curvebench.core.operations import SCALARMULT
from curvebench.record import Check
from curvebench_worker.failure import KernelError
from curvebench_worker.measure import harness


@dataclass(frozen=True)
class Case:
    comment: str
    input: str
    answer: str


def vector_file(entry: Entry) -> str:
    is_scalarmult = entry.benchmark.operation == SCALARMULT
    return f"vectors/{'' if is_scalarmult else 'operations/'}{entry.benchmark.curve}.json"


def load_cases(kernel_root: Path, entry: Entry) -> list[Case]:
    """The last case is an ordinary one, fit to start a chain of inputs."""
    path = kernel_root / vector_file(entry)
    if path.exists() and (cases := cases_in(json.loads(path.read_bytes()), entry)):
        return cases
    raise KernelError("unsupported", f"There are no known answers for it in {vector_file(entry)}.")


def cases_in(vectors: dict[str, Any], entry: Entry) -> list[Case]:
    if entry.benchmark.operation != SCALARMULT:
        pairs = vectors.get(entry.vectors, [])
        return [Case(f"case {n}", *pair) for n, pair in enumerate(pairs, 1)]
    answered = [case for case in vectors.get("outside_subgroup", []) if "result" in case]
    any_scalar = vectors["cases"][-1]["scalar"]
    refused = [c | {"scalar": any_scalar, "result": "invalid"} for c in vectors.get("invalid", [])]
    return [
        Case(c.get("comment", f"case {n}"), c["scalar"] + c["point"], c["result"])
        for n, c in enumerate(refused + answered + vectors["cases"], 1)
    ]


def check_known_answers(program: Path, cases: list[Case]) -> Check:
    return judge_answers(cases, harness.evaluate(program, [case.input for case in cases]))


def judge_answers(cases: list[Case], answers: list[str]) -> Check:
    wrong = [(case, got) for case, got in zip(cases, answers, strict=True) if got != case.answer]
    if not wrong:
        return Check(method="vectors", outcome="passed", count=len(cases))
    case, got = wrong[0]
    detail = (
        f"{len(wrong)} of {len(cases)} known answers are wrong. "
        f"The first is {case.comment!r}: expected {case.answer}, got {got}."
    )
    return Check(method="vectors", outcome="failed", count=len(cases), detail=detail)
