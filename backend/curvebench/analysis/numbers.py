def format_cycles(cycles: float | None) -> str:
    if cycles is None:
        return ""
    return f"{cycles:,.0f}" if cycles >= 1000 else f"{cycles:.1f}"


def format_ratio(ratio: float) -> str:
    """Three significant digits or more, so that a small ratio never reads as 0."""
    if ratio >= 100:
        return f"{ratio:,.0f}"
    return f"{ratio:.2f}" if ratio >= 1 else f"{ratio:#.3g}"


def format_range(low: float, high: float) -> str:
    return " to ".join(dict.fromkeys([format_ratio(low), format_ratio(high)]))
