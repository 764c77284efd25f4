from collections.abc import Collection, Mapping
from fnmatch import fnmatchcase

from sqlalchemy import select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from curvebench.core.catalogue import load_catalogue
from curvebench.record import Benchmark
from curvebench.server.database.models.benchmarks import BenchmarkRow


def note(db: Session, entries: Mapping[str, Benchmark | None], *, replace: bool) -> None:
    """Records benchmarks by id. Without `replace`, one that is described stays as it is."""
    # In one order, so that two writers cannot deadlock.
    rows = [
        {"id": id_, "entry": entry and entry.model_dump(mode="json")}
        for id_, entry in sorted(entries.items())
    ]
    new = insert(BenchmarkRow)
    upsert = new.on_conflict_do_update(
        index_elements=[BenchmarkRow.id],
        set_={"entry": new.excluded.entry},
        where=None if replace else BenchmarkRow.entry.is_(None),
    )
    if rows:
        db.connection().execute(upsert, rows)


def matching_ids(db: Session, patterns: Collection[str]) -> list[str]:
    """A page may name a hundred ids, and those need no search."""
    wild = {pattern for pattern in patterns if set(pattern) & set("*?[")}
    known = db.scalars(select(BenchmarkRow.id)).all() if wild else []
    matches = {id_ for pattern in wild for id_ in known if fnmatchcase(id_, pattern)}
    return sorted(matches | (set(patterns) - wild))


def described(db: Session) -> list[Benchmark]:
    """The server's own catalogue, then what only workers and runs have described."""
    own = {id_: entry.benchmark for id_, entry in load_catalogue().entries.items()}
    others = select(BenchmarkRow.entry).where(
        BenchmarkRow.entry.is_not(None), BenchmarkRow.id.not_in(own)
    )
    entries = db.scalars(others.order_by(BenchmarkRow.id))
    return [*own.values(), *(Benchmark.model_validate(entry) for entry in entries)]
