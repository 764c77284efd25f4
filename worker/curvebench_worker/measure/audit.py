"""Checks the outputs of the calls that were timed."""

from pydantic import JsonValue

from curvebench.record import Check
from curvebench_worker.failure import KernelError
from curvebench_worker.measure.known_answers import Case


class Audit:
    def __init__(self, first_case: Case) -> None:
        self._first_case = first_case
        self.first_input = first_case.input
        """Every launch's chain of inputs starts here."""

    def note(self, seed: int, trail: dict[str, JsonValue], *, mix_fixed: bool = False) -> None:
        """Called after each launch, while quiet time is precious."""
        if trail.get("output") != self._first_case.answer:
            raise KernelError("wrong", "After being timed, the kernel missed a known answer.")

    def conclude(self) -> Check | None:
        """Called once all timing is over. A failed check makes the result wrong."""
        return None
