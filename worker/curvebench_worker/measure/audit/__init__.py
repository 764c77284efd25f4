"""Checks the outputs of the calls that were timed."""

from collections.abc import Callable, Sequence

from pydantic import JsonValue

from curvebench.core.operations import SCALARMULT
from curvebench.record import Check
from curvebench_worker.failure import KernelError
from curvebench_worker.measure.audit.against_itself import check_against_itself
from curvebench_worker.measure.audit.against_model import check_against_model
from curvebench_worker.measure.audit.products import check_products
from curvebench_worker.measure.audit.trail import Kernel, Trail, read_trail
from curvebench_worker.measure.known_answers import Case
from curvebench_worker.reference.group import CURVES
from curvebench_worker.reference.models import all_models


class Audit:
    def __init__(self, first_case: Case, kernel: Kernel | None = None) -> None:
        """Without `kernel` it checks only the known answer that ends each launch."""
        self._first_case, self._kernel = first_case, kernel
        self._noted: list[tuple[int, bool, dict[str, JsonValue]]] = []
        self.first_input = first_case.input
        """Every launch's chain of inputs starts here."""

    def note(self, seed: int, trail: dict[str, JsonValue], *, mix_fixed: bool = False) -> None:
        """Called after each launch, while quiet time is precious."""
        if trail.get("output") != self._first_case.answer:
            raise KernelError("wrong", "After being timed, the kernel missed a known answer.")
        self._noted.append((seed, mix_fixed, trail))

    def conclude(self) -> Check | None:
        """Called once all timing is over. A failed check makes the result wrong."""
        if not (kernel := self._kernel) or not self._noted:
            return None
        trails = [
            read_trail(kernel, self._first_case, number, *noted)
            for number, noted in enumerate(self._noted, 1)
        ]
        return _best_check(kernel)(kernel, trails)


def _best_check(kernel: Kernel) -> Callable[[Kernel, Sequence[Trail]], Check]:
    if kernel.entry.benchmark.operation == SCALARMULT:
        has_reference = kernel.entry.benchmark.curve in CURVES
        return check_products if has_reference else check_against_itself
    return check_against_model if kernel.model_name in all_models() else check_against_itself
