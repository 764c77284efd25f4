"""Runs the test of kernels/supercop/tests that a program was linked with."""

import re
from collections.abc import Callable

from curvebench_worker.external.entry import Supercop
from curvebench_worker.external.supercop_interfaces import Test
from curvebench_worker.failure import KernelError

Call = Callable[[list[str]], str]
"""Gives a program these arguments, and returns what it printed."""


def facts_of(call: Call, arguments: list[str], needed: str) -> dict[str, str]:
    facts = dict(re.findall(r"^(\w+) ([0-9a-f]+)$", call(arguments), re.MULTILINE))
    if needed not in facts:
        raise KernelError("crashed", "The kernel exited during SUPERCOP's test.")
    return facts


def run_test(call: Call, test: Test) -> dict[str, str]:
    return facts_of(call, ["checksum", *map(str, test)], "checksum")


def checksum_fault(call: Call, supercop: Supercop) -> str | None:
    for name, expected in supercop.checksums.items():
        if (digest := run_test(call, supercop.interface.tests[name])["checksum"]) != expected:
            return f"Its {name} is {digest}, and the file of that name has {expected}."
    return None
