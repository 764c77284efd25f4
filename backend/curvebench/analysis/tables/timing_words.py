"""Words for a claim of constant time that are no stronger than what stands behind it."""

from collections.abc import Sequence

from curvebench.protocol.results import TimingEvidence
from curvebench.protocol.tables import Cell

CONSTANT_TIME = "constant time"
_WORDS: dict[TimingEvidence, str] = {
    "traced-and-tainted": f"{CONSTANT_TIME} (traced and taint-checked)",
    "traced": f"{CONSTANT_TIME} (traced)",
    "tainted": f"{CONSTANT_TIME} (taint-checked)",
    "counted": f"{CONSTANT_TIME} (cycles counted)",
    "timed": "constant-time claim (timing test only)",
    "inconclusive": "constant-time claim (test inconclusive)",
    "claimed": "constant-time claim (unchecked)",
}
DOUBTS: dict[TimingEvidence | None, str] = {
    "timed": "Only a timing test supports its constant-time claim, and that misses small leaks.",
    "inconclusive": "Its constant-time claim was tested, and the test could not decide.",
    "claimed": "Nothing has checked its constant-time claim.",
}


def qualified(detail: str | None, cells: Sequence[Cell]) -> str | None:
    """A heading's second line, by the weakest of its measured cells."""
    if not detail or CONSTANT_TIME not in detail.partition(";")[0]:
        return detail
    measured = [cell for cell in cells if not cell.published and cell.value is not None]
    found = {cell.timing_evidence for cell in measured}
    words = [_WORDS[each] for each in _WORDS if each in found] or [_WORDS["claimed"]]
    return detail.replace(CONSTANT_TIME, words[-1], 1)
