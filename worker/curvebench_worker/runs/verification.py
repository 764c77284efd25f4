"""Checks a built kernel's answers, before it may be timed."""

from pathlib import Path
from typing import NamedTuple

from curvebench.core.catalogue import Catalogue, Entry
from curvebench.record import Check
from curvebench_worker.external.entry import ExternalEntry
from curvebench_worker.external.verification import verify
from curvebench_worker.measure.audit import Audit
from curvebench_worker.measure.audit.trail import Kernel
from curvebench_worker.measure.harness import Description
from curvebench_worker.measure.known_answers import Case, check_answers, load_cases


class Verified(NamedTuple):
    known_answers: Check
    conformance: Check | None
    cases: list[Case]
    """The last are ordinary ones."""
    audit: Audit


def verify_answers(
    program: Path, description: Description, entry: Entry, catalogue: Catalogue
) -> Verified:
    if isinstance(entry, ExternalEntry):
        answers, cases = verify(program, description, entry, catalogue.root)
    else:
        cases = load_cases(catalogue.root, entry)
        answers = check_answers(program, cases, entry)
    audit = Audit(cases[-1], Kernel(program, entry, description.fresh_bytes))
    return Verified(answers.known_answers, answers.conformance, cases, audit)
