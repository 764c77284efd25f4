"""The verdicts on one change. Pure arithmetic; docs/regressions.md states the same rules."""

from collections.abc import Iterable

from curvebench.protocol.regressions import Agreement, ResultVerdict

WIDEST_AGREEMENT = 10.0
# One 95% interval in twenty misses zero, so without a margin no rerun of a suite would agree.
RERUN_MARGIN = 1.0


def judge(percent: float, low: float, high: float, threshold: float) -> tuple[ResultVerdict, str]:
    """A pass needs the whole interval. A regression needs less, or small ones would go unnamed."""
    if percent > threshold and low > threshold / 2:
        return "regression", "The change is above the threshold, and its interval above half of it."
    if percent < -threshold and high < -threshold / 2:
        return "improvement", "It is faster by more than the threshold."
    if high <= threshold:
        return "no-regression", "The whole interval lies at or below the threshold."
    if high - percent > threshold:
        return "inconclusive", (
            "The noise is larger than the threshold, so that even an unchanged kernel could not "
            "pass. Measure again, or raise the threshold."
        )
    return "inconclusive", "The interval reaches across the threshold. Measure again."


def agreement(low: float, high: float, margin: float = 0) -> tuple[Agreement, str]:
    near = f"comes within {margin:g}% of zero" if margin else "holds zero"
    if low > margin or high < -margin:
        return "differs", f"No part of the change's interval {near}."
    # A noisy enough interval always holds zero.
    if max(high, -low) > WIDEST_AGREEMENT:
        return "not-comparable", (
            f"The interval {near}, but reaches beyond {WIDEST_AGREEMENT:g}%: "
            "too wide to show agreement."
        )
    return "agrees", f"The interval of the change {near}."


def overall(verdicts: Iterable[Agreement]) -> Agreement:
    found = set(verdicts)
    return (
        "differs" if "differs" in found else "agrees" if found == {"agrees"} else "not-comparable"
    )
