from datetime import datetime

from sqlalchemy import case, func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from curvebench.protocol.processors import NamedProcessor
from curvebench.record import Processor
from curvebench.server.database.models.processors import ProcessorRow


def note(db: Session, processor: Processor, *, knows_brand: bool = True) -> None:
    """Records the processor, and locks it until the transaction ends.

    Every writer of hosts and runs calls this first. That orders their locks, and lets only one at
    a time change the series of a processor.
    """
    fields = NamedProcessor.of(processor).model_dump(exclude={"name"})
    brand = processor.brand if knows_brand else ProcessorRow.brand
    db.execute(
        insert(ProcessorRow)
        .values(fields | {"changed_at": func.clock_timestamp()})
        .on_conflict_do_update(
            index_elements=[ProcessorRow.id],
            set_={
                "changed_at": func.clock_timestamp(),
                "microarchitecture": func.coalesce(
                    ProcessorRow.microarchitecture, processor.microarchitecture
                ),
                # Several products share one processor, and one's brand would mislabel the others.
                "brand": case((ProcessorRow.brand == brand, ProcessorRow.brand)),
            },
        )
    )


def note_change(db: Session, processor_id: str) -> None:
    """As `note`, for one that is recorded already."""
    own = update(ProcessorRow).filter_by(id=processor_id)
    db.execute(own.values(changed_at=func.clock_timestamp()))


def last_changes(db: Session) -> frozenset[tuple[str, datetime]]:
    """Differs after each upload, retraction or host's report, whichever server took it.

    The newest time alone would not: writers of two processors may commit in either order.
    """
    return frozenset(db.execute(select(ProcessorRow.id, ProcessorRow.changed_at)))


def all_processors(db: Session) -> list[NamedProcessor]:
    rows = db.scalars(select(ProcessorRow).order_by(ProcessorRow.id))
    return [NamedProcessor.of(Processor.model_validate(row, from_attributes=True)) for row in rows]
