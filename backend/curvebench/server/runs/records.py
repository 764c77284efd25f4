"""Reads a stored record, whole or in part."""

from collections.abc import Sequence

from sqlalchemy import Text, cast, select
from sqlalchemy.orm import Session

from curvebench.protocol.refusals import NotFoundError
from curvebench.protocol.runs import Stamps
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
