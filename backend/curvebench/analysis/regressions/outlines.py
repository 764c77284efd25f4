"""All that a check reads of a run. It needs the number of samples, and not their values."""

from dataclasses import dataclass
from typing import Self

from curvebench.analysis.observations import observe
from curvebench.protocol.results import Observation
from curvebench.record import Run
from curvebench.record.run import RunHeader


@dataclass(frozen=True)
class Outline:
    header: RunHeader
    retracted: bool
    results: list[tuple[Observation, list[int]]]
    """Each with the number of samples in each of its launches."""

    @classmethod
    def of(cls, run: Run) -> Self:
        sizes = ([len(launch) for launch in result.samples] for result in run.results)
        # Only a server's copy of a record has this stamp.
        retracted = bool(getattr(run, "retraction", None))
        return cls(run, retracted, list(zip(observe([run]), sizes, strict=True)))


def are_linked(one: RunHeader, other: RunHeader) -> bool:
    """Each names the other, so their launches took turns."""
    if not (one.link and other.link) or one.link.role == other.link.role:
        return False
    return (one.link.other, other.link.other) == (other.id, one.id)
