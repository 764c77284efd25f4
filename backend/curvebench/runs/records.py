"""Reads a stored record, whole or in part."""

from pydantic_core import to_json
from sqlalchemy import Select, Text, cast, select
from sqlalchemy.orm import Session

from curvebench.api.errors import NotFoundError
from curvebench.database.base import Document
from curvebench.results.models import ResultRow
from curvebench.runs.models import RunRow
from curvebench.runs.schemas import Stamps

IN_RECORD_ORDER = ResultRow.id.desc()


def stamped_header(run: RunRow) -> Document:
    return run.header | Stamps.model_validate(run).model_dump(mode="json")


def benchmark_ids(db: Session, run: RunRow) -> list[str]:
    ids = select(ResultRow.benchmark).filter_by(run_id=run.id).order_by(IN_RECORD_ORDER)
    return list(dict.fromkeys(db.scalars(ids)))


def whole_record(db: Session, run: RunRow) -> bytes:
    """As JSON, with the server's stamps. Joined as text: it may hold a million numbers."""
    results = b",".join(_result(*row) for row in db.execute(_results_of(run)))
    return _with_field(to_json(stamped_header(run)), b"results", b"[%b]" % results)


def one_result(db: Session, run: RunRow, benchmark: str, toolchain: str) -> bytes:
    """As JSON, with its samples."""
    wanted = (ResultRow.benchmark == benchmark, ResultRow.toolchain == toolchain)
    row = db.execute(_results_of(run).where(*wanted)).first()
    if row is None:
        raise NotFoundError(
            f"The run {run.id} has no result of {benchmark} under the toolchain {toolchain!r}."
        )
    return _result(*row)


def _results_of(run: RunRow) -> Select[str, str]:
    parts = select(cast(ResultRow.summary, Text), cast(ResultRow.samples, Text))
    return parts.where(ResultRow.run_id == run.id).order_by(IN_RECORD_ORDER)


def _result(summary: str, samples: str) -> bytes:
    return _with_field(summary.encode(), b"samples", samples.encode())


def _with_field(json_object: bytes, name: bytes, value: bytes) -> bytes:
    return b'%b,"%b":%b}' % (json_object.removesuffix(b"}"), name, value)
