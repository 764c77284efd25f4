"""Give jobs time-outs and a core type"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("jobs", sa.Column("core_type", sa.Text()))
    op.add_column("jobs", sa.Column("timeout", sa.Double()))
    op.add_column("jobs", sa.Column("benchmark_timeout", sa.Double()))
    op.execute(
        "UPDATE jobs SET benchmark_timeout = 30, timeout = budget + 3600 "
        "+ 60 * json_array_length(benchmarks) * json_array_length(toolchains)"
    )
    op.alter_column("jobs", "timeout", nullable=False)
    op.alter_column("jobs", "benchmark_timeout", nullable=False)
