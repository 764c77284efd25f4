"""Reads a stored record, whole or in part."""

from collections.abc import Collection, Sequence
from uuid import UUID

from pydantic_core import from_json
from sqlalchemy import Text, cast, select, update
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from curvebench.protocol.refusals import NotFoundError
from curvebench.protocol.runs import Stamps
from curvebench.record import Run
from curvebench.record.digest import digest_of
from curvebench.server.database.base import Document
from curvebench.server.database.models.results import ResultRow
from curvebench.server.database.models.runs import RunRow

IN_RECORD_ORDER = ResultRow.id.desc()

_BATCH = 70
_PARTS = select(cast(ResultRow.summary, Text), cast(ResultRow.samples, Text)).order_by(
    IN_RECORD_ORDER
)


def stamped_header(run: RunRow) -> Document:
    return run.header | Stamps.model_validate(run).model_dump(mode="json")


def benchmark_ids(db: Session, run: RunRow) -> list[str]:
    ids = select(ResultRow.benchmark).filter_by(run_id=run.id).order_by(IN_RECORD_ORDER)
    return list(dict.fromkeys(db.scalars(ids)))


def result_batches(db: Session, run: RunRow) -> list[Sequence[int]]:
    """The ids of its results. A record may hold tens of megabytes, so it is read in batches."""
    ids = db.scalars(select(ResultRow.id).filter_by(run_id=run.id).order_by(IN_RECORD_ORDER))
    return list(ids.partitions(_BATCH))


def results_as_json(db: Session, ids: Sequence[int]) -> list[bytes]:
    return [_joined(*row) for row in db.execute(_PARTS.where(ResultRow.id.in_(ids)))]


def digests(db: Session, ids: Collection[UUID]) -> dict[UUID, str]:
    """Works out and commits those of runs from before digests."""
    rows = db.scalars(select(RunRow).where(RunRow.id.in_(ids))).all()
    return {run.id: run.digest or _first_digest(db, run) for run in rows}


def _first_digest(db: Session, run: RunRow) -> str:
    results = [
        from_json(each) for ids in result_batches(db, run) for each in results_as_json(db, ids)
    ]
    digest = digest_of(Run.model_validate(run.header | {"results": results}))
    try:
        db.execute(update(RunRow).filter_by(id=run.id).values(digest=digest))
        db.commit()
    except DBAPIError:
        # A database that is full or read-only still answers readers.
        db.rollback()
    return digest


def one_result(db: Session, run: RunRow, benchmark: str, toolchain: str) -> bytes:
    """As JSON, with its samples."""
    wanted = _PARTS.where(
        ResultRow.run_id == run.id,
        ResultRow.benchmark == benchmark,
        ResultRow.toolchain == toolchain,
    )
    row = db.execute(wanted).first()
    if row is None:
        raise NotFoundError(
            f"The run {run.id} has no result of {benchmark} under the toolchain {toolchain!r}."
        )
    return _joined(*row)


def _joined(summary: str, samples: str) -> bytes:
    """As text, which is many times quicker than to parse the samples and print them again."""
    return f'{summary.removesuffix("}")},"samples":{samples}}}'.encode()
