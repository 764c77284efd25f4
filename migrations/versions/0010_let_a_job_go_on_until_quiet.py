"""Let a job go on until its results are quiet"""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column(
        "jobs", sa.Column("until_quiet", sa.Boolean(), nullable=False, server_default="false")
    )
    op.alter_column("jobs", "until_quiet", server_default=None)
