"""Launches that wait for nothing, for what does not depend on their timings."""

import os
from math import inf

from curvebench.core.catalogue import load_catalogue
from curvebench_worker.measure import harness
from curvebench_worker.runs.verification import verify_answers


def audited(program, entry, launches, samples=40):
    """The check of its timed calls. The second launch is one of the timing test's."""
    verified = verify_answers(program, harness.describe(program), entry, load_catalogue())
    assert verified.known_answers.outcome != "failed", verified.known_answers.detail
    audit = verified.audit
    for number in range(launches):
        seed, mix_fixed = number * 0x1E3779B97F4A7C15 % 2**63, number == 1
        launch = harness.launch(
            program,
            cpus=sorted(os.sched_getaffinity(0)),
            pmu_type=None,
            samples=samples,
            wait=0,
            ceiling=inf,
            seed=seed,
            first_input=audit.first_input,
            supply=audit.supply,
            mix_fixed=mix_fixed,
        )
        audit.note(seed, launch.trail, mix_fixed=mix_fixed)
    return audit.conclude()
