"""Checks a built kernel's answers, before it may be timed."""

from pathlib import Path
from random import Random
from typing import NamedTuple

from curvebench.core.catalogue import Catalogue, Entry
from curvebench.record import Check
from curvebench_worker.external.entry import ExternalEntry
from curvebench_worker.external.verification import verify
from curvebench_worker.measure.audit import Audit
from curvebench_worker.measure.audit.trail import Kernel
from curvebench_worker.measure.exams import SUPPLIED_INPUTS, Supplied, exam_of
from curvebench_worker.measure.harness import SEED_BYTES, Description, own_supply
from curvebench_worker.measure.known_answers import Case, check_answers, load_cases


class Verified(NamedTuple):
    known_answers: Check
    conformance: Check | None
    cases: list[Case]
    """The last are ordinary ones."""
    audit: Audit


def verify_answers(
    program: Path, description: Description, entry: Entry, catalogue: Catalogue, seed: int = 0
) -> Verified:
    benchmark = entry.benchmark
    exam = (
        exam_of(benchmark.curve, benchmark.operation, seed) if entry.recipe.follows_scheme else None
    )
    if isinstance(entry, ExternalEntry):
        answers, cases = verify(program, description, entry, catalogue.root, exam)
    else:
        cases = exam.cases if exam else load_cases(catalogue.root, entry)
        answers = check_answers(program, cases, entry)
    supply = exam.supply if exam else []
    if description.supplied_bytes and not exam and answers.known_answers.outcome != "failed":
        draw = Random(seed).randbytes
        seeds = (draw(SEED_BYTES) for _ in range(SUPPLIED_INPUTS))
        supply = list(map(Supplied, own_supply(program, seeds, description.supplied_bytes)))
    kernel = Kernel(program, entry, description.fresh_bytes, description.open_bytes, supply, exam)
    return Verified(answers.known_answers, answers.conformance, cases, Audit(cases[-1], kernel))
