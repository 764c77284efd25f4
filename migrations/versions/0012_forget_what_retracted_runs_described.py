"""Forget what retracted runs said of processors, hosts and benchmarks"""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

_HOSTS = sa.text("""
    SELECT hosts.id, newest.header, newest.measured_at FROM hosts, LATERAL (
        SELECT header, measured_at FROM runs WHERE host_id = hosts.id AND retracted_at IS NULL
        ORDER BY measured_at DESC, received_at LIMIT 1
    ) newest
    WHERE last_seen_at IS NULL
      AND hosts.id IN (SELECT host_id FROM runs WHERE retracted_at IS NOT NULL)
""")
_DESCRIBE_HOST = sa.text("""
    UPDATE hosts SET name = :name, environment = :environment, described_at = :at WHERE id = :id
""").bindparams(sa.bindparam("environment", type_=sa.JSON))

_RETRACTED_BENCHMARKS = sa.text("""
    SELECT DISTINCT benchmark FROM results
    WHERE run_id = ANY(ARRAY(SELECT id FROM runs WHERE retracted_at IS NOT NULL))
""")
_SUMMARIES = sa.text("""
    SELECT (SELECT summary FROM results WHERE id = remaining.id) FROM (
        SELECT id FROM results WHERE benchmark = :id AND standing > 0 ORDER BY from_worker DESC, id
    ) remaining
""").execution_options(yield_per=20)
_DESCRIBE_BENCHMARK = sa.text("UPDATE benchmarks SET entry = :entry WHERE id = :id").bindparams(
    sa.bindparam("entry", type_=sa.JSON(none_as_null=True))
)


def upgrade() -> None:
    # From now on a processor's description is read from the reports and runs that stand.
    for name in ("vendor", "family", "model", "core_type", "microarchitecture", "brand"):
        op.drop_column("processors", name)
    _describe_hosts(op.get_bind())
    _describe_benchmarks(op.get_bind())


def _describe_hosts(db: sa.Connection) -> None:
    for id_, header, at in db.execute(_HOSTS).all():
        described = {"name": header["host"]["name"], "environment": header["environment"]}
        db.execute(_DESCRIBE_HOST, {"id": id_, "at": at, **described})


def _describe_benchmarks(db: sa.Connection) -> None:
    offers = db.scalars(sa.text("SELECT benchmarks FROM hosts"))
    offered = {each["id"] for offer in offers for each in offer}
    for id_ in set(db.scalars(_RETRACTED_BENCHMARKS)) - offered:
        with db.scalars(_SUMMARIES, {"id": id_}) as summaries:
            entry = next(filter(None, (summary.get("entry") for summary in summaries)), None)
        db.execute(_DESCRIBE_BENCHMARK, {"id": id_, "entry": entry})
