"""Simulates the core on a curve's known answers, and keeps the cycles that they took."""

from dataclasses import dataclass

from curvebench.core.operations import SCALARMULT
from curvebench.record import Check, Checks
from curvebench_worker.measure.known_answers import Case, judge_answers
from curvebench_worker.rtl.core import Command, Core, Trace
from curvebench_worker.rtl.curve import IDENTITY, Point

# One multiplication is millions of cycles, so a run takes these and the last of the valid cases.
_CHOSEN = (
    "k = 0",
    "k = r - 1",
    "the point is the identity",
    "result with x tiny",
    "result with y just below p",
)
WHOLE = "with-postprocessing"
# The first and the last command of each operation.
_SPANS = {
    "preprocess": (Command.PREPROCESS, Command.PREPROCESS),
    "add": (Command.ADD_POINTS, Command.ADD_POINTS),
    "postprocess": (Command.POSTPROCESS, Command.POSTPROCESS),
    SCALARMULT: (Command.PREPROCESS, Command.MULTIPLY),
    WHOLE: (Command.PREPROCESS, Command.POSTPROCESS),
}


@dataclass(frozen=True)
class Simulation:
    known_answers: Check
    counts: dict[str, list[int]]
    """For each operation, its cycles in every case that ran it."""

    def cycles(self, operation: str) -> int:
        return max(self.counts[operation])

    def checks(self, operation: str) -> Checks:
        counts = self.counts[operation]
        low, high = min(counts), max(counts)
        leak = f"The inputs took from {low} to {high} cycles. The figure is the most."
        constant_time = Check(
            method="cycle-count",
            outcome="no-leak-found" if low == high else "leak",
            count=len(counts),
            detail="Every input took the same number of cycles." if low == high else leak,
        )
        return Checks(known_answers=self.known_answers, constant_time=constant_time)


def chosen_cases(cases: list[Case]) -> list[Case]:
    edges = [case for case in cases if case.answer == "invalid" or case.comment in _CHOSEN]
    return [*edges, cases[-1]]


def simulate(core: Core, cases: list[Case]) -> Simulation:
    """Runs the chosen multiplications, and additions made from the cases with small scalars."""
    curve = core.curve
    answers = [(case, *core.answer(case.input)) for case in chosen_cases(cases)]
    products = [trace for _, _, trace in answers if trace]
    sums: list[Trace] = []
    for case, terms in _additions(core, cases):
        sums.append(core.add(*terms))
        answers.append((case, curve.encode(sums[-1].point), sums[-1]))
    counts = {
        operation: [trace.cycles(*span) for trace in (sums if operation == "add" else products)]
        for operation, span in _SPANS.items()
    }
    check = judge_answers([case for case, _, _ in answers], [got for _, got, _ in answers])
    return Simulation(check, counts)


def _additions(core: Core, cases: list[Case]) -> list[tuple[Case, list[Point]]]:
    curve = core.curve
    by_comment = {case.comment: case for case in cases}

    def point_and_product(comment: str) -> tuple[Point, Point]:
        case = by_comment[comment]
        point, product = map(curve.decode, (case.input[2 * curve.scalar_bytes :], case.answer))
        assert point
        assert product
        return point, product

    (p, twice), (q, thrice) = point_and_product("k = 2"), point_and_product("k = 3")
    additions: dict[str, tuple[list[Point], Point]] = {
        "P + P": ([p, p], twice),
        "2P + P": ([q, q, q], thrice),
        "P - P": (list(point_and_product("k = r - 1")), IDENTITY),
        "P + O": ([p, IDENTITY], p),
        "O + P": ([IDENTITY, p], p),
        "O + O": ([IDENTITY, IDENTITY], IDENTITY),
    }
    return [
        (Case(comment, "", curve.encode(total)), terms)
        for comment, (terms, total) in additions.items()
    ]
