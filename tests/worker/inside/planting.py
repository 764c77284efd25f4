"""Kernels with one planted use of their secret, or of their public operand."""

import pytest

from curvebench.core.catalogue import parse_entry
from curvebench_worker.runs.trial import Trial


def planted(bench, plant=None, *, assembly=None, clean=False, needs=(), toolchain="gcc", **fields):
    """Built and verified."""
    if missing := set(needs) - set(bench.machine.environment.features):
        pytest.skip(f"this processor lacks {', '.join(sorted(missing))}")
    defines = {"PLANT": plant} if plant else {"ASSEMBLY": f'"{assembly}"'}
    fields |= {"origin": "external", "source": "variants/planted.c", "constant_time": True}
    fields |= {"defines": defines | {"CLEAN": int(clean)}, "needs": list(needs)}
    trial = Trial(bench, parse_entry("toy.scalarmult.planted", fields), bench.toolchain(toolchain))
    trial.build()
    trial.verify()
    assert trial.timing, trial._failure
    return trial


def checks_of(trial):
    trial.check_constant_time()
    trial.test_for_leaks(seed=1)
    return trial._checks
