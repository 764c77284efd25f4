"""Reads counts as papers print them: `159k`, `159 kcc`, `159,000`, `159 000`, `1,59e5`."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from curvebench.importers.errors import quoted
from curvebench.record.fields import MAX_CYCLES

Mark = Literal[".", ","]

_PREFIXES = {"": 1, "k": 10**3, "kilo": 10**3, "m": 10**6, "mega": 10**6}
_PREFIXES |= {"thousand": 10**3, "thousands": 10**3, "million": 10**6, "millions": 10**6}
_COUNTED: dict[str, Literal["cycles", "ticks"] | None] = {"": None}
_COUNTED |= dict.fromkeys(("cycles", "cycle", "cyc", "cc", "c", "clockcycles"), "cycles")
_COUNTED |= dict.fromkeys(("ticks", "tick", "tscticks"), "ticks")
_TIMES = ("s", "sec", "ms", "msec", "us", "usec", "\N{GREEK SMALL LETTER MU}s", "ns")

_AMOUNT = re.compile(r"\+?([0-9.,][0-9.,' ]*)(?:e([+-]?[0-9]{1,3}))? ?([^0-9]*)")
_EITHER = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")


@dataclass(frozen=True)
class Unit:
    multiple: int = 1
    counts: Literal["cycles", "ticks", "time"] | None = None

    def joined(self, other: "Unit") -> "Unit":
        """A unit that is given twice, as in `159k` under `kcc`, counts once."""
        kinds = {self.counts, other.counts} - {None}
        multiples = {self.multiple, other.multiple} - {1}
        # Papers call ticks cycles, so the more exact word wins.
        if len(multiples) > 1 or ("time" in kinds and len(kinds) > 1):
            raise ValueError("its unit is given twice, and the two disagree.")
        counts = "ticks" if "ticks" in kinds else self.counts or other.counts
        return Unit(max(self.multiple, other.multiple), counts)


UNITS = {
    prefix + word: Unit(multiple, counts)
    for prefix, multiple in _PREFIXES.items()
    for word, counts in _COUNTED.items()
} | dict.fromkeys(_TIMES, Unit(counts="time"))


def _folded(text: str) -> str:
    text = text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    # NFKC would turn a footnote's superscript into one more digit.
    return "".join(
        each if unicodedata.category(each) == "No" else unicodedata.normalize("NFKC", each)
        for each in text
    ).casefold()


def parse_unit(text: str) -> Unit:
    word = re.sub(r"[ .-]", "", _folded(text))
    if word not in UNITS:
        raise ValueError(f"{quoted(text)} is no known unit. Use cycles, kcc, Mcc or ticks.")
    return UNITS[word]


@dataclass(frozen=True)
class Amount:
    """A number whose decimal mark may still be open."""

    text: str
    digits: str
    exponent: int | None
    unit: Unit

    def read(self, mark: Mark) -> Decimal | None:
        """None if its digits cannot be read with this decimal mark."""
        group = ",' " if mark == "." else ".' "
        whole = rf"[0-9]*|[1-9][0-9]{{0,2}}([{group}])[0-9]{{3}}(?:\1[0-9]{{3}})*"
        if not re.fullmatch(rf"(?:{whole})(?:\{mark}[0-9]+)?", self.digits):
            return None
        number = re.sub(f"[{group}]", "", self.digits).replace(mark, ".")
        return Decimal(f"{number}e{self.exponent or 0}") * self.unit.multiple

    @property
    def mark(self) -> Mark | None:
        """The decimal mark, if the digits prove it."""
        if self.exponent is not None and (either := _EITHER.fullmatch(self.digits)):
            return "." if either[1] == "." else ","
        point, comma = self.read("."), self.read(",")
        return "." if comma is None else "," if point is None else None


def parse_amount(text: str, given: Unit) -> Amount:
    """`given` is what the row's unit and the column's heading say."""
    if re.match(r"[-\N{MINUS SIGN}] ?[0-9]", text):
        raise ValueError(f"{quoted(text)} is negative.")
    match = _AMOUNT.fullmatch(_folded(text))
    if not match:
        raise ValueError(f"{quoted(text)} is not a number.")
    own = parse_unit(match[3])
    if own.counts and own.multiple < given.multiple:
        raise ValueError(f"{quoted(text)} is in whole counts, and its unit says thousands or more.")
    exponent = int(match[2]) if match[2] else None
    amount = Amount(text, match[1].strip(), exponent, own.joined(given))
    if amount.read(".") is None and amount.read(",") is None:
        raise ValueError(f"{quoted(text)} is not a number: digits are grouped in threes.")
    return amount


def shared_mark(amounts: Iterable[Amount]) -> Mark | None:
    marks = {amount.mark for amount in amounts} - {None}
    return marks.pop() if len(marks) == 1 else None


def value_of(amount: Amount, chosen: Mark | None, others: Mark | None, commas: bool) -> float:
    """`others` is the mark of the file's other figures, and `commas` says that they part cells."""
    value = amount.read(chosen or amount.mark or _likely_mark(amount, others, commas))
    if value is None:
        raise ValueError(
            f"{quoted(amount.text)} does not have the decimal mark that was asked for."
        )
    if not (float(value) > 0 and value < MAX_CYCLES):
        raise ValueError(f"{quoted(amount.text)} must be above 0 and below 10^12.")
    return float(value)


def _likely_mark(amount: Amount, others: Mark | None, commas: bool) -> Mark:
    either = _EITHER.fullmatch(amount.digits)
    if not either:
        return "."
    separator = either[1]
    if amount.unit.multiple == 1:
        # No paper prints thousandths of a cycle, so only a separator of thousands is assumed.
        if separator != (mark := others or "."):
            return mark
    elif others:
        return others
    elif commas and separator == ".":
        return "."
    readings = (f"{float(each):.12g}" for each in (amount.read("."), amount.read(",")) if each)
    raise ValueError(
        f"{quoted(amount.text)} may be {' or '.join(readings)}. Write it without a separator, "
        "or name the decimal mark: --decimal point or --decimal comma."
    )
