"""Put workers' results before uploads, and order runs by a time that is never in the future"""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_NEWEST = ["measured_at", "id"]
_BEST = ["series_id", "from_worker", "standing", *_NEWEST]

_MOST_ARE_WORKERS = """
    SELECT coalesce(2 * count(*) FILTER (WHERE source = 'worker') > count(*), false)
    FROM results JOIN runs ON runs.id = run_id
"""
_MARK_THE_REST = """
    UPDATE results SET from_worker = NOT :most
    WHERE run_id = ANY(ARRAY(SELECT id FROM runs WHERE (source = 'worker') <> :most))
"""
_DISPLACED = """
    CREATE TEMPORARY TABLE displaced ON COMMIT DROP AS
    SELECT shown.id AS upload, best.id AS workers FROM results shown, LATERAL (
        SELECT id FROM results WHERE series_id = shown.series_id AND from_worker AND standing > 0
        ORDER BY standing DESC, measured_at DESC, id DESC LIMIT 1
    ) best
    WHERE shown.is_current AND NOT shown.from_worker
"""


def upgrade() -> None:
    _mark_workers_results()
    op.execute(_DISPLACED)
    op.execute("UPDATE results SET is_current = false WHERE id IN (SELECT upload FROM displaced)")
    op.execute("UPDATE results SET is_current = true WHERE id IN (SELECT workers FROM displaced)")
    _order_runs()
    op.add_column("runs", sa.Column("link", sa.JSON()))


def _mark_workers_results() -> None:
    """A column's default costs nothing, so only the smaller share of the rows is written."""
    db = op.get_bind()
    for name in ("ix_results_best", "ix_results_best_of_host", "ix_results_alarms"):
        op.drop_index(name, "results")
    most = db.scalar(sa.text(_MOST_ARE_WORKERS))
    op.add_column(
        "results", sa.Column("from_worker", sa.Boolean(), nullable=False, server_default=str(most))
    )
    op.alter_column("results", "from_worker", server_default=None)
    db.execute(sa.text(_MARK_THE_REST), {"most": most})
    op.create_index("ix_results_best", "results", _BEST, postgresql_include=["run_id"])
    op.create_index("ix_results_best_of_host", "results", ["host_id", "processor_id", *_BEST])
    op.create_index(
        "ix_results_alarms",
        "results",
        ["series_id", "from_worker", *_NEWEST],
        postgresql_where=sa.text("is_alarm"),
    )
    op.execute("ANALYZE results (from_worker)")


def _order_runs() -> None:
    for name in ("ix_runs_finished_at_id", "ix_runs_host_id_finished_at_id"):
        op.drop_index(name, "runs")
    op.add_column("runs", sa.Column("measured_at", sa.DateTime(timezone=True)))
    op.execute("UPDATE runs SET measured_at = least(finished_at, received_at)")
    op.alter_column("runs", "measured_at", nullable=False)
    op.create_index("ix_runs_measured_at_id", "runs", _NEWEST)
    op.create_index("ix_runs_host_id_measured_at_id", "runs", ["host_id", *_NEWEST])
