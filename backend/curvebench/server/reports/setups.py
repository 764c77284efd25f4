from sqlalchemy import func, select
from sqlalchemy.orm import Session

from curvebench.protocol.processors import Setup
from curvebench.server.database.models.results import ResultRow
from curvebench.server.hosts.processors import all_processors

_COUNTS = (
    select(
        ResultRow.processor_id,
        ResultRow.toolchain,
        func.count().filter(ResultRow.nature == "measured", ResultRow.is_trusted).label("ranked"),
        *(
            func.count().filter(ResultRow.nature == nature).label(nature)
            for nature in ("measured", "simulated", "imported")
        ),
    )
    .where(ResultRow.is_current)
    .group_by(ResultRow.processor_id, ResultRow.toolchain)
)


def all_setups(db: Session) -> list[Setup]:
    counts = db.execute(_COUNTS).mappings().all()
    # Read second, so that it lacks only a processor whose last run has been retracted since.
    processors = {processor.id: processor for processor in all_processors(db)}
    setups = [
        Setup(processor=processors[row["processor_id"]], **row)
        for row in counts
        if row["processor_id"] in processors
    ]
    return sorted(setups, key=lambda each: (-each.ranked, each.processor.id, each.toolchain))
