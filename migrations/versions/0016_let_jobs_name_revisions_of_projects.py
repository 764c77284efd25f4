"""Let jobs name revisions of projects"""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    projects = sa.Column("projects", sa.JSON, nullable=False, server_default="[]")
    op.add_column("hosts", projects, if_not_exists=True)
    op.alter_column("hosts", "projects", server_default=None)

    op.add_column("runs", sa.Column("project", sa.Text), if_not_exists=True)
    order = ["project", "measured_at", "id"]
    op.create_index("ix_runs_project_measured_at_id", "runs", order, if_not_exists=True)

    op.add_column("jobs", sa.Column("project", sa.Text), if_not_exists=True)
    op.add_column("jobs", sa.Column("baseline", sa.Text), if_not_exists=True)
    op.add_column("jobs", sa.Column("threshold", sa.Double), if_not_exists=True)
    op.add_column("jobs", sa.Column("baseline_run_id", sa.Uuid), if_not_exists=True)
    key = "fk_jobs_baseline_run_id"
    op.drop_constraint(key, "jobs", if_exists=True)
    op.create_foreign_key(key, "jobs", "runs", ["baseline_run_id"], ["id"])
