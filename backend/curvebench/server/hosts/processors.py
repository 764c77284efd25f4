from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime

from sqlalchemy import Text, cast, func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from curvebench.analysis.series import Standing
from curvebench.analysis.setups import Description, named_by_all
from curvebench.protocol.processors import NamedProcessor
from curvebench.record import Processor
from curvebench.server.database.models.hosts import HostRow
from curvebench.server.database.models.processors import ProcessorRow
from curvebench.server.database.models.results import ResultRow
from curvebench.server.database.models.runs import RunRow

_REPORTED = (
    select(HostRow.environment)
    .where(HostRow.last_seen_at.is_not(None))
    .order_by(HostRow.described_at.desc())
)
_AS_TEXT = cast(RunRow.processor, Text)
_IN_RUNS = (
    select(RunRow.source, _AS_TEXT)
    .where(RunRow.retracted_at.is_(None))
    .group_by(RunRow.source, _AS_TEXT)
    .order_by(func.min(RunRow.received_at))
)


def note_change(db: Session, processor_id: str, *, reference: bool = False) -> None:
    """Locks the processor until the transaction ends.

    Every writer of hosts and runs calls this first. That orders their locks, and lets only one at
    a time change the series of a processor.
    """
    now = {"reference_changed_at" if reference else "changed_at": func.clock_timestamp()}
    new = insert(ProcessorRow).values(id=processor_id, **now)
    db.execute(new.on_conflict_do_update(index_elements=[ProcessorRow.id], set_=now))


def last_changes(db: Session, *, reference: bool) -> frozenset[tuple[str, datetime]]:
    """Differs after each upload, retraction or host's report, whichever server took it.

    The newest time alone would not: writers of two processors may commit in either order.
    """
    columns = [ProcessorRow.changed_at, *[ProcessorRow.reference_changed_at] * reference]
    rows = db.execute(select(ProcessorRow.id, *columns))
    return frozenset((id_, at) for id_, *times in rows for at in times if at)


def all_processors(db: Session, *, reference: bool) -> list[NamedProcessor]:
    """Those that a worker has reported, or that a run names which is not retracted."""
    by_id: dict[str, list[Description]] = defaultdict(list)
    for source, processor in _descriptions(db):
        if reference or source != "reference":
            by_id[processor.key].append((source, processor))
    return [named_by_all(by_id[id_]) for id_ in sorted(by_id)]


def known_ids(db: Session, wanted: Collection[str], *, reference: bool) -> set[str]:
    """Enough of `all_processors` to check `wanted` by. Only for one that shows no result does
    it read every run."""
    showing = select(ResultRow.id).where(
        ResultRow.processor_id == ProcessorRow.id, ResultRow.is_current
    )
    if not reference:
        showing = showing.where(ResultRow.standing != Standing.REFERENCE)
    # In the order of the index of shown results, which keeps the planner out of the history.
    first = showing.order_by(ResultRow.toolchain, ResultRow.benchmark).limit(1).scalar_subquery()
    sure = select(ProcessorRow.id).where(ProcessorRow.id.in_(wanted), first.is_not(None))
    if not wanted or set(db.scalars(sure)) == set(wanted):
        return set(wanted)
    return {each.id for each in all_processors(db, reference=reference)}


def _descriptions(db: Session) -> Iterator[Description]:
    for environment in db.scalars(_REPORTED):
        yield "worker", Processor.model_validate(environment["processor"])
    for source, processor in db.execute(_IN_RUNS):
        yield source, Processor.model_validate_json(processor)
