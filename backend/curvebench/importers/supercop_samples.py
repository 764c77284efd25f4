"""The centre and samples of a measurement line, in either of SUPERCOP's encodings."""

import re
from dataclasses import dataclass
from statistics import fmean, median_high, median_low

from curvebench.importers.errors import BadLineError, quoted
from curvebench.importers.supercop_lines import Line
from curvebench.record.fields import MAX_CYCLES

_CENTRE = 8
_OFFSETS = re.compile(r"(?:[+-][0-9]{1,30})+")


@dataclass(frozen=True)
class Measurement:
    line: int
    centre: int
    samples: list[int]
    statistic: str | None
    """What the centre is. A line with no samples does not show it."""

    @property
    def is_consistent(self) -> bool:
        if not self.samples:
            return True
        if self.statistic == "median":
            return median_low(self.samples) <= self.centre <= median_high(self.samples)
        return abs(self.centre - stabilized_median(self.samples)) <= 1


def stabilized_median(samples: list[int]) -> float:
    """SUPERCOP's StQ2: the mean of the middle quarter."""
    count = len(samples)
    return fmean(sorted(samples * 8)[3 * count : 5 * count])


def measurement(line: Line) -> Measurement:
    if len(line.fields) <= _CENTRE or line.fields[_CENTRE - 1] != "-":
        raise BadLineError(line.number, f"expected `-` and a figure after `{line.fields[6]}`.")
    first, *rest = line.fields[_CENTRE:]
    centre = _count(line, first, "the figure")
    if len(rest) == 1 and rest[0].startswith(("+", "-")):
        if not _OFFSETS.fullmatch(rest[0]):
            raise BadLineError(line.number, f"{quoted(rest[0])} is not a list of signed offsets.")
        rest = [str(centre + int(each)) for each in re.findall(r"[+-][0-9]+", rest[0])]
        statistic: str | None = "StQ2"
    else:
        statistic = "median" if rest else None
    samples = [_count(line, each, f"sample {place}") for place, each in enumerate(rest, 1)]
    return Measurement(line.number, centre, samples, statistic)


def _count(line: Line, text: str, what: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,40}", text):
        raise BadLineError(line.number, f"{what} is {quoted(text)}, not a whole number.")
    if not 0 < int(text) < MAX_CYCLES:
        raise BadLineError(line.number, f"{what} is {text}, and must be above 0 and below 10^12.")
    return int(text)
