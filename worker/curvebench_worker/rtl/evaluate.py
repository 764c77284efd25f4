"""`curvebench eval` for the core."""

from collections.abc import Iterable, Iterator

from curvebench.core.catalogue import Entry
from curvebench_worker.evaluate import Answer, Sizes, answer_lines
from curvebench_worker.failure import KernelError
from curvebench_worker.rtl.core import Core
from curvebench_worker.rtl.curve import Curve
from curvebench_worker.rtl.simulator import build_simulator
from curvebench_worker.rtl.tools import Design, missing_tools
from curvebench_worker.workbench import Workbench


def simulate_lines(bench: Workbench, entry: Entry, lines: Iterable[str]) -> Iterator[Answer]:
    if reason := missing_tools():
        raise KernelError("unsupported", reason)
    root = bench.catalogue.root
    simulator = build_simulator(Design(root, bench.settings.cache_dir))
    curve = Curve.load(root, entry.benchmark.curve)
    core = Core(simulator.path, curve)
    sizes: Sizes = {"scalar": curve.scalar_bytes, "point": 2 * curve.field_bytes}
    return answer_lines(lines, sizes, lambda digits, _number: core.answer(digits)[0])
