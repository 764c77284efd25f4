"""Valid records that the server refuses all the same."""

from datetime import UTC, datetime, timedelta

from curvebench.protocol.refusals import InvalidError
from curvebench.protocol.runs import Source
from curvebench.record import Run
from curvebench.record.fields import MIN_CYCLES

MAX_SKEW = timedelta(minutes=5)
# An imported figure has a day, in an unknown time zone, and is dated at its noon.
_MAX_IMPORT_LEAD = timedelta(hours=26)
# PostgreSQL indexes the three together, and takes about 2,700 bytes in an entry.
MAX_KEY_BYTES = 2000


def check(run: Run, source: Source) -> None:
    _check_names(run)
    # A worker cannot mend a run's clock or figures, and would lose it.
    if source != "worker":
        _check_time(run, _MAX_IMPORT_LEAD if source == "import" else MAX_SKEW)
        _check_figures(run)


def _check_time(run: Run, lead: timedelta) -> None:
    now = datetime.now(UTC)
    if run.finished_at - now > lead:
        raise InvalidError(
            f"finished_at: {run.finished_at:%Y-%m-%d %H:%M} UTC is in the future. It is "
            f"{now:%Y-%m-%d %H:%M} UTC on the server. Check the clock of the host that measured."
        )


def _check_figures(run: Run) -> None:
    for index, result in enumerate(run.results):
        if MIN_CYCLES in (result.cycles, result.low, result.q1):
            raise InvalidError(f"results[{index}]: {MIN_CYCLES} cycles or less is no measurement.")


def _check_names(run: Run) -> None:
    processor = run.environment.processor.key
    for index, result in enumerate(run.results):
        if len(f"{processor}{result.toolchain}{result.benchmark}".encode()) > MAX_KEY_BYTES:
            raise InvalidError(
                f"results[{index}]: the names of its benchmark, toolchain and processor may have "
                f"at most {MAX_KEY_BYTES:,} bytes together."
            )
