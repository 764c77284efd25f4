"""Numbers as every table prints them. tests/contracts/numbers.json holds the dashboard to this."""

from decimal import ROUND_HALF_UP, Context, Decimal

# Enough digits for any float.
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


def format_cycles(cycles: float | None) -> str:
    """Whole cycles, except for short operations, where the fraction is a real part of the cost."""
    if cycles is None:
        return ""
    return _fixed(cycles, 0) if cycles >= 1000 else f"{_significant(cycles, 4).normalize():,f}"


def format_kilocycles(cycles: float, digits: int) -> str:
    return _fixed(cycles / 1000, digits)


def format_ratio(ratio: float) -> str:
    """To a tenth of a percent or so. A small ratio never reads as 0."""
    if ratio >= 1000:
        return _fixed(ratio, 0)
    # What rounds up to 1 is printed as 1 is.
    digits = 4 if ratio >= 0.9995 else 3
    rounded = _significant(ratio, 4 if ratio >= 1 else 3)
    return f"{rounded:,.{max(0, digits - 1 - rounded.adjusted())}f}"


def format_range(low: float, high: float) -> str:
    return " to ".join(dict.fromkeys([format_ratio(low), format_ratio(high)]))


def format_change(percent: float) -> str:
    size = _fixed(abs(percent), 2)
    sign = "" if size == "0.00" else "+" if percent > 0 else "-"
    return f"{sign}{size}%"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _fixed(number: float, decimals: int) -> str:
    """A half rounds up, as in a browser. Python's own formats would round it to even."""
    return f"{Decimal(repr(number)).quantize(Decimal(10) ** -decimals, context=_EXACT):,f}"


def _significant(number: float, digits: int) -> Decimal:
    return Context(prec=digits, rounding=ROUND_HALF_UP).create_decimal(repr(number))
