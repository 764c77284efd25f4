"""The papers' own kernels, and the verdicts on their claims."""

from collections import Counter
from collections.abc import Iterator

from curvebench.analysis.claims.verdicts import judge_all
from curvebench.analysis.numbers import format_cycles
from curvebench.analysis.observations import observe
from curvebench.core.papers import published_claims, published_figures
from curvebench.protocol.claims import Verdict
from scripts.bench import load_targets
from scripts.figures.runs import amd, table

VERDICTS: tuple[Verdict, ...] = (
    *("holds", "stronger", "weaker", "differs", "no-difference"),
    *("reversed", "mixed", "inconclusive", "untested"),
)
# A curve, a kernel on two threads, and those on one of which the fastest stands beside it.
THREADED = [
    *((curve, "double-halve-w4", ["double-w4", "halve-w4"]) for curve in ("b233", "b409")),
    *(
        (curve, "lambda-double-halve", ["lambda-double", "lambda-halve"])
        for curve in ("b233", "b409")
    ),
    *(
        (curve, variant, [f"tnaf-{way}-w{width}" for way in ("l2r", "r2l") for width in (3, 4, 5)])
        for curve in ("k233", "k409")
        for variant in ("tau-tau-w4", "tau-tau-w5", "tau-inverse-w5")
    ),
    ("edwards25519", "split2", ["double-w2"]),
    ("edwards25519", "split2-montgomery", ["double-w2"]),
    ("edwards25519", "split2-montgomery", ["double-w4"]),
]
PRIME_CURVES = (
    *("p192", "p224", "p256", "secp256k1"),
    *("brainpoolp320r1", "p384", "brainpoolp512r1", "p521"),
)


def claims() -> Iterator[str]:
    verdicts = judge_all(published_claims(), list(observe([amd().run])))
    counts = Counter(each.verdict for each in verdicts)
    header = " | ".join(["Claims", *(f"`{each}`" for each in VERDICTS)])
    yield from table(
        header, [[str(len(verdicts)), *(str(counts[each]) for each in VERDICTS)]], labels=0
    )


def kernels() -> list[str]:
    targets, rows = load_targets(), []
    for id_, target in targets.paper_kernels.items():
        result, relative = amd().results[id_], amd().cycles(id_) / amd().cycles(targets.reference)
        interval = f"{format_cycles(result.low)} to {format_cycles(result.high)}"
        met = "yes" if relative <= target else "no"
        rows.append(
            [f"`{id_}`", amd().printed(id_), interval, f"{relative:.3f}", f"{target:.2f}", met]
        )
    return table("Benchmark | Cycles | 95% interval | Relative | Target | Met", rows)


def threads() -> list[str]:
    run, rows = amd(), []
    for curve, variant, others in THREADED:
        prefix = f"{curve}.scalarmult."
        two, one = prefix + variant, min((prefix + each for each in others), key=run.cycles)
        spawning = f"{two}-spawn"
        rows.append(
            [
                curve,
                f"`{variant}`",
                f"`{one.removeprefix(prefix)}`",
                run.printed(two),
                run.printed(one),
                f"{1 - run.cycles(two) / run.cycles(one):.0%}",
                run.metric(two, "hand-off"),
                run.printed(spawning) if spawning in run.results else "",
            ]
        )
    header = "Curve | Two threads | One thread | On two | On one | Saved | Hand-off | `-spawn`"
    return table(header, rows, labels=3)


def additions() -> list[str]:
    kinds = ["add.complete", *(f"add.complete-{n}" for n in range(1, 7)), "scalarmult.always-add"]
    rows = [
        [curve, *(amd().printed(f"{curve}.{kind}") for kind in kinds)] for curve in PRIME_CURVES
    ]
    return table("Curve | Words | 1 | 2 | 3 | 4 | 5 | 6 | `always-add`", rows)


def fpga() -> list[str]:
    printed = {
        figure.benchmark: figure.value
        for figure in published_figures()
        if figure.id.startswith(("massolino:4:", "massolino:6:")) and figure.unit == "cycles"
    }
    rows = []
    for curve in (each for each in PRIME_CURVES if each != "secp256k1"):
        ids = [f"{curve}.{part}.rtl" for part in ("preprocess", "add", "postprocess", "scalarmult")]
        cells = [f"{amd().printed(id_)} ({printed[id_]:,.0f})" for id_ in ids]
        rows.append([curve, *cells, amd().metric(ids[-1], "with-postprocessing")])
    parts = "Pre-processing | Addition | Post-processing | Multiplication"
    return table(f"Curve | {parts} | With post-processing", rows)
