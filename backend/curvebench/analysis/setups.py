"""The processors and toolchains that have results: how they are named, counted and ordered."""

from collections import Counter
from collections.abc import Iterable, Sequence

from curvebench.analysis.simulation import is_simulated
from curvebench.protocol.processors import NamedProcessor, Setup
from curvebench.protocol.runs import Source
from curvebench.record import Processor
from curvebench.record.result import ResultFacts

NATURES = ("measured", "simulated", "imported")

Description = tuple[Source, Processor]


def nature_of(result: ResultFacts) -> str:
    if result.imported:
        return "imported"
    return "simulated" if is_simulated(result) else "measured"


def named_by_all(descriptions: Sequence[Description]) -> NamedProcessor:
    """Of one processor. Where a worker has described it, no one else is heard."""

    def of(wanted: Source) -> list[Processor]:
        return [processor for source, processor in descriptions if source == wanted]

    heard = of("worker") or of("upload") + of("import") + of("reference")
    brands = {each.brand for each in of("worker") or of("upload") or of("import") or heard}
    agreed = {
        "microarchitecture": next(filter(None, (each.microarchitecture for each in heard)), None),
        # Several products share one processor, and one's brand would mislabel the others.
        "brand": brands.pop() if len(brands) == 1 else None,
    }
    return NamedProcessor.of(heard[0].model_copy(update=agreed))


def setup_of(
    processor: NamedProcessor, toolchain: str, counted: Counter[str], own: Counter[str]
) -> Setup:
    """Both count the natures, and `ranked`. `own` leaves out the reference runs."""
    return Setup(
        processor=processor,
        toolchain=toolchain,
        **{name: counted[name] for name in ("ranked", *NATURES)},
        reference=sum(counted[name] - own[name] for name in NATURES),
        own=bool(own),
    )


def fullest_first(setups: Iterable[tuple[Setup, Counter[str]]], *, reference: bool) -> list[Setup]:
    """Each comes with its counts without the reference runs, which decide first."""

    def place(pair: tuple[Setup, Counter[str]]) -> tuple[int, bool, int, str, str]:
        setup, own = pair
        is_ours = reference and own["measured"] > 0
        return -own["ranked"], not is_ours, -setup.ranked, setup.processor.id, setup.toolchain

    return [setup for setup, _ in sorted(setups, key=place)]
