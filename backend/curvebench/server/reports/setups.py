from collections import Counter, defaultdict
from typing import Any
from uuid import UUID

from sqlalchemy import Select, Uuid, func, null, select
from sqlalchemy.orm import Session

from curvebench.analysis.setups import NATURES, fullest_first, setup_of
from curvebench.protocol.processors import Setup
from curvebench.server.database.models.results import ResultRow
from curvebench.server.database.models.runs import RunRow
from curvebench.server.hosts.processors import all_processors
from curvebench.server.results.queries import IS_REFERENCE

_SETUP = (ResultRow.processor_id, ResultRow.toolchain)
_COUNTS: Select[*tuple[Any, ...]] = (
    select(
        *_SETUP,
        func.count().filter(ResultRow.nature == "measured", ResultRow.is_trusted).label("ranked"),
        *(func.count().filter(ResultRow.nature == nature).label(nature) for nature in NATURES),
    )
    .where(ResultRow.is_current)
    .group_by(*_SETUP)
)
# Counted twice, since the first count reads only an index, which does not tell them apart.
_WITH_REFERENCE_APART = _COUNTS.add_columns(null().cast(Uuid).label("run_id")).union_all(
    _COUNTS.add_columns(ResultRow.run_id).where(IS_REFERENCE).group_by(ResultRow.run_id)
)


def all_setups(db: Session, *, reference: bool) -> list[Setup]:
    total: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    shipped: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    runs: dict[tuple[str, str], set[UUID]] = defaultdict(set)
    for processor, toolchain, *counts, run_id in db.execute(_WITH_REFERENCE_APART):
        found = dict(zip(("ranked", *NATURES), counts, strict=True))
        (shipped if run_id else total)[processor, toolchain].update(found)
        runs[processor, toolchain].add(run_id)
    # Read second, so that it lacks only a processor whose last run has been retracted since.
    processors = {processor.id: processor for processor in all_processors(db, reference=reference)}
    labels = _labels(db) if reference else {}
    setups = []
    for key, everything in total.items():
        own = everything - shipped[key]
        counted = everything if reference else own
        if counted and key[0] in processors:
            setup = setup_of(processors[key[0]], key[1], counted, own)
            setup.reference_label = next((labels[id_] for id_ in labels if id_ in runs[key]), None)
            setups.append((setup, own))
    return fullest_first(setups, reference=reference)


def _labels(db: Session) -> dict[UUID, str | None]:
    """Newest first."""
    runs = select(RunRow).filter_by(source="reference").order_by(RunRow.measured_at.desc())
    return {run.id: run.reference_label for run in db.scalars(runs)}
