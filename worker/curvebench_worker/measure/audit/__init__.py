"""Checks the outputs of the calls that were timed."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from pydantic import JsonValue

from curvebench.record import Check
from curvebench_worker.failure import KernelError
from curvebench_worker.measure.audit.against_itself import check_against_itself
from curvebench_worker.measure.audit.against_model import check_against_model
from curvebench_worker.measure.audit.against_scheme import check_against_scheme
from curvebench_worker.measure.audit.products import check_products
from curvebench_worker.measure.audit.trail import Kernel, Trail, read_trail
from curvebench_worker.measure.exams import Supplied
from curvebench_worker.measure.known_answers import Case, multiplies
from curvebench_worker.reference.group import CURVES
from curvebench_worker.reference.models import all_models


class Audit:
    def __init__(self, first_case: Case, kernel: Kernel | None = None) -> None:
        """Without `kernel` it checks only the known answer that ends each launch."""
        self._first_case, self._kernel = first_case, kernel
        self._noted: list[tuple[int, bool, dict[str, JsonValue]]] = []
        self.first_input = first_case.input
        """Every launch's chain of inputs starts here."""
        self.supply = _lines(tuple(kernel.supply)) if kernel else ""

    def note(self, seed: int, trail: dict[str, JsonValue], *, mix_fixed: bool = False) -> None:
        """Called after each launch, while quiet time is precious."""
        if not self._first_case.is_met_by(str(trail.get("output"))):
            raise KernelError("wrong", "After being timed, the kernel missed a known answer.")
        self._noted.append((seed, mix_fixed, trail))

    def conclude(self) -> Check | None:
        """Called once all timing is over. A failed check makes the result wrong."""
        if not (kernel := self._kernel) or not self._noted:
            return None
        if self._first_case.accepts and not kernel.exam:
            detail = "Its outputs differ from call to call, so the timed ones were not checked."
            return Check(method="none", outcome="unverified", detail=detail)
        trails = [
            read_trail(kernel, self._first_case, number, *noted)
            for number, noted in enumerate(self._noted, 1)
        ]
        return _best_check(kernel)(kernel, trails)


@lru_cache(maxsize=16)
def _lines(supply: tuple[Supplied, ...]) -> str:
    """One copy for all the kernels that share a supply."""
    return "".join(f"{each.value.hex()}\n" for each in supply)


def _best_check(kernel: Kernel) -> Callable[[Kernel, Sequence[Trail]], Check]:
    if kernel.exam:
        return check_against_scheme
    if multiplies(kernel.entry):
        has_reference = kernel.entry.benchmark.curve in CURVES
        return check_products if has_reference else check_against_itself
    return check_against_model if kernel.model_name in all_models() else check_against_itself
